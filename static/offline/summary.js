// How a set is going, as far as the phone can tell: marks and times.

import { now } from "../play/clock.js";
import { replay } from "../play/replay.js";
import { countSolved, isInTime, markOf, nextIndex } from "../play/rounds.js";
import { timeOf } from "../play/timers.js";
import { drawTrain } from "../play/train.js";
import { duration } from "../play/wording.js";
import { make } from "../site/page.js";

export function showSummary(plan) {
  const section = document.getElementById("summary");
  const [train, button] = [section.querySelector(".train"), section.querySelector("button")];
  const rounds = replay(plan);
  const waiting = rounds.filter((round) => markOf(round) === "unchecked").length;
  const unchecked = waiting ? `${waiting} waiting to be checked.` : "";
  const outOf = plan.keepsScore ? " solved" : ` of ${rounds.length}`;
  section.querySelector("h1").textContent = plan.name || "Your set";
  section.querySelector(".tally").textContent = `${countSolved(rounds, plan.ends)}${outOf}`;
  section.querySelector(".unchecked-count").textContent = unchecked;
  drawTrain(train, rounds);
  for (const each of section.querySelectorAll(".train, .marks-key")) each.hidden = Boolean(plan.keepsScore);
  for (const [index, round] of rounds.entries()) {
    const time = !plan.hidesClock && timeOf(round, plan.restartsClock);
    const otherwise = markOf(round) === "unchecked" ? "To check" : "–";
    train.children[index].append(make("small", { textContent: time ? duration(time) : otherwise }));
  }
  const next = plan.puzzles[nextIndex(rounds, plan)];
  button.hidden = !next || !isInTime(now(), plan.ends);
  button.textContent = rounds.some((round) => round.touched) ? "Keep going" : "Go";
  button.onclick = () => location.assign(next.address);
  section.hidden = false;
}
