// On any page but a board: waiting moves come first.
//
// A page from the server is behind while any move waits, or if one has been stored since it was made. Its results
// are then held back, and it is drawn afresh as soon as it can be. If that takes long it shows as it is, and says so.

import { cookie } from "../site/page.js";
import { confirm } from "./memory.js";
import { readStorage, waiting } from "./outbox.js";
import { redraw } from "./redrawing.js";

const HOLD_FOR = 4000;
const RETRY_AFTER = 3000;

const page = () => document.querySelector("main[data-moved]");
const isOutOfDate = () => page().dataset.moved !== cookie("make10_moved");
let holding;
let isRedrawing = false;

function rememberRounds() {
  for (const { dataset } of document.querySelectorAll("[data-confirmed]")) {
    for (const [key, round] of Object.entries(JSON.parse(dataset.confirmed))) confirm(key, round);
  }
}

function countInWords(moves) {
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const wins = moves.filter((move) => move.isWin).length;
  const isMixed = wins > 0 && wins < moves.length;
  const subject = counted(moves.length, wins === moves.length ? "win" : "move");
  const including = isMixed ? `, including ${counted(wins, "win")}` : "";
  return `${subject} ${moves.length === 1 ? "is" : "are"} waiting to be sent${including}.`;
}

function sayWhatWaits(main, moves) {
  const count = moves.length ? countInWords(moves) : "";
  main.classList.toggle("has-waiting", moves.length > 0);
  for (const slot of main.querySelectorAll("[data-waiting]")) slot.textContent = count;
  for (const field of main.querySelectorAll("[name=waiting]")) field.value = moves.length || "";
  const behind = count
    ? `${count} This page is behind until then.`
    : "This page is out of date. We’re fetching it again.";
  const notice = main.querySelector("#waiting");
  const words = main.dataset.behind === "shown" ? behind : "Sending your moves…";
  if (notice.textContent !== words) notice.textContent = words;
}

function stopHolding() {
  if (page()?.dataset.behind) page().dataset.behind = "shown";
  check();
}

function check() {
  const main = page();
  if (!main) return;
  const moves = waiting();
  if (moves.length || isOutOfDate()) {
    main.dataset.behind ??= "held";
    holding ??= setTimeout(stopHolding, HOLD_FOR);
    if (!moves.length && !document.hidden) drawAfresh();
  } else {
    delete main.dataset.behind;
    clearTimeout(holding);
    holding = null;
  }
  sayWhatWaits(main, moves);
}

async function drawAfresh() {
  if (isRedrawing) return;
  isRedrawing = true;
  if (await redraw()) rememberRounds();
  else await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  isRedrawing = false;
  check();
}

addEventListener("outbox:changed", check);
addEventListener("outbox:later", stopHolding);
document.addEventListener("htmx:afterSwap", check);
document.addEventListener("visibilitychange", () => {
  readStorage(); // A tab that was asleep has missed what the others did.
  check();
});
rememberRounds();
check();
