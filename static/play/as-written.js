// The slip of tapping a sum as it is written: the board works each sign at once, so it goes left to right.

import { attempt, equals, step } from "./tiles.js";

const BINDING = { "+": 1, "−": 1, "×": 2, "÷": 2, "^": 3 };

/** Its numbers, the signs between them, and the tile made at each, if each step took in just the next number. */
function unwound(last) {
  const [numbers, signs, soFar] = [[], [], []];
  for (let tile = last; ; tile = tile.parts[0]) {
    soFar.unshift(tile);
    if (!tile.sign) return { numbers: [tile, ...numbers], signs, soFar };
    if (!BINDING[tile.sign] || tile.parts[1].sign) return null;
    numbers.unshift(tile.parts[1]);
    signs.unshift(tile.sign);
  }
}

/** The index of the first sign that needn't wait for the next. Powers group from the right. */
function firstDue(signs) {
  const waits = (sign, next) => next && (BINDING[next] > BINDING[sign] || next === "^");
  return signs.findIndex((sign, index) => !waits(sign, signs[index + 1]));
}

/** If a miss's signs make the target when read as written: the `tiles` to go back to, and the `gap` to do first. */
export function slipIn(last, terms) {
  const found = unwound(last);
  if (!found) return null;
  const [row, signs] = [[...found.numbers], [...found.signs]];
  let slip;
  while (signs.length) {
    const gap = firstDue(signs);
    const done = found.signs.length - signs.length;
    if (gap) slip ??= { tiles: [found.soFar[done], ...row.slice(1)], gap, sign: signs[gap] };
    const made = attempt(() => step(signs.splice(gap, 1)[0], row[gap], row[gap + 1], terms));
    if (!made.value) return null;
    row.splice(gap, 2, made);
  }
  return equals(row[0], terms.target) ? slip : null;
}
