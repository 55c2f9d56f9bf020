// Answers with no signal. Everything is looked up in a table that the server made.

import { announce, make, onClick } from "../site/page.js";
import { readTable } from "../offline/table.js";

const form = document.querySelector(".number-box");
const box = document.getElementById("number");
const verdict = document.querySelector(".verdict");
const hintList = document.querySelector(".hints");
const hintButton = document.getElementById("hint");
const { root, target } = form.dataset;
const cards = JSON.parse(form.dataset.cards);

const puzzles = readTable(`${root}/offline.json`);

/** Four digits or four cards, plainly written. Anything else is left for the server to explain. */
function numbersIn(typed) {
  const text = typed.normalize("NFKC").replace(/\p{Cf}/gu, "").trim().replace(/\.$/, "").toUpperCase();
  if (!cards) return text.match(/^#? ?(?:[A-Z]{1,3}[ .-]*)?(\d)[ ,-]*(\d)[ ,-]*(\d)[ ,-]*(\d)$/)?.slice(1);
  const words = /^\w{4}$/.test(text) ? [...text] : text.split(/[ ,]+|-/);
  const hand = words.map((word) => cards[word] ?? (/^\d+$/.test(word) ? Number(word) : 0));
  if (hand.length === 4 && hand.every((card) => card >= 1 && card <= 13)) return hand.sort((a, b) => a - b);
}

function say(kind, heading, text) {
  verdict.className = `verdict ${kind}`;
  verdict.firstElementChild.textContent = heading;
  verdict.lastElementChild.textContent = text;
  document.title = `${heading} · Make 10`;
  announce(`${heading}. ${text}`);
}

let unseenHints = [];
function offerHints(hints) {
  unseenHints = hints;
  hintButton.hidden = !hints.length;
  hintButton.textContent = hints.length === 1 ? "Show the answer" : "Hint";
}

function showNextHint() {
  const [hint, ...rest] = unseenHints;
  hintList.append(make("li", { textContent: hint }));
  hintList.hidden = false;
  offerHints(rest);
  announce(hint);
}

async function deal(level) {
  const all = [...(await puzzles)];
  const atLevel = all.filter(([, puzzle]) => puzzle.level === level);
  const pool = atLevel.length ? atLevel : all;
  return pool[Math.floor(Math.random() * pool.length)][0];
}

/** Answer whatever the address asks. */
async function show() {
  const query = new URLSearchParams(location.search.replace(/[./]+$/, ""));
  const path = location.pathname.slice(root.length).replace(/[./,;:!)]+$/, "");
  const [isPuzzle, page = "solve", named] = path.match(/^(?:\/(solve|play))?(?:\/([\dA-Z][\w-]*))?$/) ?? [];
  const typed = named ?? query.get(box.name) ?? (page === "play" ? null : "");
  hintList.replaceChildren();
  hintList.hidden = true;
  offerHints([]);
  if (path === "" || path === "/offline") return;
  if (query.get("beat")) return say("", "This challenge needs a signal", "Its clock hasn’t started.");
  if (!isPuzzle) return say("", "This page needs a signal", "Until then, try a number here.");
  box.value = typed ?? "";
  if (query.get("with") || query.get("without") || (query.get("target") || target) !== target) {
    return say("", "This link needs a signal", "It sets a target or rules, and only plain links work here.");
  }
  const numbers = numbersIn(typed ?? (await deal(query.get("level")?.toLowerCase())));
  if (!numbers) {
    const example = cards ? "four cards from 1 to 13, like 3 3 8 8" : "the four digits, like 6140";
    return say("", "That one needs a signal", `With no signal, type just ${example}.`);
  }
  const name = numbers.join(cards ? "-" : "");
  box.value = numbers.join(cards ? " " : "");
  history.replaceState(null, "", `${root}/${page}/${name}`);
  const puzzle = (await puzzles).get(name);
  if (!puzzle) return say("no", "No, it’s impossible", `${box.value} can’t make ${target}. We tried everything.`);
  const hints = puzzle.hints();
  const level = `${box.value} makes ${target}, and its level is ${puzzle.level}.`;
  say("yes", "Yes, it’s possible", page === "solve" ? `${level} ${hints.at(-1)}` : level);
  if (page === "play") offerHints(hints);
}

function go(address) {
  history.pushState(null, "", address);
  show();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  box.blur(); // Puts a phone's keyboard away.
  go(`${action}?${new URLSearchParams(new FormData(form))}`);
});
document.getElementById("deals").addEventListener("click", (event) => {
  if (!event.target.href) return;
  event.preventDefault();
  go(event.target.href);
  scrollTo(0, 0);
});
onClick("#hint", showNextHint);
onClick("#reload", () => (location.pathname.endsWith("/offline") ? location.assign(`${root}/`) : location.reload()));
addEventListener("popstate", show);

// A page whose request failed sends that request's address after a #.
if (location.hash.startsWith(`#${root}/`) && !location.hash.startsWith("#//")) {
  history.replaceState(null, "", location.hash.slice(1));
}
show();
