// Guesses and calls for a hint wait here until they get through, each with the time it was made.
// They are stored, so that any page of the site can send them, even after the browser has closed.

import { explain, showBanner } from "../site/connection.js";

const MOST_WAITING = 20;
const RETRY_AFTER = 3000;
const page = document.getElementById("page");
const addressInPlay = () => document.querySelector(".board")?.getAttribute("action");
let [isSending, isStuck, timer] = [false, false, 0];

/** What is waiting, or null in a browser that refuses storage. */
function load() {
  try {
    return JSON.parse(localStorage.getItem("outbox")) ?? [];
  } catch {
    return null;
  }
}
const save = (letters) => localStorage.setItem("outbox", JSON.stringify(letters));
const gist = ({ address, values }) => [address, values.guess, values.action, values.hints_seen].join("|");

/** Queue a form's values for the round in play. Gives false if they must be sent some other way. */
export function post(values) {
  const [letters, letter] = [load(), { address: addressInPlay(), values }];
  if (!letters) return false;
  if (!letters.some((other) => gist(other) === gist(letter))) save([...letters, letter].slice(-MOST_WAITING));
  if (isStuck) tellTheBoard();
  send();
  return true;
}

function tellTheBoard() {
  const mine = load().filter(({ address }) => address === addressInPlay());
  page.dispatchEvent(new CustomEvent("outbox:stuck", { detail: mine.map(({ values }) => values) }));
  return mine;
}

async function send() {
  const letter = load()?.[0];
  if (isSending) return;
  if (!letter) return isStuck && addressInPlay() && location.reload(); // Another tab has sent it.
  clearTimeout(timer);
  isSending = true;
  const inPlay = letter.address === addressInPlay();
  const status = await (inPlay ? sendAndShow(letter) : sendQuietly(letter));
  isSending = false;
  isStuck = status === 0 || status > 500;
  if (isStuck) {
    const mine = tellTheBoard();
    const saved = mine.some(({ values }) => !values.action) ? " Your answer and its time are saved." : "";
    if (mine.length) showBanner(explain(status) + saved, send);
    timer = setTimeout(send, RETRY_AFTER);
    return;
  }
  if (status === 500) showBanner(explain(status), () => document.querySelector(".board")?.requestSubmit());
  const won = status === 200 && !letter.values.action;
  save(load().filter((other) => (won ? other.address !== letter.address : gist(other) !== gist(letter))));
  send();
}

async function sendAndShow({ address, values }) {
  let status = 0;
  page.addEventListener("htmx:beforeOnLoad", ({ detail }) => (status = detail.xhr.status), { once: true });
  await htmx.ajax("POST", address, { source: page, values }).catch(() => {});
  return status;
}

/** For a round that the player has since left. */
async function sendQuietly({ address, values }) {
  const request = { method: "POST", body: new URLSearchParams(values), signal: AbortSignal.timeout(8000) };
  const { status } = await fetch(address, request).catch(() => ({ status: 0 }));
  const outcome = { 200: "was right!", 422: "was wrong.", 400: "couldn’t be counted. Enter it again." }[status];
  if (outcome && !values.action) {
    showBanner(`Your saved answer, ${values.guess}, ${outcome}`, () => location.assign(address), "Open");
  }
  return status;
}

addEventListener("online", send);
addEventListener("load", send);
