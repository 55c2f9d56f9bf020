// A set, drawn as a train. parts/marks.html draws the same for the server's pages.

import { make } from "../site/page.js";
import { markOf } from "./rounds.js";

const WORDS = {
  clean: "No hints",
  helped: "With hints",
  shown: "Answer shown",
  unplayed: "Not solved",
  unchecked: "Waiting to be checked",
};

export function drawTrain(list, rounds, at) {
  const items = rounds.map(markOf).map((name, index) => {
    const [item, carriage] = [
      make("li", { ariaCurrent: index === at }),
      make("span", { className: `carriage ${name}` }),
    ];
    const mark = make("i", { className: `mark ${name}`, ariaLabel: WORDS[name] });
    mark.setAttribute("role", "img");
    item.appendChild(carriage).append(mark);
    return item;
  });
  list.replaceChildren(...items);
}
