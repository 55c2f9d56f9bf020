// Playing the puzzles of a plan: what each tap and each reply leads to.
// The page shows each move at once, and the server's judge has the last word.

import { PATIENCE } from "../site/banner.js";
import { absorbSecondTap, announce, load, save } from "../site/page.js";
import { replaceAddress } from "../site/site.js";
import { makeBoard } from "./board.js";
import { now, setClock } from "./clock.js";
import { stopCoaching } from "./coach.js";
import { form, sentPlan } from "./frame.js";
import { makeKeypad } from "./keypad.js";
import { learn, rememberPlan } from "./memory.js";
import { ownWaiting, send } from "./outbox.js";
import { makeMove, pauseTimer, replay, runTimer } from "./replay.js";
import { isInTime, isOver, markOf, nextIndex, skipsLeft } from "./rounds.js";
import { draw, drawClock, drawEntry, hasMessage, isLocked, pullIn, pullOut, say, showNewest } from "./screen.js";
import { raised } from "./wording.js";

const BOUNCE = 80; // A finger can't mean two taps on one key this close together.
const READ_A_WIN = 1000; // An Enter any sooner was meant for the sum that won it.
const box = form.elements.guess;

/** @type {import("./screen.js").Plan} */
let plan;
/** The win on show: its move's `id`, its `guess`, whether it `isFurtherWay`, and the server's `html` once that has come. */
let card;
/** Hints towards another way change no mark, so only their page counts them. */
let hintsSinceWin = 0;
let lastTap;
let wonAt = 0;
let lastPress = {};
let hasJustChecked;
let verdictTimer;
let isLeaving;

const puzzle = () => plan.puzzles[plan.at];

/** All that the screen shows. It is worked out afresh each time, and never stored. */
function onScreen() {
  const rounds = replay(plan);
  const round = rounds[plan.at];
  // Only the server knows the next way to hint at.
  const isBehind = !puzzle().confirmed?.win || ownWaiting().some(({ key, isWin }) => isWin && key === puzzle().key);
  const isUnknown = round.win && isBehind && plan.hasHints;
  const hints = isUnknown ? ["Hints for another way come with a signal."] : JSON.parse(atob(puzzle().hints));
  const taken = round.win ? hintsSinceWin : round.hints.length;
  return { plan, rounds, round, timer: runTimer(plan, round), card, hints, taken };
}

function move(fields, kind) {
  const { timer, taken } = onScreen();
  return makeMove(puzzle(), timer, { ...fields, hints_seen: taken }, kind);
}

const entries = {
  tapped: makeBoard(form, {
    say,
    miss: (guess) => move({ guess }),
    win(guess) {
      absorbSecondTap(lastTap ?? {});
      const isFurtherWay = Boolean(onScreen().round.win);
      showWin({ id: move({ guess }, { isWin: true }), guess, isFurtherWay });
    },
  }),
  written: makeKeypad(form),
};
const entry = () => entries[form.dataset.entry];

function showWin(win) {
  stopCoaching(plan.terms);
  hintsSinceWin = 0;
  entries.tapped.showTarget(puzzle());
  if (!plan.hasWinCard) return moveOn(`✓ ${raised(win.guess)}`);
  [card, wonAt] = [win, performance.now()];
  say("");
  draw(onScreen());
}

function backToBoard() {
  card = null;
  form.style.setProperty("--places", puzzle().numbers.length);
  for (const row of form.querySelectorAll(".windows")) row.classList.toggle("many", puzzle().numbers.length > 4);
  for (const way of Object.values(entries)) way.deal(puzzle(), plan.terms);
  draw(onScreen());
}

/** Cancelling the event tells the outbox that the player has seen the verdict. */
function hear(event) {
  const { move, reply, isFirst } = event.detail;
  const its = plan.puzzles.find(({ key }) => key === move.key);
  if (its && reply.puzzle?.key === its.key) {
    Object.assign(its, reply.puzzle, { address: its.address, timer: its.timer });
    rememberPlan(plan);
  }
  const isItsBoard = its === puzzle() && !isLeaving;
  if (card?.id === move.id && reply.win) {
    card.html = reply.win;
  } else if (isItsBoard && isFirst && move.awaitsVerdict && reply.win) {
    showWin({ id: move.id, guess: move.values.guess, html: reply.win });
    event.preventDefault();
  } else if (isItsBoard && !reply.win && (card ? card.id === move.id : move.awaitsVerdict || move.isWin)) {
    if (move.isWin) backToBoard();
    say(reply.problem ?? reply.error, "error");
    event.preventDefault();
  }
  draw(onScreen());
}

function takeHints(action) {
  move({ action });
  if (onScreen().round.win) hintsSinceWin += 1;
  const state = onScreen();
  say("");
  draw(state);
  announce(state.hints[state.taken - 1] ?? "");
}

function check(fields) {
  if (!fields.guess) return say("Type your answer first, using every number once.", "error");
  say("");
  hasJustChecked = true;
  if (!onScreen().round.unchecked?.some(({ text }) => text === fields.guess)) move(fields, { awaitsVerdict: true });
  draw(onScreen());
  clearTimeout(verdictTimer);
  verdictTimer = setTimeout(sayWhatWaits, 1.5 * PATIENCE); // In a tunnel a request may hang, and not fail.
}

