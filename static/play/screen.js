// Drawing a round on board.html, all but its tiles and keys. Nothing else writes a round to the page.

import { announce, make } from "../site/page.js";
import { now } from "./clock.js";
import { countSolved, HINT_COUNT, hasUsedOnlyTry, markOf, skipsLeft } from "./rounds.js";
import { timeOf } from "./timers.js";
import { drawTrain } from "./train.js";
import { duration, onClock, raised, signed } from "./wording.js";

/**
 * @typedef {object} Plan All that a board needs to play a set with no signal, from playing/plan.py.
 * @property {{target: number, goal: string, task: string, rules: string[], bans: object[]}} terms
 * @property {Puzzle[]} puzzles
 * @property {number} at The index of the one on screen.
 * @property {string} name
 * @property {boolean} isSet
 * @property {string} summary A set's own page.
 * @property {string} nextDeal Where it leads otherwise.
 * @property {?number} ends
 * @property {boolean} hasHints
 * @property {boolean} hasGiveUp
 * @property {boolean} hasWinCard
 * @property {boolean} restartsClock
 * @property {boolean} answersLookUp
 * @property {boolean} mayBeImpossible
 * @property {boolean} isWritten
 * @property {boolean} hasDone
 * @property {boolean} keepsSkips A skip is a move,
 * @property {?number} skipCountsAfter once its puzzle has been on screen for this long.
 * @property {number} skips How many may be skipped for good.
 * @property {boolean} keepsScore
 * @property {?number} scoreToBeat
 *
 * @typedef {object} Puzzle
 * @property {string} key What its round is filed under.
 * @property {string} address
 * @property {string} name
 * @property {number[]} numbers
 * @property {?number} [onPaper] Its number on a printed sheet.
 * @property {?string} level
 * @property {boolean} dealt
 * @property {string} hints A list, as JSON in base 64.
 * @property {?string} [ownLevel] The player's, by their rating.
 * @property {?string} solutions Their address.
 * @property {?import("./timers.js").Timer} [timer] The server's.
 * @property {?import("./rounds.js").Round} [confirmed] The round that the server's words are about:
 * @property {string} [record] what it came to, as HTML,
 * @property {string} [share] and its Share.
 */

export const form = document.querySelector(".round");
const part = (selector) => form.querySelector(selector);

function each(selector, properties) {
  for (const element of form.querySelectorAll(selector)) Object.assign(element, properties);
}

/** Filling an element again would close whatever the player has opened in it. */
const filledWith = new WeakMap();
function fill(element, html) {
  if (filledWith.get(element) === html) return false;
  filledWith.set(element, html);
  element.innerHTML = html;
  return true;
}
const asHtml = (tag, className, textContent) =>
  make(tag, { className, textContent, translate: className !== "sum" }).outerHTML;

export function say(text, tone = "") {
  each(".message", { textContent: text, className: `message ${tone}` });
  if (text) announce(text);
  showNewest();
}

export const hasMessage = () => part(".message").hasChildNodes();

export function showNewest() {
  const news = part(".news");
  const hasNews = Boolean(part(".record > *, .hints > *, .win")) || hasMessage();
  news.scrollTop = hasNews ? news.scrollHeight : 0;
}

/** With one try spent, or waiting to be checked, there is nothing more to play. */
export const isLocked = (plan, round) =>
  plan.mayBeImpossible && !round.win && (markOf(round) === "shown" || hasUsedOnlyTry(round));

/** What the phone can say by itself. It never says “no hints”, since it can't know what else was seen. */
function plainResult(plan, round) {
  const [time, { hints }] = [timeOf(round, plan.restartsClock), round.win];
  const help = hints === HINT_COUNT ? "the answer shown" : `${hints} ${hints === 1 ? "hint" : "hints"}`;
  const parts = [time && ` in ${duration(time)}`, hints && ` with ${help}`];
  return `Solved${parts.filter(Boolean).join(",")}.`;
}

