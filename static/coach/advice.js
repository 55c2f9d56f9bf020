// Drawing what the coach says: a board's position, and the answer a step at a time.

import { form } from "../play/frame.js";
import { onwardAddress, onwardLabel } from "../play/screen.js";

const WORDS = `
<div class="lesson">
  <h2>Here’s how</h2>
  <p class="found"><b class="on-track"></b> <span class="trick"></span></p>
  <p class="caption" translate="no"></p>
</div>`;
const KEYS = `
<div class="lesson lesson-keys">
  <div class="keys">
    <button type="button" data-step="-1">Back</button>
    <small class="step-count"></small>
    <button type="button" class="lead" data-step="1">Next step</button>
  </div>
  <div class="keys">
    <a class="button like">Try one like it</a>
    <a class="button onward">Next</a>
  </div>
  <div class="keys last">
    <a class="button plain learn"></a>
    <a class="button plain solutions">All solutions</a>
    <a class="button plain again">Play it</a>
  </div>
</div>`;

const part = (selector) => form.querySelector(selector);
part(".advice").insertAdjacentHTML("afterend", WORDS);
part(".after").insertAdjacentHTML("beforebegin", KEYS);

/** `verdict` is what the coach said when it was asked, while the board is still as it was. */
export function drawPosition(verdict, canAsk) {
  const line = part(".position");
  line.textContent = verdict?.words ?? "";
  if (verdict) line.dataset.position = verdict.position;
  else delete line.dataset.position;
  part(".check-board").hidden = !canAsk;
}

/** `lesson` has the coach's frames, the one that it is `at` and its `caption`, and what the plan says of the trick. */
export function drawLesson(lesson, plan, puzzle) {
  form.classList.toggle("teaching", Boolean(lesson));
  if (!lesson) return;
  const { frames, at, onTrack, trick } = lesson;
  const words = {
    ".on-track": onTrack,
    ".trick": trick ? `The trick is ${trick}.` : "The trick is to work backwards from the last step.",
    ".lesson .caption": lesson.caption,
    ".step-count": at ? `Step ${at} of ${frames.length - 1}` : "The start",
    ".lesson .onward": onwardLabel(plan, puzzle),
    ".learn": `Learn “${lesson.station}”`,
  };
  for (const [selector, text] of Object.entries(words)) part(selector).textContent = text;
  const links = {
    ".like": lesson.like,
    ".learn": lesson.learn,
    ".lesson .onward": onwardAddress(plan, puzzle),
    ".lesson .solutions": puzzle.solutions,
    ".lesson .again": puzzle.address,
  };
  for (const [selector, href] of Object.entries(links)) part(selector).href = href;
  const goesOn = Boolean(plan.isSet || puzzle.rematch);
  part(".like").classList.toggle("primary", !goesOn);
  part(".lesson .onward").classList.toggle("primary", goesOn);
  for (const key of form.querySelectorAll("[data-step]")) {
    key.setAttribute("aria-disabled", !frames[at + Number(key.dataset.step)]);
  }
}
