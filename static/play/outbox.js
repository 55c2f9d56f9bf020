// Moves wait here until the site has stored them, or refused them for good. Each is in storage under a
// name of its own, so any page can send it, and two tabs never overwrite each other.

import { clearBanner, explain, PATIENCE, SLOW, showBanner } from "../site/banner.js";
import { load, save, token, withStorage } from "../site/page.js";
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
 *
 * @typedef {object} Reply
 * @property {import("./screen.js").Puzzle} [puzzle] As it now stands.
 * @property {string} [win] The win card, as HTML.
 * @property {string} [problem] Why there is no win.
 * @property {string} [verdict] Right or wrong, for when its board has gone.
 * @property {string} [notice] What must be said wherever the player is.
 * @property {string} [error] In place of all those, if its address is no good.
 */

const VERSION = 2;
const PREFIX = "move ";
const MOST_WAITING = 2000;
const RETRY_AFTER = 3000;
const GIVE_UP_AFTER = 20000;

/** By id, in the order in which they will be sent. */
const queue = new Map();
/** This page's own moves. It sends them even if another tab has, to hear their verdicts. */
const own = new Set();
const answered = new Set();
let isFull = false;

const tell = (name, detail) => dispatchEvent(new CustomEvent(`outbox:${name}`, { detail, cancelable: true }));

const isAnothers = (move) => move.token && token() && move.token !== token();
export const waiting = () => [...queue.values()].filter((move) => !isAnothers(move));

function readStorage() {
  const names = (withStorage(Object.keys) ?? []).filter((name) => name.startsWith(PREFIX));
  // A player who forgot this device, or deleted their progress, leaves no moves on it. If it was signed
  // out from elsewhere, the site says which of them came after that, and still count.
  if (!document.cookie.includes("make10_former=")) {
    for (const name of names) if (isAnothers(load(name) ?? {})) take(name);
  }
  const stored = names.map(load).filter((move) => move?.version === VERSION);
  const ids = new Set(stored.map(({ id }) => id));
  for (const id of queue.keys()) if (!ids.has(id) && !own.has(id)) queue.delete(id);
  for (const move of stored.sort((a, b) => a.made - b.made)) {
    queue.set(move.id, move);
    if (!move.token && token()) enqueue({ ...move, token: token() });
  }
}

function enqueue(move) {
  const id = Math.random().toString(36).slice(2);
  const whole = { version: VERSION, id, made: Date.now(), token: token(), ...move };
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

let request;
/** Only a reply with `saved` is the site's own word on a move. */
async function ask(address, body) {
  request = new AbortController();
  const timer = setTimeout(() => request.abort(), GIVE_UP_AFTER);
  const options = { method: body ? "POST" : "GET", body, headers: { Accept: "application/json" } };
  try {
    const response = await fetch(address, { ...options, signal: request.signal });
    const saved = response.headers.get("Make10-Saved");
    const cause = saved ? "Not saved yet." : explain(response.status, (name) => response.headers.get(name));
    return { status: response.status, saved, cause, reply: saved && (await response.json()) };
  } catch {
    return { status: 0, cause: "No signal." };
  } finally {
    clearTimeout(timer);
  }
}

/** Gives the response if the move must be sent again. */
async function deliver(move) {
  if (!token()) await ask(move.token ? "/token" : "/token?new");
  const fields = { ...move.values, move: move.id, sent: now(), csrf_token: move.token || token() };
  const response = await ask(move.address, new URLSearchParams(fields));
  const isSettled = ["yes", "never"].includes(response.saved);
  if (response.reply?.puzzle) learn(response.reply.puzzle);
  if (response.status) queue.delete(move.id);
  if (isSettled) take(PREFIX + move.id);
  else queue.set(move.id, move); // To the back, since the trouble may be with this move alone.
  if (response.saved) report(move, response.reply);
  return isSettled ? null : response;
}

/** @param {WaitingMove} move @param {Reply} reply */
function report(move, reply) {
  const isFirst = !answered.has(move.id);
  answered.add(move.id);
  const wasShown = !tell("reply", { move, reply, isFirst });
  const isAnswer = move.awaitsVerdict || move.isWin;
  if (reply.notice) addNotice(reply.notice);
  else if (isAnswer && reply.error) addNotice(`Your answer, ${move.values.guess}, couldn’t be counted. ${reply.error}`);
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

async function sendAll() {
  readStorage();
  const tried = new Set();
  let trouble;
  // While the site judges but can't store, only this page's unanswered moves are worth sending.
  const isWorthSending = ({ id }) => !trouble || (trouble.status && own.has(id) && !answered.has(id));
  for (const move of queue.values()) {
    if (tried.has(move.id) || !isWorthSending(move)) continue;
    tried.add(move.id);
    const slow = setTimeout(() => troubleText || sayTrouble(SLOW), PATIENCE);
    trouble = (await deliver(move)) ?? trouble;
    clearTimeout(slow);
  }
  if (trouble) {
    const fate = isFull
      ? "This phone can hold no more moves, so keep this page open."
      : "Your moves are kept, and will be sent.";
    sayTrouble(`${trouble.cause} ${fate}`);
    retry = setTimeout(send, RETRY_AFTER);
    if (!trouble.saved) tell("stuck");
  } else {
    sayTrouble("");
    showNotices();
    if (tried.size) tell("sent");
  }
}

/** Settles once everything has been tried. */
export function send() {
  clearTimeout(retry);
  sending ??= sendAll().finally(() => {
    sending = null;
  });
  return sending;
}

// Format 1 was one list, which didn't say whose it was.
for (const move of take("outbox") ?? []) own.add(enqueue({ ...move, awaitsVerdict: !move.values.action }));
readStorage();
bringInMemory1(waiting());

addEventListener("storage", ({ key }) => {
  if (!/^(move|memory) /.test(key)) return;
  readStorage();
  tell("changed");
});
addEventListener("online", () => {
  request?.abort(); // It left on the old connection, and may never come back.
  Promise.resolve(sending).then(send);
});
setTimeout(send); // Once the page's own scripts are listening.
