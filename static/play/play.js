// The keypad, the clock and the value so far. The server does all of the arithmetic.

import { post } from "./outbox.js";
import { announce, make, onEachPage } from "../site/page.js";
import { readTable } from "../offline/table.js";

const CARDS = { A: "1", J: "11", Q: "12", K: "13" };

function dimUsedNumbers(board, text) {
  const pattern = "cards" in board.dataset ? /\d+|[AJQK]/g : /\d/g;
  const typed = text.normalize("NFKC").toUpperCase().replaceAll("SQRT", "").match(pattern) ?? [];
  const unmatched = typed.map((number) => CARDS[number] ?? number);
  for (const key of board.querySelectorAll("[data-number]")) {
    const place = unmatched.indexOf(key.dataset.key);
    key.classList.toggle("used", place >= 0);
    if (place >= 0) unmatched.splice(place, 1);
  }
}

let asking;
async function showValue(board, guess) {
  const output = board.querySelector("output");
  output.classList.add("stale");
  asking?.abort();
  const { signal } = (asking = new AbortController());
  await new Promise((resolve) => setTimeout(resolve, 120)); // A quick next tap cancels this one.
  try {
    const address = `${board.dataset.value}?${new URLSearchParams({ guess })}`;
    const { value } = guess ? await (await fetch(address, { signal })).json() : {};
    if (signal.aborted) return;
    output.value = value ? `= ${value}` : "";
    output.classList.remove("stale");
  } catch {
    // With no signal the value is simply left out.
  }
}

function press(board, box, key) {
  const inBox = document.activeElement === box;
  let [start, end] = inBox ? [box.selectionStart, box.selectionEnd] : Array(2).fill(box.value.length);
  const before = box.value.slice(0, start);
  const cards = "cards" in board.dataset;
  if (key === "⌫" && start === end) {
    start -= before.match(cards ? / ?\d+$|.$/u : /.$/u)?.[0].length ?? 0;
  }
  // Cards never join: 1 then 3 must not turn into a king.
  const gap = cards && /\d$/.test(before) && /\d/.test(key) ? " " : "";
  box.setRangeText(key === "⌫" ? "" : gap + key, start, end, "end");
  if (box.selectionEnd === box.value.length) box.scrollLeft = box.scrollWidth;
  box.dispatchEvent(new Event("input"));
}

function runClock(board) {
  // Date.now keeps counting while a phone sleeps, which performance.now does not.
  const started = Date.now() - board.dataset.elapsed * 100;
  const tenths = () => Math.max(0, Math.round((Date.now() - started) / 100));
  board.addEventListener("submit", (event) => {
    const action = event.submitter?.value ?? "";
    if (post({ ...Object.fromEntries(new FormData(board)), action, elapsed: tenths() })) event.preventDefault();
  });
  const face = board.querySelector(".clock");
  (function tick() {
    if (!face?.isConnected) return;
    const seconds = Math.floor(tenths() / 10);
    face.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setTimeout(tick, 250);
  })();
}

/** With no signal, hints come from the offline table. The server counts them when it can. */
async function showKeptHints({ detail: waiting }) {
  const board = document.querySelector(".board[data-table]");
  const wanted = Math.max(0, ...waiting.filter(({ action }) => action).map(({ hints_seen }) => +hints_seen + 1));
  if (!board || wanted <= board.elements.hints_seen.value) return;
  const table = await readTable(board.dataset.table).catch(() => null);
  const hints = table?.get(board.dataset.name)?.hints().slice(0, wanted);
  if (!hints) return;
  const seen = board.elements.hints_seen;
  const list = make("ol", { className: "hints", ariaLabel: "Hints" });
  list.append(...hints.map((hint) => make("li", { textContent: hint })));
  seen.value = wanted;
  document.getElementById("feedback").replaceChildren(seen, list);
  announce(hints.at(-1));
}

function setUp() {
  const board = document.querySelector(".board:not([data-ready])");
  if (!board) return;
  board.dataset.ready = "";
  const box = board.elements.guess;
  const refresh = () => {
    dimUsedNumbers(board, box.value);
    showValue(board, box.value);
  };
  box.addEventListener("input", refresh);
  box.addEventListener("pointerdown", () => (box.inputMode = "text"));
  for (const key of board.querySelectorAll(".keys button")) {
    // A key takes no focus, so the caret stays put, and the phone's own keyboard goes down.
    key.addEventListener("mousedown", (event) => event.preventDefault());
    key.addEventListener("click", () => {
      box.inputMode = "none";
      if (key.dataset.key) press(board, box, key.dataset.key);
    });
  }
  box.inputMode = "none";
  if (matchMedia("(pointer: fine)").matches) box.focus();
  runClock(board);
  refresh();
}

// On a laptop, typing anywhere goes into the box.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const types = (key.length === 1 && key !== " ") || key === "Backspace";
  if (types && !ctrlKey && !metaKey && !altKey && !target.matches("input")) {
    document.getElementById("guess")?.focus();
  }
});

document.getElementById("page").addEventListener("outbox:stuck", showKeptHints);
onEachPage(setUp);
