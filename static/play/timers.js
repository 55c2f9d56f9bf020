// A round's clock: when it starts, when it restarts, and when its time is void. As in play/timers.py, and a
// test holds the two together. Everything here is pure.

/**
 * @typedef {object} Timer
 * @property {number} shown When its puzzle was first on screen.
 * @property {number} started
 * @property {boolean} dealt
 * @property {?number} [paused] When it was skipped. Only a phone knows that.
 * @property {number} [skew] How far the phone's clock was thought to be out.
 */

export const UNTIMED = 0;
const LEFT_AFTER = 60 * 60 * 10;

/** The clock of a puzzle that is on screen now. @returns {Timer} */
export function running(known, now, restarts, lastMove, dealt) {
  if (!known) return { shown: now, started: now, dealt };
  const wasLeft = restarts && now - Math.max(known.started, known.paused ?? 0, lastMove) > LEFT_AFTER;
  return wasLeft ? { ...known, started: now, paused: null } : known;
}

export const resumed = (timer, now) =>
  timer.paused ? { ...timer, started: timer.started + now - timer.paused, paused: null } : timer;

/** The start that a move's time runs from. A forward jump may be just a sleep, which the server can tell. */
export const timedFrom = ({ started, elapsed, jumped }) => (jumped === "back" || !elapsed ? UNTIMED : started);

export function timeOf({ win }, restarts) {
  if (!win || win.started === UNTIMED) return null;
  const time = Math.max(1, win.at - win.started);
  return restarts && time > LEFT_AFTER ? null : time;
}
