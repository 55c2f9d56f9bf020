// Moves wait here until the site has stored them, or refused them for good. Each is in storage under a
// name of its own, so any page can send it, and two tabs never overwrite each other. They go in order,
// as one batch.

import { clearBanner, explain, PATIENCE, SLOW, showBanner } from "../site/banner.js";
import { cookie, isAnothers, load, save, token, withStorage } from "../site/page.js";
import { now } from "./clock.js";
import { learn } from "./memory.js";
import { addNotice, showNotices } from "./notices.js";
import { bringInMemory1, take } from "./older.js";

/**
 * @typedef {object} WaitingMove
 * @property {string} key Its round's.
 * @property {string} address Where it is posted.
 * @property {object} values The fields that are posted.
 * @property {boolean} [isWin] The board made the target.
 * @property {boolean} [awaitsVerdict] It was written, so only the server can judge it.
 * @property {string} [asideUnder] While the device has this token, the site can't tell whose the move is.
 *
 * @typedef {object} Reply
 * @property {import("./screen.js").Puzzle} [puzzle] As it now stands.
 * @property {string} [win] The win card, as HTML.
 * @property {string} [problem] Why there is no win.
 * @property {string} [verdict] Right or wrong, for when its board has gone.
 * @property {string} [notice] What must be said wherever the player is.
 * @property {boolean} [isAside] It was made under an id that the site has set aside.
 * @property {string} [error] In place of all those, if its address is no good.
 */

const VERSION = 2;
const PREFIX = "move ";
const MOST_WAITING = 2000;
const BATCH = { moves: 50, bytes: 60000 }; // Within the site's limits.
const RETRY_AFTER = 3000;
const RESEND_AFTER = 7000; // The last batch may never be answered, but is still listened for.
const GIVE_UP_AFTER = 30000;

/** By id, in the order in which they will be sent. */
const queue = new Map();
/** This page's own moves. It sends them even if another tab has, to hear their verdicts. */
const own = new Set();
const answered = new Set();
let isFull = false;

const tell = (name, detail) => dispatchEvent(new CustomEvent(`outbox:${name}`, { detail, cancelable: true }));

export const waiting = () => [...queue.values()].filter((move) => move.asideUnder !== token());
export const ownWaiting = () => waiting().filter((move) => !isAnothers(move));

export function readStorage() {
  const names = (withStorage(Object.keys) ?? []).filter((name) => name.startsWith(PREFIX));
  // A player who forgot this device, or deleted their progress, leaves no moves on it. If it was signed
  // out from elsewhere, the site says which of them came after that, and still count.
  if (!cookie("make10_former")) {
    for (const name of names) if (isAnothers(load(name))) take(name);
  }
  const stored = names.map(load).filter((move) => move?.version === VERSION);
  const ids = new Set(stored.map(({ id }) => id));
  for (const id of queue.keys()) if (!ids.has(id) && !own.has(id)) queue.delete(id);
  for (const move of stored.sort((a, b) => a.made - b.made)) {
    queue.set(move.id, move);
    if (!move.token && token()) enqueue({ ...move, token: token() });
  }
}

/** The phone's clock can go back, and the order of its moves mustn't. */
const lastMade = () => [...queue.values()].reduce((latest, { made }) => Math.max(latest, made), 0);

function enqueue(move) {
  const id = Math.random().toString(36).slice(2);
  const whole = { version: VERSION, id, made: Math.max(Date.now(), lastMade() + 1), token: token(), ...move };
  queue.set(whole.id, whole);
  isFull = !(queue.size <= MOST_WAITING && save(PREFIX + whole.id, whole));
  return whole.id;
}

/** @param {WaitingMove} move @returns {string} Its id. */
export function post(move) {
  const id = enqueue(move);
  own.add(id);
  send();
  return id;
}

/** The first of these moves that fit in one request, each with what is posted for it. */
function batchOf(moves) {
  const batch = [];
  let bytes = 0;
  for (const move of moves.slice(0, BATCH.moves)) {
    const fields = { ...move.values, move: move.id, sent: now(), csrf_token: move.token || token() };
    const posted = [move.address, `${new URLSearchParams(fields)}`];
    bytes += JSON.stringify(posted).length;
    if (batch.length && bytes > BATCH.bytes) break;
    batch.push({ move, posted });
  }
  return batch;
}

/** Gives the site's word on the first of a batch's moves and as many more as it got to, or else a `cause`. */
async function ask(batch) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), GIVE_UP_AFTER);
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const body = JSON.stringify(batch.map(({ posted }) => posted));
  try {
    const response = await fetch("/moves", { method: "POST", body, headers, signal: request.signal });
    const header = (name) => response.headers.get(name);
    if (response.ok && header("Make10-Site")) return { words: await response.json() };
    const isTooBig = response.status === 413 && header("Make10-Site");
    if (isTooBig) return { words: [{ saved: "never", reply: await response.json() }] };
    return { cause: explain(response.status, header("Make10-Site"), header("Retry-After")) };
  } catch {
    return { cause: "No signal." };
  } finally {
    clearTimeout(timer);
  }
}

