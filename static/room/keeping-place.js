// A poll replaces the live parts. This spares a tap on them, and puts back whatever was scrolled and the focus.

import { tap } from "../play/tapping.js";

const SCROLLERS = "#live, .scrolls";
const FOCUSABLE = ":is(#live, #rest, #playing-as) :is(a, button, .scrolls)";
const all = (selector) => [...document.querySelectorAll(selector)];
const nameOf = (element) => element.href ?? element.value ?? element.ariaLabel;
let before;

document.addEventListener("htmx:beforeSwap", (event) => {
  if (tap && event.target.id === "live") return event.preventDefault(); // The next poll brings the same news.
  const focused = document.activeElement.matches(FOCUSABLE) && nameOf(document.activeElement);
  before = { focused, scrolled: all(SCROLLERS).map((box) => [box.scrollLeft, box.scrollTop]) };
});

document.addEventListener("htmx:afterSwap", () => {
  if (!before) return; // A page that was behind is drawn afresh with no request of htmx's.
  for (const [index, box] of all(SCROLLERS).entries()) box.scrollTo(...(before.scrolled[index] ?? [0, 0]));
  const same = all(FOCUSABLE).find((element) => nameOf(element) === before.focused);
  same?.focus({ preventScroll: true });
});
