// A poll replaces the live part. This puts back whatever was scrolled in it, and the focus.

const SCROLLERS = "#live, #live .scrolls";
let before;

document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
  const focused = target.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = [...document.querySelectorAll(SCROLLERS)].map((box) => [box.scrollLeft, box.scrollTop]);
  before = { scrolled, href: focused?.href, isScroller: focused?.matches(".scrolls") };
});

document.addEventListener("htmx:afterSwap", () => {
  if (!before) return; // A page that was behind is drawn afresh with no request of htmx's.
  for (const [place, box] of document.querySelectorAll(SCROLLERS).entries()) {
    box.scrollTo(...(before.scrolled[place] ?? [0, 0]));
  }
  const link = [...document.querySelectorAll("#live a")].find(({ href }) => href === before.href);
  const same = before.isScroller ? document.querySelector("#live .scrolls") : link;
  same?.focus({ preventScroll: true });
});
