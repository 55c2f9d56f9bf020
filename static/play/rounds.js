// A round and a move give the next round, as in play/rounds.py. A test holds the two together.
// Everything here is pure. Moments and times are in tenths of a second, by the server's clock.

/**
 * @typedef {object} Round
 * @property {number} touched When its last move was made, or 0.
 * @property {number[]} hints When each was taken.
 * @property {?{at: number, started: number, hints: number}} win Its first right answer.
 * @property {?number} [skipped] When it first was.
 * @property {Move[]} [unchecked] Written answers that the server has yet to judge.
 *
 * @typedef {object} Move
 * @property {"right" | "wrong" | "hint" | "skip" | "unchecked"} kind
 * @property {number} at
 * @property {number} started When its clock did, or UNTIMED.
 * @property {number} hints How many the page shows, once it is made.
 * @property {string} [text]
 * @property {boolean} [isOnlyTry] It says that the puzzle can't be done.
 */

export const HINT_COUNT = 4;
/** @type {Round} */
export const UNPLAYED = { touched: 0, hints: [], win: null };

/** @type {(round: Round, move: Move) => Round} */
export function play(round, move) {
  const { kind, at, started } = move;
  const hints = Array(Math.min(move.hints, HINT_COUNT)).fill(at);
  // A hint that was slow to arrive still helped a win that was made after it.
  const win = round.win?.at > at ? { ...round.win, hints: Math.max(round.win.hints, hints.length) } : round.win;
  const taken = Math.max(hints.length, round.hints.filter((moment) => moment < at).length);
  const skipped = kind === "skip" ? at : null;
  const moved = { touched: at, hints, skipped, win: kind === "right" ? { at, started, hints: taken } : null };
  const unchecked = [...(round.unchecked ?? []), ...(kind === "unchecked" ? [move] : [])];
  return { ...merge({ ...round, win }, moved), unchecked };
}

/** @type {(one: Round, other: Round) => Round} */
export function merge(one, other) {
  const length = Math.max(one.hints.length, other.hints.length);
  const earlier = (_, index) => Math.min(one.hints[index] ?? Infinity, other.hints[index] ?? Infinity);
  const wins = [one.win, other.win].filter(Boolean);
  wins.sort((a, b) => a.at - b.at || a.started - b.started || a.hints - b.hints);
  const skips = [one.skipped, other.skipped].filter(Boolean);
  return {
    touched: Math.max(one.touched, other.touched),
    hints: Array.from({ length }, earlier),
    win: wins[0] ?? null,
    skipped: skips.length ? Math.min(...skips) : null,
  };
}

export function markOf({ win, hints, unchecked }) {
  if ((win ? win.hints : hints.length) === HINT_COUNT) return "shown";
  if (win) return win.hints ? "helped" : "clean";
  return unchecked?.length ? "unchecked" : "unplayed";
}

/** As in play/deadlines.py. */
export const isInTime = (moment, deadline) => !deadline || moment <= deadline;
const scores = (round, deadline) => ["clean", "helped"].includes(markOf(round)) && isInTime(round.win.at, deadline);
export const countSolved = (rounds, deadline) => rounds.filter((round) => scores(round, deadline)).length;

/** `skips` is how many its set allows for good. Where there is no limit, this gives Infinity. */
export const skipsLeft = (rounds, skips) =>
  skips ? Math.max(0, skips - rounds.filter((round) => round.skipped).length) : Infinity;

export const hasUsedOnlyTry = (round) => Boolean(round.unchecked?.some((move) => move.isOnlyTry));

/** An answer that can't be checked yet ends its round only if there is no other way to go on. */
export function isOver(round, { skips, isWritten }) {
  if (skips && round.skipped) return true;
  return markOf(round) === "unchecked" ? Boolean(isWritten) || hasUsedOnlyTry(round) : markOf(round) !== "unplayed";
}

/** Of the next of a set's rounds that is still to play, if any, as in play/sequence.py. */
export function nextIndex(rounds, plan, after = -1) {
  const indexes = rounds.map((_, step) => (after + 1 + step) % rounds.length);
  // One that waits for its verdict isn't come back to, unless that would be a free skip.
  const isToPlay = (round) => !isOver(round, plan) && (markOf(round) !== "unchecked" || plan.skips);
  return indexes.find((index) => index !== after && isToPlay(rounds[index]));
}
