// Watching a way: the server sends every frame, and this shows one at a time.

import { announce } from "../site/page.js";

export function takeStep(button) {
  const watch = button.closest(".watch");
  const frames = [...watch.querySelectorAll(".frame")];
  const at = frames.findIndex((frame) => !frame.hidden) + Number(button.dataset.step);
  if (!frames[at]) return;
  for (const frame of frames) frame.hidden = frame !== frames[at];
  for (const each of watch.querySelectorAll("[data-step]")) {
    each.setAttribute("aria-disabled", !frames[at + Number(each.dataset.step)]);
  }
  announce(frames[at].querySelector(".caption").textContent);
}
