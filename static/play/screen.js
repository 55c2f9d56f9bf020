// Drawing a round in its frame, all but its tiles. Nothing else writes a round to the page.

import { announce, make } from "../site/page.js";
import { now } from "./clock.js";
import { form } from "./frame.js";
import { countSolved, HINT_COUNT, hasUsedOnlyTry, isOver, markOf, skipsLeft } from "./rounds.js";
import { timeOf } from "./timers.js";
import { drawTrain } from "./train.js";
import { duration, onClock, raised, signed } from "./wording.js";

/**
 * @typedef {object} Plan All that a board needs to play a set with no signal, from playing/plan.py.
 * @property {{target: number, goal: string, task: string, rules: string[], bans: object[]}} terms
 * @property {Puzzle[]} puzzles
 * @property {number} at The index of the one on screen.
 * @property {string} name
 * @property {{home: string, choose: string, race: string, help: string}} [links]
 * @property {string} [holder] What its numbers are found on.
 * @property {boolean} isSet
 * @property {string} summary A set's own page.
 * @property {string} nextDeal Where it leads otherwise.
 * @property {?number} ends
 * @property {?number} [timeLimit]
 * @property {string} [site] Its address, as others must be given it.
 * @property {boolean} hasHints
 * @property {boolean} hasGiveUp
 * @property {boolean} hasWinCard
 * @property {boolean} restartsClock
 * @property {boolean} [hidesClock]
 * @property {boolean} answersLookUp
 * @property {boolean} mayBeImpossible
 * @property {boolean} isWritten
 * @property {boolean} hasDone
 * @property {boolean} keepsSkips A skip is a move,
 * @property {?number} skipCountsAfter once its puzzle has been on screen for this long.
 * @property {number} skips How many may be skipped for good.
 * @property {boolean} keepsScore
 * @property {?number} scoreToBeat
 * @property {boolean} [isRematch] Its win leads with sending it back.
 *
 * @typedef {object} Puzzle
 * @property {string} key What its round is filed under.
 * @property {string} address
 * @property {string} name
 * @property {number[]} numbers
 * @property {string} [label] Its set and its level, in words.
 * @property {boolean} [isRated] Leaving it unsolved would cost rating.
 * @property {?string} level
 * @property {boolean} dealt
 * @property {string} hints A list, as JSON in base 64.
 * @property {?string} [lesson] Likewise: the hints' board steps, the trick, and links to learn it and to one like it.
 * @property {?string} [ownLevel] The player's, by their rating.
 * @property {?string} solutions Their address.
 * @property {?string} [rematch] Where it leads, if it is a challenge.
 * @property {?import("./timers.js").Timer} [timer] The server's.
 * @property {?import("./rounds.js").Round} [confirmed] The round that the server's words are about:
 * @property {string} [record] what it came to, as HTML,
 * @property {string} [share] and its Share.
 */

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
  const hasNews = Boolean(part(".record > *, .hints > *")) || hasMessage();
  form.classList.toggle("has-news", hasNews);
  news.scrollTop = hasNews && !part(".win") && !form.matches(".teaching") ? news.scrollHeight : 0;
}

/** With one try spent, or waiting to be checked, there is nothing more to play. */
export const isLocked = (plan, round) =>
  plan.mayBeImpossible && !round.win && (markOf(round) === "shown" || hasUsedOnlyTry(round));

/** What the phone can say by itself. It never says “no hints”, since it can't know what else was seen. */
function ownResult(plan, round) {
  const [time, { hints }] = [!plan.hidesClock && timeOf(round, plan.restartsClock), round.win];
  const help = hints === HINT_COUNT ? "the answer shown" : `${hints} ${hints === 1 ? "hint" : "hints"}`;
  return { time: time && duration(time), help: hints ? `with ${help}` : "" };
}

/** The link at `selector` leads to `href`, or is hidden if there is none. */
const link = (selector, href) => each(selector, href ? { href, hidden: false } : { hidden: true });

/** `card` is the win just made, if it is on show. `hints` are those on offer, of which some are `taken`. */
export function draw(state) {
  const { plan, rounds, timer } = state;
  const [puzzle, round] = [plan.puzzles[plan.at], rounds[plan.at]];
  // The server's words are shown only while they are about the round as it stands.
  const isCurrent = JSON.stringify(round.win) === JSON.stringify(puzzle.confirmed?.win ?? null);
  const about = { ...state, puzzle, round, isCurrent, isAsked: plan.answersLookUp && !timer.dealt };
  form.dataset.puzzle = puzzle.name;
  drawAim(about);
  drawNews(about);
  drawKeys(about);
  drawMore(about);
  drawWin(about);
  state.coach?.drawPosition(state.verdict, state.canAsk);
  state.coach?.drawLesson(state.lesson, plan, puzzle);
  showNewest();
}

/** A lone challenge ends with Rematch, in place of Next. */
export const onwardAddress = (plan, puzzle) => plan.summary || puzzle.rematch || plan.nextDeal;
export const onwardLabel = (plan, puzzle) => (puzzle.rematch && !plan.isSet ? "Rematch" : "Next");