function sayWhatWaits() {
  const { round } = onScreen();
  if (!round.unchecked?.length || hasMessage() || card) return;
  const answers = round.unchecked.map(({ text }) => text).join(", ");
  const mustStay = !isOver(round, plan);
  if (plan.isSet && !mustStay && !round.win && hasJustChecked) moveOn();
  hasJustChecked = false;
  const offer =
    plan.isSet && mustStay && entry() === entries.written ? ". Or tap “Use the board”, which needs none." : "";
  say(`Saved with its time, to be checked when there’s a signal: ${answers}${offer}`);
  draw(onScreen());
}

/** In a set, the next puzzle comes on the same board. A skipped one's clock waits for it. */
function moveOn(news = "") {
  const { rounds, round, timer } = onScreen();
  const index = nextIndex(rounds, plan, plan.at);
  say(news, "good");
  if (index === undefined) return leaveFor(plan.summary);
  if (!round.win) pauseTimer(puzzle(), timer);
  box.value = "";
  pullOut(true);
  show(index);
}

function skip() {
  const { rounds, round, timer } = onScreen();
  if (!isOver(round, plan)) {
    if (!skipsLeft(rounds, plan.skips)) return;
    if (plan.keepsSkips && now() - timer.started >= plan.skipCountsAfter) move({ action: "skip" });
  }
  goOn();
}

const goOn = () => (plan.isSet ? moveOn() : leaveFor(plan.nextDeal));

/** The next page should know of the last move, so give that a moment to land. */
async function leaveFor(address) {
  if (isLeaving) return;
  isLeaving = true;
  pullOut(false);
  rememberPlan(plan); // In a tunnel its summary is drawn from this, and another tab may have replaced it.
  await Promise.race([send(), new Promise((resolve) => setTimeout(resolve, 2000))]);
  location.assign(address);
}

function show(index) {
  plan.at = index;
  hintsSinceWin = 0;
  replaceAddress(puzzle().address); // A reload in a tunnel finds the puzzle by it.
  backToBoard();
  pullIn();
  const count = plan.isSet && !plan.keepsScore ? `${index + 1} of ${plan.puzzles.length}: ` : "";
  announce(`${count}Make ${plan.terms.goal} from ${puzzle().numbers.join(", ")}.`);
  useEntry(form.dataset.entry ?? load("entry") ?? (matchMedia("(pointer: coarse)").matches ? "tapped" : "written"));
  tick();
}

function useEntry(name) {
  drawEntry(plan.isWritten ? "written" : name, !plan.isWritten);
  if (entry() === entries.written && matchMedia("(pointer: fine)").matches) box.focus();
}

function tick() {
  if (!isInTime(now(), plan.ends)) leaveFor(plan.summary);
  const { round, timer } = onScreen();
  drawClock(plan, round, timer);
}

function onClick(event) {
  const pressed = event.target.closest("button, a");
  if (pressed?.dataset.key) {
    const isBounce = event.detail && pressed === lastPress.key && event.timeStamp - lastPress.at < BOUNCE;
    if (isBounce) return;
    lastPress = { key: pressed, at: event.timeStamp };
    if (!card) entry().press(pressed.dataset.key, pressed.dataset.sign);
  }
  if (pressed?.matches(".switch")) {
    useEntry(entry() === entries.tapped ? "written" : "tapped");
    save("entry", form.dataset.entry);
    say("");
  }
  if (pressed?.matches("a.onward")) {
    event.preventDefault();
    goOn();
  }
  if (pressed?.matches(".again")) {
    event.preventDefault();
    box.value = "";
    backToBoard();
    useEntry(form.dataset.entry);
  }
}

function onSubmit(event) {
  event.preventDefault();
  const action = event.submitter?.value;
  event.submitter?.closest(".popup")?.removeAttribute("open");
  if (!action) return check({ guess: box.value.trim() });
  if (action === "impossible") return check({ action, guess: "It can’t be done" });
  if (action === "skip") return skip();
  if (action !== "done") return takeHints(action);
  move({ action });
  plan.ends = now();
  leaveFor(plan.summary);
}

function onKey(event) {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, .popup[open]");
  lastTap = null;
  const isNext = event.key === "Enter" && !event.repeat && event.timeStamp - wonAt > READ_A_WIN;
  if (isNext && event.target.matches(".win")) form.querySelector(".after .onward").click();
  else if (!isTaken && !card && !isLocked(plan, onScreen().round)) entry().type(event);
}

export function start(given) {
  plan = given;
  form.hidden = false;
  show(plan.at);
  // The server may not know yet that this one is behind the player.
  if (!plan.hasWinCard && isOver(onScreen().round, plan) && markOf(onScreen().round) !== "shown") moveOn();
  setInterval(tick, 250);
  const noteTap = (event) => {
    lastTap = event;
  };
  form.addEventListener("click", noteTap, true);
  form.addEventListener("click", onClick);
  // A key takes no focus from a tap, so the caret stays put.
  form.addEventListener(
    "mousedown",
    (event) => event.target.closest(".entry button, .numbers button, [value=hint]") && event.preventDefault(),
  );
  form.addEventListener("submit", onSubmit);
  box.addEventListener("input", () => say(""));
  addEventListener("keydown", onKey);
  addEventListener("outbox:reply", hear);
  addEventListener("outbox:changed", () => draw(onScreen()));
  addEventListener("outbox:stuck", sayWhatWaits);
  addEventListener("resize", showNewest);
}

if (sentPlan) {
  setClock(sentPlan.now);
  sentPlan.puzzles.forEach(learn);
  rememberPlan(sentPlan); // So that a reload in a tunnel can go on with it.
  start(sentPlan);
}
