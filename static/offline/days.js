// A day's five with no signal, from the days ahead that the service worker keeps.

import { now } from "../play/memory.js";
import { drawTrain, nextPlace, resultOf } from "../play/train.js";

function todayInSydney() {
  const format = new Intl.DateTimeFormat("en-AU", { timeZone: "Australia/Sydney", year: "numeric", month: "2-digit", day: "2-digit" });
  const { year, month, day } = Object.fromEntries(format.formatToParts(now() * 100).map(({ type, value }) => [type, value]));
  return `${year}-${month}-${day}`;
}

/** The day and place that a path asks for, with its five names. Days to come stay closed. */
export async function dayIn(path, root) {
  const [, page, day = todayInSydney(), place] = path.match(/^\/(today|day|daily)(?:\/([\d-]{10})(?:\/([1-5]))?)?$/) ?? [];
  if (!page || day > todayInSydney()) return null;
  const [daily, ...names] = (await (await fetch(`${root}/days.json`)).json())[day] ?? [];
  return names.length ? { day, names, at: page === "daily" ? daily : place && place - 1 } : null;
}

export function showSummary(day, { terms, summary, rounds }) {
  const section = document.getElementById("summary");
  const [, month, date] = day.split("-").map(Number);
  const name = `${date} ${"JanFebMarAprMayJunJulAugSepOctNovDec".substr(3 * month - 3, 3)}`;
  const place = nextPlace(rounds);
  section.querySelector("h1").textContent = day === todayInSydney() ? "Today’s five" : `The five for ${name}`;
  drawTrain(section.querySelector(".train"), rounds);
  Object.assign(section.querySelector("form"), { action: rounds[place]?.address, hidden: place < 0 });
  section.querySelector(".share p").textContent = `Make ${terms.target} · ${name} ${resultOf(rounds)}`;
  section.querySelector(".share input").value = new URL(summary, location);
  section.hidden = false;
}