/** Share and Next change places. */
export function leadWithShare() {
  const [sharing, onward] = [part(".sharing"), part(".after .onward")];
  onward.className = "button plain onward";
  part(".after .keys").prepend(sharing);
  part(".after .keys.last").prepend(onward);
}

function drawAim({ plan, puzzle, rounds, isAsked }) {
  const level = (puzzle.level ?? "").replace(/./, (first) => first.toUpperCase());
  const caution = plan.mayBeImpossible ? " If it’s impossible, you get one try to say so." : "";
  link(".way-out", plan.summary || (plan.links?.home ?? "/"));
  each(".label", { textContent: puzzle.label ?? [plan.name, level].filter(Boolean).join(" · ") });
  each(".asked", { textContent: isAsked ? "Yes, it’s possible" : "" });
  each(".ten", { textContent: signed(plan.terms.target) });
  each(".task", { textContent: plan.terms.task + caution });
  if (plan.isSet && !plan.keepsScore) drawTrain(part(".train"), rounds, plan.at);
  form.classList.toggle("keeps-score", Boolean(plan.keepsScore));
  each(".scoreboard", { hidden: !plan.keepsScore });
  each(".score", { textContent: countSolved(rounds, plan.ends) });
}

function drawNews({ plan, puzzle, round, isCurrent, card, hints, taken }) {
  const { time, help } = round.win ? ownResult(plan, round) : {};
  const solved = ["Solved", [time && `in ${time}`, help].filter(Boolean).join(", ")].join(" ").trim();
  const ownWords = round.win ? `${solved}.` : isLocked(plan, round) && "The answer comes with a signal.";
  const isConceded = Boolean(puzzle.rematch) && !round.win && markOf(round) === "shown";
  const record = (isCurrent && puzzle.record) || (ownWords ? asHtml("p", "found", ownWords) : "");
  fill(part(".record"), card || isConceded ? "" : record);
  each(".conceded", { hidden: !isConceded });
  const listed = hints.slice(0, taken).map((hint) => asHtml("li", "", raised(hint)));
  fill(part(".advice .hints"), listed.join(""));
  each(".advice", { hidden: !listed.length });
  each(".warning", { hidden: taken !== HINT_COUNT - 1 });
}

function drawKeys({ plan, puzzle, rounds, round, hints, taken }) {
  const { rules, bans = [] } = plan.terms;
  const isDone = Boolean(round.win) || markOf(round) === "shown";
  const isStopped = isDone || Boolean(isLocked(plan, round));
  for (const key of part(".others").children)
    key.hidden = Boolean(key.dataset.rule) && !rules.includes(key.dataset.rule);
  part(".others").classList.toggle("crowded", form.querySelectorAll(".others > :not([hidden])").length > 7);
  for (const key of part(".signs").children) {
    // A banned key leaves the board. A written answer still needs − for a leading minus.
    const isBanned = bans.some(({ sign }) => sign === key.dataset.sign);
    const isForWriting = key.dataset.sign === "−" && rules.includes("negate");
    key.hidden = isBanned && !isForWriting;
    key.classList.toggle("written", isBanned && isForWriting);
  }
  each("fieldset, .guess > :is(input, button)", { disabled: isLocked(plan, round) });
  const isShown = isDone && !round.win;
  each("[value=hint]", { hidden: !plan.hasHints || isShown, disabled: taken >= hints.length });
  each("[value=hint]", { textContent: taken ? "Next hint" : "Hint" });
  each("[value=impossible]", { hidden: !plan.mayBeImpossible || isStopped });
  each("[data-action=give-up]", { hidden: !plan.hasGiveUp || isStopped });
  link(".pad-keys .solutions", isDone && puzzle.solutions);

  // Where there is a way to give up, leaving a number unsolved is under More.
  const skips = skipsLeft(rounds, plan.skips);
  const isLongUnchecked = markOf(round) === "unchecked" && hasMessage();
  const canGoOn = isOver(round, plan) || (isLongUnchecked && !plan.skips);
  const skip = plan.skips ? `Skip (${skips} left)` : "Skip";
  each("button.onward", {
    textContent: canGoOn ? onwardLabel(plan, puzzle) : skip,
    hidden: !canGoOn && plan.hasGiveUp,
  });
  each("button.onward", { disabled: !(skips || canGoOn), className: `onward ${canGoOn ? "lead" : "plain"}` });
  each(".more .new", { hidden: canGoOn || !plan.hasGiveUp });
}

function drawMore({ plan, puzzle }) {
  const alone = plan.isSet ? {} : (plan.links ?? {});
  each(".more .new b", { textContent: plan.isSet ? "Skip" : "New" });
  each("[data-action=done]", { hidden: !plan.hasDone });
  link(".more .choose", alone.choose);
  link(".more .race", alone.race && `${alone.race}${alone.race.includes("?") ? "&" : "?"}number=${puzzle.name}`);
  link(".more .help", !plan.ends && plan.links?.help);
  const invite = part(".invite");
  invite.hidden = plan.isSet || !puzzle.solutions;
  invite.dataset.send = new URL(puzzle.solutions?.replace("/solve/", "/play/") ?? "/", plan.site ?? location);
  invite.dataset.text = `Can you make ${plan.terms.goal} from ${puzzle.name.replaceAll("-", " ")}?`;
}

