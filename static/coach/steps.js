// Playing board steps, the one form in which a solution travels. See numbergame/board_steps.py.

import { placed, step } from "../play/tiles.js";

/** @typedef {{tiles: object[], made?: object}} Frame A row of tiles, and the one that its step made. */

/** The frames that some steps lead through, from a row that has `count` of the puzzle's numbers in it. */
export function framesOf(row, steps, terms, count = row.length) {
  let tiles = row;
  return (steps.match(/\S+/g) ?? []).map(([sign, ...indexes]) => {
    const [left, right] = indexes.map((index) => tiles[index]);
    const made = step(sign === "&" ? "Join" : sign, left, right, terms);
    tiles = placed(tiles, made, terms, count);
    return { tiles, made };
  });
}

/** The steps that make some things from a row. Each has its `parts` and, unless it is a join, its `sign`. */
export function stepsTo(start, things) {
  const [row, steps] = [[...start], []];
  function work(thing) {
    if (row.includes(thing)) return;
    thing.parts.forEach(work);
    const indexes = thing.parts.map((part) => row.indexOf(part));
    steps.push((thing.sign ?? "&") + indexes.join(""));
    row[indexes.at(-1)] = thing;
    if (indexes.length > 1) row.splice(indexes[0], 1);
  }
  things.forEach(work);
  return steps.join(" ");
}

/** The puzzle's own tiles that went into one, in the order that they are written. */
export const dealtIn = (tile) => tile.parts?.flatMap(dealtIn) ?? [tile];
