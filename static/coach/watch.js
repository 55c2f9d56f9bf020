// Watching a way on a number's page. It is played from its board steps, so it needs no signal.

import { drawTile } from "../play/board-drawing.js";
import { isInAnyOrder, tileOf } from "../play/tiles.js";
import { announce, make } from "../site/page.js";
import { captionOf } from "./captions.js";
import { framesOf } from "./steps.js";

const PARTS = `
<div class="rail" translate="no"><div class="car"><div class="windows"></div></div></div>
<p class="caption"></p>
<div class="actions">
  <button type="button" data-step="-1">Back</button>
  <button type="button" data-step="1" class="primary">Next step</button>
</div>`;

export function watch(popup) {
  const { numbers, ...terms } = JSON.parse(popup.closest("[data-board]").dataset.board);
  const start = numbers.map(tileOf);
  const frames = [{ tiles: start }, ...framesOf(start, popup.dataset.steps, terms)];
  const stage = make("div", { className: "stack stage", innerHTML: PARTS });
  const windows = stage.querySelector(".windows");
  windows.classList.toggle("many", numbers.length > 4);
  windows.style.setProperty("--places", numbers.length);

  function show(at) {
    const { tiles, made } = frames[at];
    const state = { terms, anyOrder: isInAnyOrder(terms), tiles, pair: [], picked: [], isMiss: false };
    windows.replaceChildren(...tiles.map((_, index) => drawTile(state, index, made)));
    stage.querySelector(".caption").textContent = captionOf(frames[at]);
    announce(captionOf(frames[at]));
    for (const button of stage.querySelectorAll("button")) {
      const to = at + Number(button.dataset.step);
      button.setAttribute("aria-disabled", !frames[to]);
      button.onclick = () => frames[to] && show(to);
    }
  }

  show(0);
  popup.querySelector(".stage")?.remove();
  popup.querySelector(".card").prepend(stage);
}
