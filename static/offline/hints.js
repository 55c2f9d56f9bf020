// The hints for a puzzle under the usual rules, as numbergame/hints.py words them. A test holds the two together.

import { dealtIn, framesOf } from "../coach/steps.js";
import { exactly, isInAnyOrder, tileOf } from "../play/tiles.js";
import { asFraction } from "../play/wording.js";

const numbersIn = (tile) => dealtIn(tile).map(({ text }) => Number(text));
const listed = (numbers) => numbers.join(", ").replace(/, (?!.*, )/, " and ");

function whereToSplit(left, right, anyOrder, others) {
  if (left.length > 1 && right.length > 1) return anyOrder ? "Split it into two pairs." : "Split it in the middle.";
  const [[kept], rest, end] = right.length === 1 ? [right, left, "right"] : [left, right, "left"];
  const oneOf = anyOrder ? `${[8, 11].includes(kept) ? "an" : "a"} ${kept}` : `the ${kept} on the ${end}`;
  const name = rest.includes(kept) ? oneOf : `the ${kept}`;
  return `Leave ${name} for last. What would ${others} have to make?`;
}

function firstStep(tile) {
  const sooner = tile.parts.find(({ isDealt }) => !isDealt);
  if (sooner) return firstStep(sooner);
  return tile.sign ? `Start with ${tile.text}.` : `Start by joining ${listed(numbersIn(tile))}.`;
}

export function hintsFor(numbers, steps, terms, idea) {
  const last = framesOf(numbers.map(tileOf), steps, terms).at(-1).made;
  const [left, right] = last.parts.map(numbersIn);
  const larger = last.parts[right.length > left.length ? 1 : 0];
  const others = listed(isInAnyOrder(terms) ? numbersIn(larger).sort((a, b) => a - b) : numbersIn(larger));
  const lastStep = `The last step is ${last.sign === "^" ? "a power" : last.sign}.`;
  return [
    `${idea} ${whereToSplit(left, right, isInAnyOrder(terms), others)}`.trim(),
    `Make ${asFraction(exactly(larger))} from ${others}.`,
    numbersIn(larger).length > 2 ? firstStep(larger) : lastStep,
    `The answer is ${last.text}`,
  ];
}
