// Reading what earlier releases left in storage. docs/addresses.md gives the formats.

import { isAnothers, load, withStorage } from "../site/page.js";
import { recallPlan, recallRounds, remember, rememberPlan } from "./memory.js";
import { HINT_COUNT } from "./rounds.js";
import { UNTIMED } from "./timers.js";

export function take(name) {
  const saved = load(name);
  withStorage((storage) => storage.removeItem(name));
  return saved;
}

/** Memory 1 had its waiting moves already played into each round. */
export function bringInMemory1(waiting) {
  const old = take("memory");
  if (old?.version !== 1 || isAnothers(old)) return;
  for (const [key, { started, spent, dealt, taken, win, touched }] of Object.entries(old.rounds)) {
    const from = win?.time === null ? UNTIMED : (started ?? 1);
    const isConfirmed =
      win && !waiting.some((move) => move.key === key && move.isWin && move.values.guess === win.guess);
    const confirmed = {
      touched: touched ?? from,
      hints: Array(Math.min(win?.hints ?? taken ?? 0, HINT_COUNT)).fill(from),
      win: isConfirmed ? { at: from + win.time, started: from, hints: win.hints } : null,
    };
    const timer = started && { shown: started, started, dealt, paused: spent >= 0 ? started + spent : null };
    remember(key, { confirmed, timer, ...recallRounds()[key] });
  }
  if (old.plan && !(recallPlan()?.now > old.plan.now)) rememberPlan(fromPlan1(old.plan));
}

function fromPlan1({ rounds, isBlind, raceEnds, ...same }) {
  return {
    ...same,
    terms: { ...same.terms, task: same.terms.task.replace(/^Make \S+ /, "") },
    nextDeal: rounds[0].next,
    hasHints: !raceEnds && !isBlind,
    hasGiveUp: !raceEnds,
    hasWinCard: !raceEnds,
    restartsClock: !raceEnds,
    answersLookUp: rounds[0].isAsked,
    mayBeImpossible: isBlind,
    ends: raceEnds,
    hasDone: Boolean(raceEnds),
    puzzles: rounds,
  };
}
