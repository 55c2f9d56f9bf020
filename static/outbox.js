// Guesses and calls for a hint wait here until they get through, each with the time it was made.

import { explain, showTrouble } from "./signal.js";

const MOST_WAITING = 20;
const RETRY_AFTER = 3000;
const page = document.getElementById("page");
const address = document.querySelector(".board").getAttribute("action");

let waiting = [];
let [sending, timer, status] = [false, 0, 0];

/** Storage lets a guess outlive a reload. A browser may refuse it, and the rest still works. */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}
const save = () => withStorage((storage) => storage.setItem(address, JSON.stringify(waiting)));

export function post(values) {
  const isRepeat = waiting.some(({ guess, action }) => guess === values.guess && action === values.action);
  if (!isRepeat && waiting.length < MOST_WAITING) waiting.push(values);
  save();
  send();
}

async function send() {
  if (sending || !waiting.length) return;
  clearTimeout(timer);
  [sending, status] = [true, 0];
  await htmx.ajax("POST", address, { source: page, values: waiting[0] }).catch(() => {});
  sending = false;
  if (status === 0 || status >= 500) {
    const what = waiting.some(({ action }) => !action) ? "Your answer and its time are saved." : "Your hint will wait.";
    showTrouble(`${explain(status)} ${what}`, send);
    timer = setTimeout(send, RETRY_AFTER);
    return;
  }
  waiting = document.querySelector(".board") ? waiting.slice(1) : []; // A win ends the round.
  save();
  send();
}

page.addEventListener("htmx:beforeOnLoad", ({ detail }) => (status = detail.xhr.status));
addEventListener("online", send);
withStorage((storage) => (waiting = JSON.parse(storage.getItem(address)) ?? []));
addEventListener("load", send);
