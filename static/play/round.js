// Playing the rounds in a page's plan: what each tap and each reply leads to.
// The page shows each move at once, and the server's judge has the last word.

import { PATIENCE } from "../site/connection.js";
import { absorbSecondTap, announce, load, make, save } from "../site/page.js";
import { replaceAddress } from "../site/site.js";
import { makeBoard } from "./board.js";
import { makeKeypad } from "./keypad.js";
import { HINT_COUNT, now, recall, remember, rememberAll, setClock } from "./memory.js";
import { send, waiting } from "./outbox.js";
import { draw, drawClock, drawWin, each, form, part, say, showNewest } from "./screen.js";
import { NO_HINTS, keep, keepWin, move, restartIfLeft, unseal, withMemory } from "./state.js";
import { nextPlace } from "./train.js";
import { raised } from "./wording.js";

const box = form.elements.guess;

let plan, round, entry, lastTap, hasJustChecked, verdictTimer, isLeaving;

const entries = {
  tapped: makeBoard(form, {
    say,
    miss: (guess) => move(round, { guess }),
    win(guess) {
      absorbSecondTap(lastTap ?? {});
      showWin(move(round, { guess }, { isWin: true }));
    },
  }),
  written: makeKeypad(form),
};

function showWin(values) {
  keepWin(round, values);
  if (!plan.raceEnds) return drawWin(plan, values);
  moveOn();
  say(`✓ ${raised(values.guess)}`, "good");
}

function backToBoard() {
  form.classList.remove("won");
  part(".win")?.remove();
  for (const way of Object.values(entries)) way.deal(round, plan.terms);
  draw(plan);
}

/** The server's partial has the full words for a win, or the judge's sentence. */
function hear(event) {
  const { letter, html } = event.detail;
  if (!round || !(letter.awaitsVerdict || letter.isWin)) return;
  if (letter.key !== round.key) {
    const other = plan.rounds.find(({ key }) => key === letter.key) ?? {};
    Object.assign(other, { win: recall(letter.key).win, taken: recall(letter.key).taken });
    return draw(plan);
  }
  event.preventDefault();
  const reply = make("template", { innerHTML: html }).content;
  const [won, { guess }] = [reply.querySelector(".win"), letter.values];
  if (!won) {
    if (round.win?.guess === guess) Object.assign(round, { win: null, ways: [], note: "", taken: letter.values.hints_seen });
    if (letter.isWin) backToBoard();
    round.taken = Math.max(round.taken, recall(round.key).taken ?? 0);
    draw(plan);
    if (form.matches(".won")) return;
    return say(reply.querySelector(".message, .verdict p")?.textContent ?? "That couldn’t be counted.", "error");
  }
  if (letter.awaitsVerdict && (letter.isFresh || !round.ways.includes(guess))) showWin(letter.values);
  if (letter.key !== round.key) return; // A race has moved on.
  if (!round.taken || round.hints === NO_HINTS) Object.assign(round, { hints: unseal(won.dataset.hints), taken: 0 });
  if (part(".win")) {
    part(".win").replaceChildren(...won.childNodes);
    announce(part(".win").innerText);
  }
  draw(plan);
}

function takeHints(action) {
  move(round, { action });
  round.taken = action === "hint" ? round.taken + 1 : HINT_COUNT;
  keep(round);
  say("");
  draw(plan);
  announce(round.hints[round.taken - 1] ?? "");
}

function check(values) {
  if (!values.guess) return say("Type your answer first, using every number once.", "error");
  say("");
  hasJustChecked = true;
  move(round, values, { awaitsVerdict: true });
  clearTimeout(verdictTimer);
  verdictTimer = setTimeout(sayWhatWaits, 1.5 * PATIENCE); // In a tunnel a request may hang, and not fail.
  keep(round);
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
  keep(round);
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
  keep(round);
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
  restartIfLeft(round);
  if (now() > (plan.raceEnds || Infinity)) leaveFor(plan.summary);
  drawClock(plan);
}

export function play(sent, isFromServer = false) {
  plan = { ...sent, rounds: sent.rounds.map((one) => withMemory(one, isFromServer)) };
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
    move(round, { action });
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
  play(sent, true);
}
