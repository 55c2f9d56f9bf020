// The kept page, which stands in for any that doesn't come. It answers whatever its address asks
// from a table that the server made, and plays on the usual board.

import { start } from "../play/game.js";
import { recallPlan } from "../play/memory.js";
import { raised } from "../play/wording.js";
import { clearBanner, SLOW, showBanner } from "../site/banner.js";
import { announce, isTyping, make, TERMS } from "../site/page.js";
import { reach } from "../site/reaching.js";
import { addressNow, replaceAddress } from "../site/site.js";
import { about, dayPlan, deal, hintsOf, practicePlan, table } from "./plans.js";
import { isUsual, readName, rulesIn } from "./reading.js";
import { showSummary } from "./summary.js";
import { numbersOf } from "./table.js";

const lookup = document.getElementById("lookup");
const { root, usualRules } = about;
const { terms } = about.plans.practice;
const [form, verdict] = [lookup.querySelector("form"), lookup.querySelector(".verdict")];
const box = document.getElementById("number");

let hasAnswered = false;
let isTouched = false;
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => {
    isTouched = true;
  });
}

function say(kind, heading, text, link) {
  verdict.className = `verdict ${kind}`;
  verdict.replaceChildren(make("h1", { textContent: heading }), make("p", { textContent: text }));
  if (link) verdict.append(make("a", { className: "button", textContent: link[0], href: link[1] }));
  lookup.hidden = false;
  document.title = `${heading} · Make 10`;
  announce(`${heading}. ${text}`);
}

function showBoard(plan) {
  hasAnswered = true;
  document.body.classList.add("playing");
  document.title = `Make ${plan.terms.goal} · Make 10`;
  start(plan);
}

/** The form shows the target and rules in the address, as the real page would. */
function fillIn(query, typed) {
  box.value = typed ?? "";
  for (const field of form.querySelectorAll("#target, #digits")) field.value = query.get(field.name) ?? "";
  for (const tick of form.querySelectorAll("[type=checkbox]"))
    tick.checked = rulesIn(query, tick.name).includes(tick.value);
}

async function answer(page, typed, query) {
  const level = about.levels.find((each) => each === query.get("level")?.toLowerCase());
  const asked = typed ?? (await deal(level, query.get("besides")));
  const { name, problem } = readName(asked, terms, box.dataset.example);
  if (problem) {
    say("no", "Check what you typed", problem);
    box.setAttribute("aria-invalid", true);
    return box.focus();
  }
  const highest = Math.max(9, ...Object.values(terms.letters));
  if (name.includes("-") && !numbersOf(name).every((card) => card >= 1 && card <= highest)) {
    return say("", "That one needs a signal", `This phone knows only hands of cards, from 1 to ${highest}.`);
  }
  const puzzle = (await table).get(name);
  const spelt = name.replaceAll("-", " ");
  box.value = spelt;
  replaceAddress(`${root}/${page}/${name}${query.has("rematch") ? "?rematch=1" : ""}`);
  if (!puzzle)
    return say(
      "no",
      `${spelt} is impossible`,
      `${spelt} can’t make ${terms.target} ${usualRules}. We tried everything.`,
    );
  if (page === "play") return showBoard(await practicePlan(name, typed === null, level, query.has("rematch")));
  const solution = `${raised(hintsOf(name, puzzle).at(-1).split(" ").at(-1))} = ${terms.target}`;
  say("yes", "Yes, it’s possible", `${spelt} makes ${terms.target} ${usualRules}. The other ways need a signal.`);
  verdict.firstChild.after(
    make("p", { className: "sum simplest fitted length-16", translate: false, textContent: solution }),
  );
}

