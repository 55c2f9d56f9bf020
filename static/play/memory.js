// What this phone remembers for its player: each round as the server confirmed it, each round's timer,
// the plan of the last board, and their level. Moves that are still waiting are the outbox's.

import { isAnothers, load, save, token } from "../site/page.js";
import { now } from "./clock.js";
import { merge } from "./rounds.js";

const NAME = "memory 2";
const MOST_ROUNDS = 300;
const MINUTE = 600;

let memory;
let isStored = true; // If storage is refused or full, the page's own copy goes on.

function read() {
  if (isStored) memory = load(NAME);
  return memory && !isAnothers(memory) ? memory : { rounds: {} };
}

function write(changes) {
  const before = read();
  memory = { ...before, ...changes, token: token() || before.token };
  isStored = save(NAME, memory);
}
if (load(NAME)) write({}); // This wipes a former player's.

/** A plan from before there was `isSet` had a summary just when it was one. */
export const recallPlan = () => read().plan && { isSet: Boolean(read().plan.summary), ...read().plan };
export const rememberPlan = (plan) => write({ plan });

export const recallLevel = (game) => read().levels?.[game];

/** Take in what the server has said of a puzzle. @param {import("./screen.js").Puzzle} puzzle */
export function learn({ key, confirmed, ownLevel }) {
  const [, game] = key.split(" ");
  if (confirmed) confirm(key, confirmed);
  if (ownLevel) write({ levels: { ...read().levels, [game]: ownLevel } });
}

/** By key, each round's `confirmed` copy, when that was `heard`, and its `timer`. */
export const recallRounds = () => read().rounds;

export function remember(key, changes) {
  const { [key]: before, ...others } = recallRounds();
  const entries = [...Object.entries(others), [key, { ...before, ...changes }]];
  write({ rounds: Object.fromEntries(entries.slice(-MOST_ROUNDS)) });
}

/** Two tabs' replies can cross, so one that is close behind another is merged with it. */
export function confirm(key, round) {
  const { confirmed, heard } = recallRounds()[key] ?? {};
  const merged = Math.abs(now() - heard) < MINUTE ? merge(confirmed, round) : round;
  const win = merged.win?.at === round.win?.at ? round.win : merged.win;
  if (confirmed || round.touched) remember(key, { confirmed: { ...merged, win }, heard: now() });
}