/** `card` is the win just made, if it is on show. `hints` are those on offer, of which some are `taken`. */
export function draw({ plan, rounds, timer, card, hints, taken }) {
  const [puzzle, round] = [plan.puzzles[plan.at], rounds[plan.at]];
  const isOver = Boolean(round.win) || markOf(round) === "shown";
  const isAsked = plan.answersLookUp && !timer.dealt;
  // The server's words are shown only while they are about the round as it stands.
  const isCurrent = JSON.stringify(round.win) === JSON.stringify(puzzle.confirmed?.win ?? null);
  const target = signed(plan.terms.target);
  form.setAttribute("action", puzzle.address);
  form.dataset.puzzle = puzzle.name;
  each("h1", { textContent: isAsked ? "Yes, it’s possible" : `Make ${target}`, className: isAsked ? "asked" : "" });
  each(".on-paper", { textContent: puzzle.onPaper ? `No. ${puzzle.onPaper}` : "" });
  each(".status .level", { textContent: (puzzle.level ?? "").replace(/./, (first) => first.toUpperCase()) });
  each(".aim", { textContent: `Make ${target} `, hidden: !isAsked });
  each(".means", { textContent: plan.terms.task });
  each(".next-own", { hidden: !isAsked });
  if (plan.isSet) part(".level").removeAttribute("href");
  if (plan.isSet && !plan.keepsScore) drawTrain(part(".train"), rounds, plan.at);
  const toBeat = Number.isInteger(plan.scoreToBeat) ? ` · ${plan.scoreToBeat} to beat` : "";
  each(".score", { textContent: `${countSolved(rounds, plan.ends)} solved${toBeat}` });

  const ownWords = round.win
    ? plainResult(plan, round)
    : isLocked(plan, round)
      ? "The answer comes with a signal."
      : "";
  const record = (isCurrent && puzzle.record) || (ownWords && asHtml("p", "found", ownWords));
  fill(part(".record"), card ? "" : record);
  for (const slot of document.querySelectorAll(".sharing")) fill(slot, (isCurrent && puzzle.share) || "");
  const listed = hints.slice(0, taken).map((hint) => asHtml("li", "", raised(hint)));
  fill(part("#feedback .hints"), listed.join(""));
  each(".warning", { hidden: taken !== HINT_COUNT - 1 });

  for (const element of form.querySelectorAll("[data-if]")) element.hidden = !plan[element.dataset.if];
  for (const key of form.querySelectorAll("[data-rule]")) key.hidden = !plan.terms.rules.includes(key.dataset.rule);
  drawBans(plan.terms);
  each("fieldset", { disabled: isLocked(plan, round) });
  each("[value=hint]", { disabled: taken >= hints.length });
  each("[value=impossible]", { disabled: isOver || isLocked(plan, round) });
  each("[data-action=give-up]", { hidden: isOver || isLocked(plan, round) || !plan.hasGiveUp });
  each("[data-action=done]", { hidden: !plan.hasDone });
  each(".solutions", isOver && puzzle.solutions ? { hidden: false, href: puzzle.solutions } : { hidden: true });
  drawOnward(plan, skipsLeft(rounds, plan.skips), isOver || Boolean(plan.skips && round.skipped), isAsked);
  each(".again", { href: puzzle.address, hidden: !hints.length });
  drawCard(plan, round, card);
  showNewest();
}

/** A banned key leaves the board. A written answer still needs − for a leading minus. */
function drawBans({ bans = [], rules }) {
  for (const key of part(".sums").children) {
    const isBanned = bans.some(({ sign }) => sign === key.dataset.sign);
    const isForWriting = key.dataset.sign === "−" && rules.includes("negate");
    key.hidden = isBanned && !isForWriting;
    key.classList.toggle("written", isBanned && isForWriting);
  }
}

function drawOnward(plan, skips, isOver, hidden) {
  const skip = skips < Infinity ? `Skip (${skips} left)` : "Skip";
  each(".last .onward", { textContent: !plan.isSet ? "New" : isOver ? "Next" : skip });
  each("a.onward", { href: plan.summary || plan.nextDeal });
  each(".last a.onward", { hidden: hidden || Boolean(plan.keepsSkips) });
  each("button.onward", { hidden: hidden || !plan.keepsSkips, disabled: !(skips || isOver) });
}

function drawCard(plan, round, card) {
  const isShown = Boolean(card?.html || (card && round.win));
  form.classList.toggle("won", isShown);
  document.body.classList.toggle("has-won", isShown);
  if (!isShown) return part(".win")?.remove();
  const element = part(".win") ?? part("#feedback").appendChild(make("div", { className: "win", tabIndex: -1 }));
  if (!filledWith.has(element)) element.focus({ preventScroll: true });
  const heading = asHtml("h2", "", `You made ${signed(plan.terms.target)}!`);
  const result = card.isFurtherWay ? "" : asHtml("p", "", plainResult(plan, round));
  const html = card.html ?? heading + asHtml("p", "sum", raised(card.guess)) + result;
  if (fill(element, html)) announce([...element.children].map((line) => line.textContent).join(" "));
}

export function drawClock({ ends }, round, { started }) {
  const seconds = ends ? Math.ceil((ends - now()) / 10) : Math.floor((now() - started) / 10);
  const textContent = round.win && !ends ? "" : onClock(Math.max(0, seconds));
  each(".clock", { textContent, ariaLabel: ends ? "Time left" : "Time taken" });
}

export function drawEntry(name, canSwitch) {
  form.dataset.entry = name;
  each(".switch", { textContent: name === "tapped" ? "Write it out" : "Use the board", hidden: !canSwitch });
  showNewest();
}
