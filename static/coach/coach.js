// What the coach makes of a player's board: whether it is alive, and where they were on track.

import { isInAnyOrder } from "../play/tiles.js";
import { raised } from "../play/wording.js";
import { canBeSure, wayFrom } from "./positions.js";
import { dealtIn, framesOf, stepsTo } from "./steps.js";

export { drawLesson, drawPosition } from "./advice.js";
export { captionOf } from "./captions.js";
export { canBeSure };

const ways = new WeakMap();
function wayOn(tiles, terms) {
  if (!ways.has(tiles)) ways.set(tiles, wayFrom(tiles, terms));
  return ways.get(tiles);
}

const madeIn = (tiles) => tiles.filter(({ isDealt }) => !isDealt);
const inWords = (tiles) => raised(tiles.map(({ text }) => text).join(" and "));

/** Whether the hints' way makes each of these tiles too. */
function isOnTheWay(tiles, frames, terms) {
  const usedIn = (tile) => dealtIn(tile).map(({ text, from }) => (isInAnyOrder(terms) ? text : from));
  const nameOf = (tile) => `${tile.value} ${usedIn(tile).sort()}`;
  const theirs = frames.map(({ made }) => nameOf(made));
  return madeIn(tiles).every((tile) => {
    const index = theirs.indexOf(nameOf(tile));
    return index >= 0 && theirs.splice(index, 1);
  });
}

/** `alive` or `dead`, and that in words. `steps` are the hints', if they are known. */
export function check({ start, trail }, steps, terms) {
  const tiles = trail.at(-1);
  const isAlive = (row) => !madeIn(row).length || wayOn(row, terms) !== null;
  const alive = (words) => ({ position: "alive", words });
  if (!madeIn(tiles).length) return alive("This board can be won.");
  if (steps && isOnTheWay(tiles, framesOf(start, steps, terms), terms)) return alive("You’re on track.");
  if (isAlive(tiles)) return alive("Your way works too, so keep going. The hints take another.");
  const lastAlive = trail.findLastIndex(isAlive);
  const wrong = trail[lastAlive + 1].filter((tile) => !trail[lastAlive].includes(tile));
  const count = trail.length - 1 - lastAlive;
  const undo = count === 1 ? "Undo it." : `Undo ${count} steps.`;
  return { position: "dead", words: `${inWords(wrong)} is a dead end. ${undo}` };
}

/** The answer's `frames`, through the furthest live row that the player made. It opens `at` that row. */
export function lessonFor({ start, tried }, steps, terms) {
  const rows = canBeSure(terms) ? tried.filter((row) => row.length < start.length).reverse() : [];
  const best = rows.sort((a, b) => a.length - b.length).find((row) => wayOn(row, terms));
  const theirs = best ? framesOf(start, stepsTo(start, best), terms) : [];
  const rest = framesOf(theirs.at(-1)?.tiles ?? start, best ? wayOn(best, terms) : steps, terms, start.length);
  const onTrack = best ? `You were on track when you tried ${inWords(madeIn(best))}.` : "";
  return { frames: [{ tiles: start }, ...theirs, ...rest], at: theirs.length, onTrack };
}
