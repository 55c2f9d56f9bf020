// Moves wait here until the server has stored them, or refused them for good. Each is in storage
// under a name of its own, so any page can send it, and two tabs never overwrite each other.

import { PATIENCE, SLOW, clearBanner, explain, showBanner } from "../site/connection.js";
import { isTyping, load, save, token, withStorage } from "../site/page.js";
import { HINT_COUNT, now, recall, remember } from "./memory.js";

const VERSION = 2;
const PREFIX = "move ";
const MOST_WAITING = 2000;
const [RETRY_AFTER, GIVE_UP_AFTER] = [3000, 20000];

/** This page's own letters, by id. It sends them even if another tab has, to hear their verdicts. */
const own = new Map();
const storedNames = () => (withStorage(Object.keys) ?? []).filter((name) => name.startsWith(PREFIX));
const tell = (name, detail) => dispatchEvent(new CustomEvent(`outbox:${name}`, { detail, cancelable: true }));
const isAnothers = (letter) => letter.token && token() && letter.token !== token();

export function waiting() {
  const stored = storedNames().map(load).filter((letter) => letter?.version === VERSION && !own.has(letter.id));
  return [...own.values(), ...stored].sort((a, b) => a.made - b.made);
}

function store(letter) {
  const id = Math.random().toString(36).slice(2);
  const whole = { version: VERSION, id, made: Date.now(), token: token(), ...letter };
  return [whole, storedNames().length < MOST_WAITING && save(PREFIX + whole.id, whole)];
}

function drop({ id }) {
  own.delete(id);
  withStorage((storage) => storage.removeItem(PREFIX + id));
}

let isFull = false;

/** A letter has a round's `key` and `address`, the `values` to post, and whether it `awaitsVerdict`. */
export function post(letter) {
  const [whole, isStored] = store(letter);
  isFull = !isStored;
  own.set(whole.id, { ...whole, isFresh: true });
  send();
}

let request;
async function ask(address, body) {
  const { signal } = (request = new AbortController());
  const timer = setTimeout(() => request.abort(), GIVE_UP_AFTER);
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body, signal, headers: { "HX-Request": "true" } });
    return { status: response.status, saved: response.headers.get("Make10-Saved"), html: await response.text() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/** Gives the reply if the letter must be sent again. */
async function deliver(letter) {
  if (!token()) await ask(letter.token ? "/token" : "/token?new");
  if (isAnothers(letter)) return drop(letter);
  const values = { ...letter.values, move: letter.id, sent: now(), csrf_token: letter.token || token() };
  const reply = await ask(letter.address, new URLSearchParams(values));
  const isForGood = reply.saved ? reply.saved !== "later" : [404, 410, 413, 422].includes(reply.status);
  if (isForGood) drop(letter);
  if (isForGood || (reply.saved && letter.isFresh)) report(letter, reply);
  letter.isFresh &&= !reply.saved;
  return isForGood ? null : reply;
}

function report(letter, { status, html }) {
  const { key, values, awaitsVerdict, address } = letter;
  const isAnswer = !values.action || values.action === "impossible";
  const isRight = status < 300;
  if (key && awaitsVerdict && isRight && !recall(key).win) {
    remember(key, { win: { time: Math.max(1, values.elapsed), hints: values.hints_seen }, ways: [values.guess] });
  }
  if (key && !isRight && recall(key).win?.guess === values.guess) remember(key, { win: null, ways: [] });
  if (key && status === 422 && values.action === "impossible") remember(key, { taken: HINT_COUNT });
  const isUnheard = tell("reply", { letter, status, html });
  if (isUnheard && isAnswer && (awaitsVerdict || (letter.isWin && !isRight))) {
    const fate = isRight ? "was right!" : status === 422 ? "was wrong." : "couldn’t be counted.";
    // A wrong one matters more than a later right one. It is stored, to outlast a reload.
    if (load("news")?.isRight !== false) save("news", { isRight, address, text: `Your saved answer, ${values.guess}, ${fate}` });
  }
}

let [sending, timer, isShowing] = [null, 0, false];

function say(...banner) {
  if (banner.length) showBanner(...banner);
  else if (isShowing) clearBanner();
  isShowing = banner.length > 0;
}

async function sendAll() {
  const [backlog, tried] = [waiting(), new Set()];
  let trouble, broken;
  for (;;) {
    // While the server judges but can't store, only moves that have had no verdict are worth sending.
    const fresh = [...own.values()].find(({ id, isFresh }) => isFresh && !tried.has(id));
    const letter = trouble && !trouble.saved ? null : (fresh ?? (trouble ? null : backlog.shift()));
    if (!letter) break;
    if (tried.has(letter.id)) continue;
    tried.add(letter.id);
    const slow = setTimeout(() => isShowing || say(SLOW), PATIENCE);
    const reply = await deliver(letter);
    if (reply?.status === 500) broken = reply; // That may be this letter's fault, so the rest go on.
    else trouble = reply ?? trouble;
    clearTimeout(slow);
  }
  trouble ??= broken;
  if (trouble) {
    const cause = trouble.saved || trouble.status === 503 ? "Not saved yet." : explain(trouble.status);
    const kept = isFull ? "This phone can hold no more moves, so keep this page open." : "Your moves are kept, and will be sent.";
    say(`${cause} ${kept}`);
    timer = setTimeout(send, RETRY_AFTER);
    if (!trouble.saved) tell("stuck");
  } else if (tried.size && document.querySelector("[data-record]") && !isTyping()) {
    location.reload(); // What it shows has just changed.
  } else {
    const news = load("news");
    withStorage((storage) => storage.removeItem("news"));
    if (news) say(news.text, () => location.assign(news.address), "Open");
    else if (tried.size) say();
    if (tried.size) tell("sent");
  }
}

/** Settles once everything has been tried. */
export function send() {
  clearTimeout(timer);
  return (sending ??= sendAll().finally(() => (sending = null)));
}

// Format 1 was one list, which didn't say whose it was.
const old = load("outbox") ?? [];
if (old.every((letter) => store({ ...letter, awaitsVerdict: !letter.values.action })[1])) {
  withStorage((storage) => storage.removeItem("outbox"));
}
for (const letter of waiting()) {
  if (isAnothers(letter)) drop(letter);
  else if (!letter.token && token()) save(PREFIX + letter.id, { ...letter, token: token() });
}

addEventListener("online", () => {
  request?.abort(); // It left on the old connection, and may never come back.
  Promise.resolve(sending).then(send);
});
setTimeout(send); // Once the page's own scripts are listening.
