// Plans for practice and for a day's five, made on the phone from what the service worker keeps.

import { now } from "../play/clock.js";
import { recallLevel, recallRounds } from "../play/memory.js";
import { hintsFor } from "./hints.js";
import { numbersOf, readTable } from "./table.js";

export const about = JSON.parse(document.getElementById("lookup").dataset.game);
const { root, game, plans, levels, neverDealt } = about;
export const table = readTable(`${root}/offline.json`);

const keyOf = (occasion, name) => `${occasion} ${game} ${name}`;
const inAscii = (text) => text.replace(/[^ -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`);

const encoded = (data) => btoa(inAscii(JSON.stringify(data)));

export const hintsOf = (name, { steps, trick }) =>
  hintsFor(numbersOf(name), steps, plans.practice.terms, about.tricks[trick].idea);

async function puzzleFor(occasion, name, address, dealt) {
  const entry = (await table).get(name);
  const { level, trick, steps } = entry;
  const like = `${root}/play?level=${level}&besides=${name}`;
  const solutions = `${root}/solve/${name}`;
  return {
    key: keyOf(occasion, name),
    address,
    name,
    numbers: numbersOf(name),
    level,
    dealt,
    hints: encoded(hintsOf(name, entry)),
    lesson: encoded({ ...about.tricks[trick], steps, like }),
    solutions,
  };
}

export async function practicePlan(name, dealt, chosenLevel, isRematch) {
  const query = chosenLevel ? `?level=${chosenLevel}` : "";
  const address = `${root}/play/${name}${isRematch ? "?rematch=1" : ""}`;
  const puzzle = await puzzleFor("practice", name, address, dealt);
  return { ...plans.practice, isRematch, nextDeal: `${root}/play${query}`, at: 0, puzzles: [puzzle] };
}

/** The name of a puzzle that this phone doesn't remember playing. */
export async function deal(chosen, besides) {
  const level = chosen ?? recallLevel(game) ?? levels[0];
  const played = recallRounds();
  const unplayed = [...(await table)].filter(
    ([name]) => name !== besides && !played[keyOf("practice", name)] && !neverDealt.includes(name),
  );
  const atLevel = unplayed.filter(([, puzzle]) => puzzle.level === level);
  const pool = atLevel.length ? atLevel : unplayed;
  return pool[Math.floor(Math.random() * pool.length)][0];
}

function todayInSydney() {
  const format = { timeZone: "Australia/Sydney", year: "numeric", month: "2-digit", day: "2-digit" };
  const parts = new Intl.DateTimeFormat("en-AU", format).formatToParts(now() * 100);
  const { year, month, day } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  return `${year}-${month}-${day}`;
}

/** For the day that a path asks for, if it is open. It is `at` no puzzle if the path is its summary's. */
export async function dayPlan(path) {
  const [, page, day = todayInSydney(), nth] =
    path.match(/^\/(today|day|daily)(?:\/([\d-]{10})(?:\/([1-5]))?)?$/) ?? [];
  if (!page || day > todayInSydney()) return null;
  const [daily, ...names] = (await (await fetch(`${root}/days.json`)).json())[day] ?? [];
  if (!names.length) return null;
  const summary = `${root}/day/${day}`;
  const puzzles = await Promise.all(
    names.map((name, at) => puzzleFor(`day/${day}`, name, `${summary}/${at + 1}`, true)),
  );
  const name = day === todayInSydney() ? "Today’s five" : `The five for ${day}`;
  return { ...plans.day, name, summary, puzzles, at: page === "daily" ? daily : nth && nth - 1 };
}
