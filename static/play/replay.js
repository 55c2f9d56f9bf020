// Making moves, and replaying those that are waiting over what the server has confirmed.

import { jumpSince, now, skew } from "./clock.js";
import { recallRounds, remember } from "./memory.js";
import { ownWaiting, post } from "./outbox.js";
import { HINT_COUNT, play, UNPLAYED } from "./rounds.js";
import { resumed, running, timedFrom } from "./timers.js";

/** @type {(waiting: import("./outbox.js").WaitingMove) => import("./rounds.js").Move} */
export function moveOf({ values, isWin, awaitsVerdict }) {
  const { action, started, elapsed, guess, hints_seen: seen } = values;
  const hints = { hint: seen + 1, "give-up": HINT_COUNT }[action];
  return {
    kind: isWin ? "right" : awaitsVerdict ? "unchecked" : hints ? "hint" : action === "skip" ? "skip" : "wrong",
    at: started + elapsed,
    started: timedFrom(values),
    hints: hints ?? seen,
    text: guess,
    isOnlyTry: action === "impossible",
  };
}

/** Each of a plan's rounds, as the phone shows it. */
export function replay({ puzzles }) {
  const [known, moves] = [recallRounds(), ownWaiting()];
  return puzzles.map(({ key }) => {
    const own = moves.filter((move) => move.key === key).map(moveOf);
    return own.reduce(play, known[key]?.confirmed ?? UNPLAYED);
  });
}

/** The timer of the puzzle on screen, which this starts, resumes or restarts as need be. */
export function runTimer(plan, round) {
  const { key, dealt, timer: sent } = plan.puzzles[plan.at];
  const own = recallRounds()[key]?.timer;
  let timer = own && !(sent?.shown < own.shown) ? own : sent;
  // The phone has turned out to be fast, so all this happened earlier than it thought.
  const fastBy = timer?.skew - skew();
  if (fastBy > 0) timer = { ...timer, shown: timer.shown - fastBy, started: timer.started - fastBy };
  timer = running(timer, now(), plan.restartsClock && !round.win, round.touched, dealt);
  if (!document.hidden) timer = resumed(timer, now());
  if (timer !== own) remember(key, { timer: { ...timer, skew: skew() } });
  return timer;
}

export const pauseTimer = ({ key }, timer) => remember(key, { timer: { ...timer, paused: now() } });

/** Hand a move to the outbox, with its round's clock. Gives its id. */
export function makeMove({ key, address }, { shown, started, dealt }, fields, kind) {
  const elapsed = Math.max(1, now() - started);
  const values = { ...fields, shown, started, elapsed, dealt: dealt ? 1 : "", jumped: jumpSince(shown) };
  return post({ key, address, values, ...kind });
}
