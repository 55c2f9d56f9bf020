// Drawing a plan's current round on board.html, all but its tiles and keys.

import { announce, make } from "../site/page.js";
import { HINT_COUNT, markOf, now } from "./memory.js";
import { drawTrain } from "./train.js";
import { how, onClock, raised, signed } from "./wording.js";

export const form = document.querySelector(".round");
export const part = (selector) => form.querySelector(selector);
export const each = (selector, properties) => form.querySelectorAll(selector).forEach((element) => Object.assign(element, properties));

export function say(text, tone = "") {
  Object.assign(part(".message"), { textContent: text, className: `message ${tone}` });
  if (text) announce(text);
  showNewest();
}

export function showNewest() {
  const [news, hasNews] = [part(".news"), part("#feedback").innerText.trim() !== ""];
  news.classList.toggle("has-news", hasNews);
  news.scrollTop = hasNews ? news.scrollHeight : 0;
}

export function draw(plan) {
  const round = plan.rounds[plan.at];
  const { isAsked, win, taken, hints, level, note, ways } = round;
  const { raceEnds, isBlind } = plan;
  const isOpen = Boolean(!raceEnds && (isAsked || win || taken === HINT_COUNT));
  form.setAttribute("action", round.address);
  form.dataset.puzzle = round.name;
  each("h1", { textContent: isAsked ? "Yes, it’s possible" : `Make ${signed(plan.terms.target)}`, className: isAsked ? "asked" : "" });
  each(".status .tag", { textContent: (level ?? "").replace(/./, (first) => first.toUpperCase()) });
  each(".goal", { textContent: `= ${signed(plan.terms.target)}` });
  each(".task span", { textContent: plan.terms.task });
  each(".found", { hidden: !note, open: Boolean(win) });
  each(".found summary", { textContent: note });
  part(".found ul").replaceChildren(...ways.map((way) => make("li", { className: "sum", textContent: raised(way) })));
  part(".hints").replaceChildren(...hints.slice(0, taken).map((hint) => make("li", { textContent: raised(hint) })));
  each(".warning", { hidden: taken !== HINT_COUNT - 1 });
  each(".clock", { ariaLabel: raceEnds ? "Time left" : "Time taken" });
  each("[value=hint]", { disabled: taken >= hints.length, hidden: Boolean(raceEnds || isBlind) });
  each("[value=impossible]", { hidden: !isBlind, disabled: markOf(round) !== "unplayed" });
  each("[value=give-up]", { hidden: Boolean(isOpen || raceEnds) });
  each("[value=done]", { hidden: !raceEnds });
  each(".solutions", { hidden: !isOpen, ...(isOpen && { href: round.solutions }) });
  each(".onward", { href: round.next });
  each(".last .onward", { textContent: !plan.summary ? "New" : markOf(round) === "unplayed" ? "Skip" : "Next" });
  if (plan.summary) drawTrain(part(".train"), plan.rounds, plan.at);
  each(".again", { href: round.address, hidden: !hints.length });
  showNewest();
}

export function drawClock({ rounds, at, raceEnds }) {
  const seconds = raceEnds ? Math.ceil((raceEnds - now()) / 10) : Math.floor((now() - rounds[at].started) / 10);
  each(".clock", { textContent: rounds[at].win && !raceEnds ? "" : onClock(Math.max(0, seconds)) });
}

export function drawWin(plan, { guess, action }) {
  const round = plan.rounds[plan.at];
  const words = make("div", { className: "win fresh", tabIndex: -1 });
  words.append(
    make("h2", { textContent: action ? "You’re right!" : `You made ${signed(plan.terms.target)}!` }),
    make("p", { className: "sum", textContent: raised(guess) }),
    make("p", { textContent: round.note }),
  );
  part(".win")?.remove();
  part("#feedback").append(words);
  form.classList.add("won");
  say("");
  draw(plan);
  offerChallenge(round, plan.terms);
  words.focus({ preventScroll: true });
  announce(words.innerText);
}

function offerChallenge(round, terms) {
  const { time, hints } = round.win;
  const link = new URL(round.share, location);
  if (time && hints < HINT_COUNT) link.search += `${link.search && "&"}beat=${time / 10}${hints ? "&helped=1" : ""}`;
  each(".share p", { textContent: `I made ${terms.goal} ${how(round.win)}. Can you beat that?` });
  each(".share input", { value: link });
  each(".share img", { src: `/qr.svg?${new URLSearchParams({ to: link.pathname + link.search })}` });
}
