// Playing the rounds in a page's plan: the clock, hints, the win, and telling the outbox.
// The page shows each move at once, and the server's judge has the last word.

import { PATIENCE } from "../site/connection.js";
import { absorbSecondTap, announce, load, make, save } from "../site/page.js";
import { replaceAddress } from "../site/site.js";
import { makeBoard } from "./board.js";
import { makeKeypad } from "./keypad.js";
import { HINT_COUNT, markOf, now, recall, remember, rememberAll, setClock } from "./memory.js";
import { post, send, waiting } from "./outbox.js";
import { drawTrain, nextPlace } from "./train.js";
import { how, onClock, raised, signed } from "./wording.js";

const HOUR = 36000;
const NO_HINTS = ["Hints for another way need a signal."];
const form = document.querySelector(".round");
const part = (selector) => form.querySelector(selector);
const each = (selector, properties) => form.querySelectorAll(selector).forEach((element) => Object.assign(element, properties));
const unseal = (hints) => (Array.isArray(hints) ? hints : JSON.parse(atob(hints)));
const box = form.elements.guess;

let plan, round, entry, lastTap, hasJustChecked, verdictTimer, isLeaving;

const entries = {
  tapped: makeBoard(form, {
    say,
    miss: (guess) => move({ guess }),
    win(guess) {
      absorbSecondTap(lastTap ?? {});
      showWin(guess, move({ guess }, { isWin: true }));
    },
  }),
  written: makeKeypad(form),
};

/** A round as the server sent it, with whatever this phone knows besides. */
export function withMemory(sent) {
  const local = recall(sent.key);
  const win = sent.win ?? local.win;
  const isBehind = !sent.win || waiting().some(({ key }) => key === sent.key);
  const isLeft = sent.isPractice && now() - local.touched > HOUR;
  const isStale = isLeft && now() - sent.started > HOUR && !form.elements.started; // A kept page's plan is old.
  const hasOwnClock = local.started && !isLeft && (!sent.isPractice || local.started < (sent.started ?? Infinity));
  return {
    ...sent,
    ...(isStale && { started: null, dealt: false }),
    ...(hasOwnClock && { started: local.started, dealt: local.dealt, isAsked: sent.isAsked && !local.dealt }),
    ...(local.spent >= 0 && { spent: local.spent, dealt: false }),
    win,
    taken: win ? 0 : Math.max(sent.taken, local.taken ?? 0),
    ways: [...new Set([...sent.ways, ...((isBehind && local.ways) || [])])],
    note: win && !sent.win ? `Solved ${how(win)}.` : sent.note,
    hints: unseal(sent.hints),
  };
}

function keep() {
  const { started, spent, dealt, taken, win, ways } = round;
  remember(round.key, { started, spent, dealt, taken, win, ways, touched: (round.touched = now()) });
}

function move(values, kind) {
  const { key, address, started, dealt, taken } = round;
  const elapsed = Math.max(0, now() - started);
  values = { ...values, started, elapsed, dealt: dealt ? 1 : "", hints_seen: taken };
  post({ key, address, values, ...kind });
  return values;
}

function say(text, tone = "") {
  Object.assign(part(".message"), { textContent: text, className: `message ${tone}` });
  if (text) announce(text);
  showNewest();
}

function showNewest() {
  const [news, hasNews] = [part(".news"), part("#feedback").innerText.trim() !== ""];
  news.classList.toggle("has-news", hasNews);
  news.scrollTop = hasNews ? news.scrollHeight : 0;
}