/** The board stays. The win's words go above it, and its figures below. */
function drawWin({ plan, puzzle, round, card, hints, isCurrent, isAsked, lesson }) {
  const isShown = Boolean(card?.html || (card && round.win));
  form.classList.toggle("won", isShown);
  part(".aim").classList.toggle("unseen", isShown || Boolean(lesson));
  const unsent = plan.isRematch ? '<button type="button" class="primary" disabled>Send it back</button>' : "";
  fill(part(".sharing"), (isCurrent && puzzle.share) || unsent);
  if (!isShown) return part(".win")?.remove();
  link(".after .onward", onwardAddress(plan, puzzle));
  each(".after .onward", { textContent: onwardLabel(plan, puzzle) });
  link(".after .rematch", plan.isSet && puzzle.rematch);
  link(".next-own", isAsked && plan.links?.home);
  each(".next-own", { textContent: `Another ${plan.holder}` });
  link(".after .again", hints.length && puzzle.address);
  link(".after .solutions", !hints.length && puzzle.solutions);
  const words = part(".win") ?? part(".news").appendChild(make("div", { className: "win", tabIndex: -1 }));
  if (!filledWith.has(words)) words.focus({ preventScroll: true });
  if (!fill(words, card.html ?? ownWin(plan, round, card))) return;
  announce([...words.querySelectorAll("h2, p")].map((line) => line.textContent).join(" "));
  part(".outcome").replaceChildren(...words.querySelectorAll(".result:not(:empty)"));
  for (const sum of words.querySelectorAll(".sum")) sum.style.setProperty("--length", sum.textContent.length);
}

function ownWin(plan, round, { guess, isFurtherWay }) {
  const { time, help } = ownResult(plan, round);
  const heading = asHtml("h2", "", `You made ${signed(plan.terms.target)}!`);
  const sum = make("p", { className: "sum fitted", translate: false, textContent: raised(guess) }).outerHTML;
  const figure = `<div class="result"><p class="figure"><b>${time || (plan.hidesClock ? "Right" : "No time")}</b> <small>${help || "solved"}</small></p></div>`;
  return heading + sum + (isFurtherWay ? "" : figure);
}

const URGENT = 30;
let lastLeft = Infinity;

export function drawClock(plan, round, { started, dealt }) {
  const { ends, timeLimit } = plan;
  const seconds = Math.max(0, ends ? Math.ceil((ends - now()) / 10) : Math.floor((now() - started) / 10));
  const textContent = plan.hidesClock || (round.win && !ends) ? "" : onClock(seconds);
  each(".clock", { textContent, ariaLabel: ends ? "Time left" : "Time taken" });
  each("progress", { max: (timeLimit ?? seconds) / 10, value: seconds });
  const left = ends ? seconds : Infinity;
  if (left <= URGENT && lastLeft > URGENT) announce(`${left} seconds left.`);
  form.classList.toggle("is-urgent", left <= URGENT);
  lastLeft = left;
  drawCosts(plan, plan.puzzles[plan.at].isRated ?? (dealt && !plan.isSet), now() - started);
}

function drawCosts({ isSet, skipCountsAfter }, isRated, elapsed) {
  const free = `Free for the first ${skipCountsAfter / 10} s, and then a miss`;
  const rated = elapsed < skipCountsAfter ? free : "Counts as a miss for your rating";
  const costs = {
    ".skip-cost": isSet ? "It comes round again" : isRated ? rated : "Costs nothing",
    ".give-up-cost": `You’ll see the answer, and this one will ${isRated ? "count as a miss for your rating" : "be marked as shown"}.`,
  };
  for (const [selector, words] of Object.entries(costs)) {
    if (part(selector).dataset.said !== words) part(selector).textContent = words; // Or a translation is undone.
    part(selector).dataset.said = words;
  }
}

export function drawEntry(name, canSwitch) {
  form.dataset.entry = name;
  each(".switch", { hidden: !canSwitch });
  each(".more .switch", { hidden: !canSwitch || name === "written" });
  showNewest();
}

/** Next pulls a carriage out. In a set, a copy leaves as the real one arrives. */
export function pullOut(isReplaced) {
  const car = part(".car:not([inert])");
  form.classList.toggle("won-last", Boolean(part(".board .made:only-child")));
  if (!isReplaced) return car.classList.add("leaving");
  const copy = make("div", { className: "car leaving", ariaHidden: true });
  copy.toggleAttribute("inert");
  copy.append(make("div", { className: "windows gone" }));
  car.after(copy);
  setTimeout(() => copy.remove(), 300);
}

export function pullIn() {
  const car = part(".car:not([inert])");
  car.classList.remove("arriving", "leaving");
  car.getBoundingClientRect(); // So that the animation starts again.
  car.classList.add("arriving");
}
