// A room's clocks. Each is told how long is left, and one with an address goes there at zero.

import { onClock } from "../play/wording.js";

const deadlines = new WeakMap();
let hasLeft = false;

function tick() {
  for (const clock of document.querySelectorAll("[data-left]")) {
    if (!deadlines.has(clock)) deadlines.set(clock, Date.now() + 100 * clock.dataset.left);
    const seconds = Math.max(0, Math.ceil((deadlines.get(clock) - Date.now()) / 1000));
    const text = clock.dataset.then ? `${Math.min(seconds, 3) || "Go!"}` : onClock(seconds);
    if (clock.textContent !== text) clock.textContent = text;
    if (!seconds && clock.dataset.then && !hasLeft) {
      hasLeft = true;
      location.replace(clock.dataset.then);
    }
  }
}
setInterval(tick, 100);
document.addEventListener("htmx:afterSwap", tick);
tick();
