// Playing the puzzles of a plan: what each tap and each reply leads to.
// The page shows each move at once, and the server's judge has the last word.

import { PATIENCE } from "../site/banner.js";
import { absorbSecondTap, announce, load, save } from "../site/page.js";
import { replaceAddress } from "../site/site.js";
import { makeBoard } from "./board.js";
import { now, setClock } from "./clock.js";
import { stopPrompting } from "./first-taps.js";
import { form, sentPlan } from "./frame.js";
import { makeKeypad } from "./keypad.js";
import { learn, rememberPlan } from "./memory.js";
import { ownWaiting, send } from "./outbox.js";
import { makeMove, pauseTimer, replay, runTimer } from "./replay.js";
import { HINT_COUNT, isInTime, isOver, markOf, nextIndex, skipsLeft } from "./rounds.js";
import {
  draw,
  drawClock,
  drawEntry,
  hasMessage,
  isLocked,
  leadWithShare,
  pullIn,
  pullOut,
  say,
  showNewest,
} from "./screen.js";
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
/** Its module, which loads after the board. What it has said of the board, and the answer that it is showing. */
let coach, verdict, lesson;
let hasLeftLesson;
let isWaitingForCoach;
let lastTap;
let wonAt = 0;
let lastPress = {};
let hasJustChecked;
let verdictTimer;
let isLeaving;

const puzzle = () => plan.puzzles[plan.at];
const taught = () => puzzle().lesson && JSON.parse(atob(puzzle().lesson));

/** All that the screen shows. It is worked out afresh each time, and never stored. */
function onScreen() {
  const rounds = replay(plan);
  const round = rounds[plan.at];
  // Only the server knows the next way to hint at.
  const isBehind = !puzzle().confirmed?.win || ownWaiting().some(({ key, isWin }) => isWin && key === puzzle().key);
  const isUnknown = round.win && isBehind && plan.hasHints;
  const hints = isUnknown ? ["Hints for another way come with a signal."] : JSON.parse(atob(puzzle().hints));
  const taken = round.win ? hintsSinceWin : round.hints.length;
  const canAsk = taken > 0 && taken < HINT_COUNT && Boolean(coach?.canBeSure(plan.terms));
  return { plan, rounds, round, timer: runTimer(plan, round), card, hints, taken, coach, verdict, canAsk, lesson };
}

/** Once the answer has been shown, in this tab or another, it is played on the board. */
function redraw() {
  const { round } = onScreen();
  const isDue = coach && taught() && !round.win && !hasLeftLesson && markOf(round) === "shown";
  if (isDue && !lesson) {
    lesson = { ...taught(), ...coach.lessonFor(entries.tapped.positions(), taught().steps, plan.terms) };
    say("");
    announce(`${puzzle().rematch ? "Your friend won. " : ""}Here’s how. ${lesson.onTrack}`);
    showStep(lesson.at);
    form.querySelector("[data-step='1']").focus({ preventScroll: true });
  } else if (lesson && !isDue) {
    backToBoard();
  } else {
    draw(onScreen());
  }
}

function showStep(at) {
  const frame = lesson.frames[at];
  if (!frame) return;
  Object.assign(lesson, { at, caption: coach.captionOf(frame) });
  entries.tapped.exhibit(frame.tiles, frame.made);
  draw(onScreen());
  announce(lesson.caption);
}

/** It is only ever said when asked for, or a player could tap until it lit up. */
function checkBoard() {
  isWaitingForCoach = !coach;
  if (!onScreen().canAsk || entry() !== entries.tapped) return;
  verdict = coach.check(entries.tapped.positions(), taught()?.steps, plan.terms);
  announce(verdict.words);
}

function move(fields, kind) {
  const { timer, taken } = onScreen();
  return makeMove(puzzle(), timer, { ...fields, hints_seen: taken }, kind);
}

const entries = {
  tapped: makeBoard(form, {
    say,
    miss: (guess) => move({ guess }),
    moved() {
      [verdict, isWaitingForCoach] = [null, false];
      coach?.drawPosition(verdict, onScreen().canAsk);
    },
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
  stopPrompting(plan.terms);
  hintsSinceWin = 0;
  entries.tapped.showTarget(puzzle());
  if (!plan.hasWinCard) return moveOn(`✓ ${raised(win.guess)}`);
  [card, wonAt, lesson] = [win, performance.now(), null];
  say("");
  draw(onScreen());
}

function backToBoard() {
  [card, lesson] = [null, null];
  form.style.setProperty("--places", puzzle().numbers.length);
  for (const row of form.querySelectorAll(".windows")) row.classList.toggle("many", puzzle().numbers.length > 4);
  for (const way of Object.values(entries)) way.deal(puzzle(), plan.terms);
  redraw();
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
  say("");
  checkBoard();
  redraw();
  const { hints, taken } = onScreen();
  if (!lesson) announce(hints[taken - 1] ?? "");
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

const goOn = () =>
  plan.isSet ? moveOn() : leaveFor((isOver(onScreen().round, plan) && puzzle().rematch) || plan.nextDeal);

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
  [hintsSinceWin, hasLeftLesson] = [0, false];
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
  if (pressed?.dataset.step) showStep(lesson.at + Number(pressed.dataset.step));
  if (pressed?.matches(".check-board")) {
    say("");
    checkBoard();
    redraw();
  }
  if (pressed?.matches("a.onward")) {
    event.preventDefault();
    goOn();
  }
  if (pressed?.matches(".again")) {
    event.preventDefault();
    box.value = "";
    hasLeftLesson = true;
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
  if (isNext && event.target.matches(".win")) form.querySelector(".after :is(summary.primary, .onward)").click();
  else if (lesson) showStep(lesson.at + { ArrowLeft: -1, ArrowRight: 1 }[event.key]);
  else if (!isTaken && !card && !isLocked(plan, onScreen().round)) entry().type(event);
}

export function start(given) {
  plan = given;
  form.hidden = false;
  if (plan.isRematch) leadWithShare();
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
  addEventListener("outbox:changed", redraw);
  addEventListener("outbox:stuck", sayWhatWaits);
  addEventListener("resize", showNewest);
  if (plan.hasHints) loadCoach();
}

/** If it doesn't come, the hints are still there as words. */
async function loadCoach() {
  coach = await import("../coach/coach.js").catch(() => null);
  if (isWaitingForCoach) checkBoard();
  if (!isLeaving) redraw();
}

if (sentPlan) {
  setClock(sentPlan.now);
  sentPlan.puzzles.forEach(learn);
  rememberPlan(sentPlan); // So that a reload in a tunnel can go on with it.
  start(sentPlan);
}
