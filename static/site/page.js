// Small helpers for the other scripts.

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Handle clicks on anything that matches, including what htmx swaps in later. */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element);
  });
}

/** Run now, and again whenever htmx or the Back button changes the page. */
export function onEachPage(run) {
  for (const name of ["htmx:afterSettle", "htmx:historyRestore", "pageshow"]) addEventListener(name, run);
  run();
}

/** Say something to a screen reader. */
export function announce(text) {
  document.getElementById("announcer").replaceChildren(make("p", { textContent: text }));
}