async function show() {
  const query = new URLSearchParams(location.search.replace(/[./]+$/, ""));
  const path = location.pathname.slice(root.length).replace(/[./,;:!)]+$/, "");
  const last = recallPlan();
  const at = last?.puzzles.findIndex(({ address }) => address === addressNow());
  if (at >= 0) return showBoard({ ...last, at });

  const day = !query.get("beat") && (await dayPlan(path));
  if (day) {
    replaceAddress(day.puzzles[day.at]?.address ?? day.summary);
    return day.puzzles[day.at] ? showBoard(day) : showSummary(day);
  }
  if (last?.isSet && [last.summary, `${last.summary}/play`].includes(addressNow())) return showSummary(last);

  const [isPuzzle, page = "solve", named] = path.match(/^(?:\/(solve|play))?(?:\/([\dA-Z][\w-]*))?$/) ?? [];
  const isHome = ["", "/offline"].includes(path);
  const typed = named ?? query.get(box.name) ?? (page === "play" ? null : "");
  fillIn(query, typed);
  if (last?.isSet && !last.ends) {
    const link = document.getElementById("last-set");
    Object.assign(link, { textContent: `Back to ${last.name}`, href: last.summary, hidden: false });
  }
  if (!isHome && (!isPuzzle || query.get("beat") || (query.get("trick") && !named)))
    return say("", "This page hasn’t come", "Until it does, try a number here.");
  if (about.otherLengths.includes(named?.match(/^\d+$/)?.[0].length)) {
    return say("", "That one needs a signal", "This phone knows only numbers with four digits.");
  }
  if (!isUsual(query, terms, about.bans)) {
    for (const name of TERMS) query.delete(name);
    const offer = ["Use the usual rules", `${location.pathname}?${query}`.replace(/\?$/, "")];
    return say(
      "",
      "Your target and rules need a signal",
      `This phone knows only how to make ${terms.target} ${usualRules}.`,
      offer,
    );
  }
  if (isHome) return say("", `Can it make ${terms.target}?`, "Type yours, or have one dealt.");
  await answer(page, typed, query);
}

const FROM_MEMORY = "No signal. Playing from memory.";
const reload = () => (location.pathname.endsWith("/offline") ? location.assign(`${root}/`) : location.reload());

/** Slow is not offline: the service worker goes on waiting, and the real page shows when it comes. */
function awaitTheRealPage(address) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = async ({ data }) => {
    if (data === "slow") showBanner(SLOW);
    if (data === "failed") keepTrying();
    if (data === "ready") location.replace(address.split("#")[0]);
    if (data !== "came") return;
    await drawn;
    // A round that was dealt or begun here goes on, and so does typing.
    const isInUse = hasAnswered ? isTouched || location.href !== address : isTyping();
    if (isInUse) clearBanner(SLOW);
    else port1.postMessage("show");
  };
  navigator.serviceWorker?.controller?.postMessage(address, [port2]);
}

const TRY_AGAIN_AFTER = 3000;

function mayReload() {
  const { port1, port2 } = new MessageChannel();
  navigator.serviceWorker.controller.postMessage("may reload", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** A signal comes back unannounced. Then the real page takes over, unless this one has answered or is in use. */
async function tryTheRealPage() {
  await drawn;
  if (document.hidden || hasAnswered || isTyping() || !navigator.serviceWorker?.controller) return;
  const response = await reach(location.href, { method: "HEAD" });
  if (response && !isTyping() && (await mayReload())) reload();
}

let trying;
function keepTrying() {
  clearInterval(trying);
  trying = setInterval(tryTheRealPage, TRY_AGAIN_AFTER);
  showBanner(FROM_MEMORY, reload);
}
for (const name of ["online", "outbox:sent"]) {
  addEventListener(name, () => {
    clearBanner(FROM_MEMORY);
    tryTheRealPage();
  });
}
// A page whose look-up is slow sends that look-up's address after a #.
if (location.hash.startsWith(`#${root}/`) && !/^#\/[/\\]/.test(location.hash)) {
  replaceAddress(location.hash.slice(1));
  keepTrying();
} else if (!location.pathname.endsWith("/offline")) {
  awaitTheRealPage(location.href);
}
const drawn = show();
