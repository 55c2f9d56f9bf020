// What is known of a round: what the server sent, what this phone remembers, and its moves since.

import { now, recall, remember } from "./memory.js";
import { post, waiting } from "./outbox.js";
import { how } from "./wording.js";

const HOUR = 36000;
export const NO_HINTS = ["Hints for another way need a signal."];
export const unseal = (hints) => (Array.isArray(hints) ? hints : JSON.parse(atob(hints)));

/** A round as the server sent it, with whatever this phone knows besides. */
export function withMemory(sent, isFromServer = false) {
  const local = recall(sent.key);
  const win = sent.win ?? local.win;
  const isBehind = !sent.win || waiting().some(({ key }) => key === sent.key);
  const isLeft = sent.isPractice && now() - local.touched > HOUR;
  const isStale = isLeft && now() - sent.started > HOUR && !isFromServer; // A kept page's plan is old.
  const hasOwnClock = local.started && !isLeft && (!sent.isPractice || local.started < (sent.started ?? Infinity));
  return {
    ...sent,
    ...(isStale && { started: null, dealt: false }),
    ...(hasOwnClock && { started: local.started, dealt: local.dealt, isAsked: sent.isAsked && !local.dealt }),
    ...(local.spent >= 0 && { spent: local.spent, dealt: false }),
    win,
    taken: win ? 0 : Math.max(sent.taken, local.taken ?? 0),
    ways: [...new Set([...sent.ways, ...((isBehind && local.ways) || [])])],
    note: win && !sent.win ? `Solved ${how(win)}.` : sent.note,
    hints: unseal(sent.hints),
  };
}

export function keep(round) {
  const { started, spent, dealt, taken, win, ways } = round;
  remember(round.key, { started, spent, dealt, taken, win, ways, touched: (round.touched = now()) });
}

/** Hand a move to the outbox. Gives its values, with the round's own. */
export function move(round, values, kind) {
  const { key, address, started, dealt, taken } = round;
  const elapsed = Math.max(0, now() - started);
  values = { ...values, started, elapsed, dealt: dealt ? 1 : "", hints_seen: taken };
  post({ key, address, values, ...kind });
  return values;
}

export function keepWin(round, { guess, elapsed, hints_seen: hints }) {
  round.win ??= { time: Math.max(1, elapsed), hints, guess };
  round.ways = [...new Set([...round.ways, guess])];
  round.note = `Solved ${how(round.win)}.`;
  round.taken = 0;
  // Only the server knows the next way to hint at.
  if (round.hints.at(-1)?.endsWith(` ${guess}`)) round.hints = NO_HINTS;
  keep(round);
}

export function restartIfLeft(round) {
  if (round.isPractice && !round.win && now() - round.touched > HOUR) keep(Object.assign(round, { started: now(), dealt: false }));
}
