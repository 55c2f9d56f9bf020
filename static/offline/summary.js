// How a set is going, as far as the phone can tell: marks and times.

import { now } from "../play/clock.js";
import { replay } from "../play/replay.js";
import { markOf, nextPlace, timeOf } from "../play/rounds.js";
import { drawTrain } from "../play/train.js";
import { duration } from "../play/wording.js";
import { make } from "../site/page.js";

export function showSummary(plan) {
  const section = document.getElementById("summary");
  const [train, button] = [section.querySelector(".train"), section.querySelector("button")];
  const rounds = replay(plan);
  const count = (...marks) => rounds.filter((round) => marks.includes(markOf(round))).length;
  const unchecked = count("unchecked") ? ` ${count("unchecked")} waiting to be checked.` : "";
  section.querySelector("h1").textContent = plan.name || "Your set";
  section.querySelector(".tally").textContent = `${count("clean", "helped")} of ${rounds.length} solved.${unchecked}`;
  drawTrain(train, rounds);
  for (const [place, round] of rounds.entries()) {
    const time = timeOf(round, plan.restartsClock);
    const otherwise = markOf(round) === "unchecked" ? "To check" : "–";
    train.children[place].append(make("small", { textContent: time ? duration(time) : otherwise }));
  }
  const next = plan.puzzles[nextPlace(rounds)];
  button.hidden = !next || now() >= (plan.ends || Infinity);
  button.textContent = rounds.some((round) => round.touched) ? "Keep going" : "Go";
  button.onclick = () => location.assign(next.address);
  section.hidden = false;
}
