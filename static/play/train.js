// A set, drawn as a train, and the order in which its rounds are played. It matches sets.py.

import { make } from "../site/page.js";
import { markOf } from "./memory.js";
import { waiting } from "./outbox.js";
import { duration } from "./wording.js";

const MARKS = { clean: "No hints", helped: "With hints", shown: "Answer shown", unplayed: "Not solved" };
const SQUARES = { clean: "🟩", helped: "🟨", shown: "⬛", unplayed: "⬜" };

/** The next that is still to play, or -1. One with a written guess waiting for its verdict isn't. */
export function nextPlace(rounds, after = -1) {
  const unjudged = new Set(waiting().flatMap(({ key, awaitsVerdict }) => (awaitsVerdict ? [key] : [])));
  const places = rounds.map((_, step) => (after + 1 + step) % rounds.length);
  return places.find((place) => markOf(rounds[place]) === "unplayed" && !unjudged.has(rounds[place].key)) ?? -1;
}

export function drawTrain(list, rounds, at) {
  const carriages = rounds.map((round, place) => {
    const mark = make("i", { className: `mark ${markOf(round)}`, ariaLabel: MARKS[markOf(round)] });
    mark.setAttribute("role", "img");
    const carriage = make("li", { className: "carriage", ariaCurrent: place === at });
    carriage.append(mark);
    if (at === undefined) carriage.append(make("small", { textContent: round.win?.time ? duration(round.win.time) : "–" }));
    return carriage;
  });
  list.replaceChildren(...carriages);
}

export function resultOf(rounds) {
  const marks = rounds.map(markOf);
  const solved = marks.filter((mark) => mark === "clean" || mark === "helped").length;
  const total = rounds.reduce((sum, { win }) => sum + (win?.time ?? 0), 0);
  const time = solved === rounds.length ? ` in ${duration(total)}` : "";
  return `${marks.map((mark) => SQUARES[mark]).join("")} ${solved}/${rounds.length}${time}`;
}
