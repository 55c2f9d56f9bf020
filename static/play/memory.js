// What this phone knows of its player's latest rounds, for when the server hasn't heard or can't say.

import { load, save, token } from "../site/page.js";

const VERSION = 1;
const MOST_ROUNDS = 300;
export const HINT_COUNT = 4;

function everything() {
  const saved = load("memory");
  const isAnothers = saved?.token && token() && saved.token !== token();
  return saved?.version === VERSION && !isAnothers ? saved : { version: VERSION, skew: 0, rounds: {} };
}
export const recallAll = everything;
export const rememberAll = (changes) => save("memory", { ...everything(), ...changes, token: token() || everything().token });
if (load("memory")) rememberAll({}); // This wipes a former player's.

export const recall = (key) => everything().rounds[key] ?? {};

export function remember(key, changes) {
  const { [key]: before, ...others } = everything().rounds;
  const entries = [...Object.entries(others), [key, { ...before, ...changes }]];
  rememberAll({ rounds: Object.fromEntries(entries.slice(-MOST_ROUNDS)) });
}

// Date.now keeps counting while a phone sleeps, which performance.now does not. It may be wrong,
// so each page from the server says what the time is.
let { skew } = everything();
/** The server's time of day, in tenths of a second. */
export const now = () => Math.round(Date.now() / 100) + skew;
export function setClock(moment) {
  skew += moment - now();
  rememberAll({ skew });
}

export function markOf({ win, taken }) {
  if ((win ? win.hints : taken) === HINT_COUNT) return "shown";
  return !win ? "unplayed" : win.hints ? "helped" : "clean";
}
