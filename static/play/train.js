// A set, drawn as a train. parts/marks.html has a carriage for each mark.

import { markOf } from "./rounds.js";

export function drawTrain(list, rounds, at) {
  const carriages = rounds.map((round, index) => {
    const carriage = document.getElementById(`carriage-${markOf(round)}`).content.firstElementChild.cloneNode(true);
    carriage.setAttribute("aria-current", index === at);
    return carriage;
  });
  list.replaceChildren(...carriages);
}
