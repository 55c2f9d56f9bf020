// Whatever is replaced or moved under a finger gets no click. So a change that nobody asked for waits for the tap.

const LONGEST_TAP = 2000; // A press that opens the browser's own menu never ends.

/** While a tap is under way, a promise of its end. */
export let tap = null;
let end;
let timer;

function endAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    tap = null;
    end();
  }, delay);
}

addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("a, button, summary, label, input, select")) return;
  tap ??= new Promise((resolve) => {
    end = resolve;
  });
  endAfter(LONGEST_TAP);
});
for (const name of ["click", "pointercancel"]) addEventListener(name, () => tap && endAfter(0));