function draw() {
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

function showWin(guess, { elapsed, hints_seen: hints, action }) {
  round.win ??= { time: Math.max(1, elapsed), hints, guess };
  round.ways = [...new Set([...round.ways, guess])];
  round.note = `Solved ${how(round.win)}.`;
  round.taken = 0;
  // Only the server knows the next way to hint at.
  if (round.hints.at(-1)?.endsWith(` ${guess}`)) round.hints = NO_HINTS;
  keep();
  if (plan.raceEnds) {
    moveOn();
    return say(`✓ ${raised(guess)}`, "good");
  }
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
  draw();
  offerChallenge();
  words.focus({ preventScroll: true });
  announce(words.innerText);
}

function offerChallenge() {
  const { time, hints } = round.win;
  const link = new URL(round.share, location);
  if (time && hints < HINT_COUNT) link.search += `${link.search && "&"}beat=${time / 10}${hints ? "&helped=1" : ""}`;
  each(".share p", { textContent: `I made ${plan.terms.goal} ${how(round.win)}. Can you beat that?` });
  each(".share input", { value: link });
  each(".share img", { src: `/qr.svg?${new URLSearchParams({ to: link.pathname + link.search })}` });
}

function backToBoard() {
  form.classList.remove("won");
  part(".win")?.remove();
  for (const each of Object.values(entries)) each.deal(round, plan.terms);
  draw();
}

/** The server's partial has the full words for a win, or the judge's sentence. */
function hear(event) {
  const { letter, html } = event.detail;
  if (!round || !(letter.awaitsVerdict || letter.isWin)) return;
  if (letter.key !== round.key) {
    const other = plan.rounds.find(({ key }) => key === letter.key) ?? {};
    Object.assign(other, { win: recall(letter.key).win, taken: recall(letter.key).taken });
    return draw();
  }
  event.preventDefault();
  const reply = make("template", { innerHTML: html }).content;
  const [won, { guess }] = [reply.querySelector(".win"), letter.values];
  if (!won) {
    if (round.win?.guess === guess) Object.assign(round, { win: null, ways: [], note: "", taken: letter.values.hints_seen });
    if (letter.isWin) backToBoard();
    round.taken = Math.max(round.taken, recall(round.key).taken ?? 0);
    draw();
    if (form.matches(".won")) return;
    return say(reply.querySelector(".message, .verdict p")?.textContent ?? "That couldn’t be counted.", "error");
  }
  if (letter.awaitsVerdict && (letter.isFresh || !round.ways.includes(guess))) showWin(guess, letter.values);
  if (letter.key !== round.key) return; // A race has moved on.
  if (!round.taken || round.hints === NO_HINTS) Object.assign(round, { hints: unseal(won.dataset.hints), taken: 0 });
  if (part(".win")) {
    part(".win").replaceChildren(...won.childNodes);
    announce(part(".win").innerText);
  }
  draw();
}

function takeHints(action) {
  move({ action });
  round.taken = action === "hint" ? round.taken + 1 : HINT_COUNT;
  keep();
  say("");
  draw();
  announce(round.hints[round.taken - 1] ?? "");
}

function check(values) {
  if (!values.guess) return say("Type your answer first, using every number once.", "error");
  say("");
  hasJustChecked = true;
  move(values, { awaitsVerdict: true });
  clearTimeout(verdictTimer);
  verdictTimer = setTimeout(sayWhatWaits, 1.5 * PATIENCE); // In a tunnel a request may hang, and not fail.
  keep();
}

function sayWhatWaits() {
  const guesses = waiting().filter(({ key, awaitsVerdict }) => key === round?.key && awaitsVerdict);
  const text = `Saved with its time, to be checked when there’s a signal: ${guesses.map(({ values }) => values.guess).join(", ")}`;
  if (!guesses.length || part(".message").textContent) return;
  const movesOn = plan.summary && !round.win && hasJustChecked;
  hasJustChecked = false;
  if (movesOn) moveOn();
  say(text);
}

/** In a set, the next puzzle comes on the same board. A skipped one's clock waits for it. */
function moveOn() {
  const place = nextPlace(plan.rounds, plan.at);
  if (place < 0 || place === plan.at) return leaveFor(plan.summary);
  if (!round.win) Object.assign(round, { spent: now() - round.started, dealt: false });
  keep();
  form.querySelectorAll(".this-round").forEach((element) => element.remove());
  box.value = "";
  show(place);
  say("");
  announce(`${place + 1} of ${plan.rounds.length}: ${round.numbers.join(", ")}`);
}

/** The next page should know of the last move, so give that a moment to land. */
async function leaveFor(address) {
  if (isLeaving) return;
  isLeaving = true;
  await Promise.race([send(), new Promise((resolve) => setTimeout(resolve, 2000))]);
  location.assign(address);
}

function show(place) {
  round = plan.rounds[(plan.at = place)];
  round.started = round.spent >= 0 ? now() - round.spent : (round.started ?? now());
  round.spent = undefined;
  if (plan.summary) replaceAddress(round.address);
  keep();
  backToBoard();
  useEntry(form.dataset.entry ?? load("entry") ?? (matchMedia("(pointer: coarse)").matches ? "tapped" : "written"));
  tick();
}

function useEntry(name) {
  if (plan.isWritten) name = "written";
  [form.dataset.entry, entry] = [name, entries[name]];
  each(".switch", { textContent: name === "tapped" ? "Write it out" : "Use the board", hidden: Boolean(plan.isWritten) });
  if (name === "written" && matchMedia("(pointer: fine)").matches) box.focus();
  showNewest();
}

function tick() {
  if (round.isPractice && !round.win && now() - round.touched > HOUR) {
    Object.assign(round, { started: now(), dealt: false });
    keep();
  }
  if (now() > (plan.raceEnds || Infinity)) leaveFor(plan.summary);
  const seconds = plan.raceEnds ? Math.ceil((plan.raceEnds - now()) / 10) : Math.floor((now() - round.started) / 10);
  each(".clock", { textContent: round.win && !plan.raceEnds ? "" : onClock(Math.max(0, seconds)) });
}

export function play(sent) {
  plan = { ...sent, rounds: sent.rounds.map(withMemory) };
  // What was done on another device is remembered too, for a tunnel.
  for (const { key, win, taken } of plan.rounds) if (win || taken) remember(key, { win, taken });
  for (const key of form.querySelectorAll("[data-rule]")) key.hidden = !plan.terms.rules.includes(key.dataset.rule);
  form.hidden = false;
  show(plan.at);
  setInterval(tick, 250);
}

form.addEventListener("click", (event) => (lastTap = event), true);
form.addEventListener("click", (event) => {
  const { target } = event;
  if (target.dataset.key) entry.press(target.dataset.key, target.textContent);
  if (target.matches(".switch")) {
    useEntry(form.dataset.entry === "tapped" ? "written" : "tapped");
    save("entry", form.dataset.entry);
  }
  if (target.matches(".onward") && plan.summary) {
    event.preventDefault();
    moveOn();
  }
  if (target.matches(".again")) {
    event.preventDefault();
    box.value = "";
    backToBoard();
    useEntry(form.dataset.entry);
  }
});
// A key takes no focus from a tap, so the caret stays put.
form.addEventListener("mousedown", (event) => event.target.matches(".keys button") && event.preventDefault());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter?.value;
  if (!action) check({ guess: box.value.trim() });
  else if (action === "impossible") check({ action, guess: event.submitter.textContent });
  else if (action !== "done") takeHints(action);
  else {
    move({ action });
    rememberAll({ plan: null });
    leaveFor(plan.summary);
  }
});
document.addEventListener("keydown", (event) => {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input");
  lastTap = null;
  if (round && !isTaken && !form.matches(".won")) entry.type(event);
});
addEventListener("outbox:reply", hear);
addEventListener("outbox:stuck", sayWhatWaits);
addEventListener("resize", () => round && showNewest());

const sent = JSON.parse(form.dataset.plan);
if (sent.now) {
  setClock(sent.now);
  rememberAll({ plan: sent }); // So that a reload in a tunnel can go on with it.
  play(sent);
}