/** Gives the cause, if the move must be sent again. */
function settle(move, { saved, status, isBusy, reply }) {
  if (reply?.puzzle) learn(reply.puzzle);
  if (!queue.delete(move.id)) return ""; // Another batch or another tab has settled it.
  const isSettled = saved === "yes" || saved === "never";
  if (isSettled) take(PREFIX + move.id);
  else if (reply?.isAside) enqueue({ ...move, asideUnder: token() });
  else queue.set(move.id, move); // To the back, since the trouble may be with this move alone.
  if (saved) report(move, reply);
  if (isSettled || reply?.isAside) return "";
  return saved ? "Not saved yet." : explain(status, true, isBusy);
}

const nameOf = ({ key = "" }) => key.split(" ").at(-1).replaceAll("-", " ");

/** @param {WaitingMove} move @param {Reply} reply */
function report(move, reply) {
  const isFirst = !answered.has(move.id);
  answered.add(move.id);
  const wasShown = !tell("reply", { move, reply, isFirst });
  const isAnswer = move.awaitsVerdict || move.isWin;
  if (reply.notice) addNotice(reply.notice);
  else if (isAnswer && reply.error)
    addNotice(`${nameOf(move)}: Your answer, ${move.values.guess}, couldn’t be counted. ${reply.error}`);
  else if (!wasShown && isFirst && reply.puzzle && (move.awaitsVerdict || (move.isWin && !reply.win))) {
    addNotice(reply.verdict, Boolean(reply.win));
  }
}

let sending;
let retry;
let troubleText = "";

function sayTrouble(text) {
  if (text) showBanner(text);
  else clearBanner(troubleText);
  troubleText = text;
}

/** Gives the trouble, if any moves must be sent again. */
async function sendAll() {
  readStorage();
  const tried = new Set();
  let trouble;
  for (;;) {
    // While the site judges but can't store, only this page's unanswered moves are worth sending.
    const isDue = ({ id }) => !tried.has(id) && (!trouble || (own.has(id) && !answered.has(id)));
    const batch = batchOf(waiting().filter(isDue));
    if (!batch.length) return trouble;
    const { words, cause } = await ask(batch);
    if (cause) return { cause, isSilent: true };
    for (const [index, word] of words.entries()) {
      const cause = settle(batch[index].move, word);
      tried.add(batch[index].move.id);
      if (cause) trouble = { cause, isSilent: !word.saved, isPutOff: true };
    }
    tell("changed");
    if (!waiting().length) tell("sent");
  }
}

function finish(trouble) {
  if (!waiting().length) {
    sayTrouble("");
    return showNotices();
  }
  if (!trouble) return;
  const fate = isFull
    ? "This phone can hold no more moves, so keep this page open."
    : "Your moves are kept, and will be sent.";
  sayTrouble(`${trouble.cause} ${fate}`);
  if (trouble.isSilent) tell("stuck");
  if (trouble.isPutOff) tell("later");
}

function sendAfresh() {
  clearTimeout(retry);
  retry = setTimeout(sendAfresh, RESEND_AFTER);
  const slow = setTimeout(() => waiting().length && !troubleText && sayTrouble(SLOW), PATIENCE);
  const attempt = sendAll().then((trouble) => {
    clearTimeout(slow);
    if (sending !== attempt) return finish(); // A later attempt has taken over, and knows more.
    sending = null;
    clearTimeout(retry);
    retry = waiting().length ? setTimeout(sendAfresh, RETRY_AFTER) : null;
    finish(trouble);
  });
  sending = attempt;
  return attempt;
}

/** Settles once everything has been tried. */
export const send = () => sending ?? sendAfresh();

// Format 1 was one list, which didn't say whose it was.
for (const move of take("outbox") ?? []) own.add(enqueue({ ...move, awaitsVerdict: !move.values.action }));
readStorage();
bringInMemory1(ownWaiting());

addEventListener("storage", ({ key }) => {
  if (!/^(move|memory) /.test(key)) return;
  readStorage();
  tell("changed");
  // Its own tab sends a new move, unless that is closed first.
  if (waiting().length && !sending && !retry) retry = setTimeout(sendAfresh, RETRY_AFTER);
  if (!waiting().length) sayTrouble("");
});
addEventListener("online", sendAfresh); // What left on the old connection may never come back.
setTimeout(send); // Once the page's own scripts are listening.
