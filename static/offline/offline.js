// The kept page, which stands in for any that doesn't come. It answers whatever its address asks
// from a table that the server made, and plays on the usual board.

import { now, recallAll } from "../play/memory.js";
import { play } from "../play/round.js";
import { withMemory } from "../play/state.js";
import { nextPlace } from "../play/train.js";
import { raised } from "../play/wording.js";
import { SLOW, clearBanner, showBanner } from "../site/connection.js";
import { announce, isTyping, make } from "../site/page.js";
import { addressNow, replaceAddress } from "../site/site.js";
import { dayIn, showSummary } from "./days.js";
import { isUsual, nameIn, rulesIn } from "./reading.js";
import { codeOf, numbersOf, readTable } from "./table.js";

const lookup = document.getElementById("lookup");
const { terms, root, game, usualRules, codes, neverDealt } = JSON.parse(lookup.dataset.game);
const [form, verdict] = [lookup.querySelector("form"), lookup.querySelector(".verdict")];
const box = document.getElementById("number");
const puzzles = readTable(`${root}/offline.json`);

let hasAnswered = false;
let isTouched = false;
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (isTouched = true));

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
  document.querySelector("aside").hidden = false;
  document.title = `Make ${plan.terms.goal} · Make 10`;
  play(plan);
}

const keyOf = (name) => `practice ${game} ${name}`;

function practice(name, { level, hints }, dealt) {
  return {
    ...{ key: keyOf(name), name, numbers: numbersOf(name), level, hints: hints(), taken: 0, ways: [] },
    ...{ isPractice: true, isAsked: !dealt, dealt },
    address: `${root}/play/${name}`,
    solutions: `${root}/solve/${name}`,
    share: `${root}/challenge/${codeOf(name, codes)}`,
    next: `${root}/play?level=${level}`,
  };
}

async function showDay({ day, names, at }) {
  const [table, summary] = [await puzzles, `${root}/day/${day}`];
  const rounds = names.map((name, place) => {
    const address = `${summary}/${place + 1}`;
    const key = `day/${day} ${game} ${name}`;
    return { ...practice(name, table.get(name), true), isPractice: false, key, address, share: address, next: summary };
  });
  replaceAddress(rounds[at]?.address ?? summary);
  if (rounds[at]) showBoard({ terms, summary, at, rounds });
  else showSummary(day, { terms, summary, rounds: rounds.map((round) => withMemory(round)) });
}

async function deal(level) {
  const { rounds } = recallAll();
  const unplayed = [...(await puzzles)].filter(([name]) => !rounds[keyOf(name)] && !neverDealt.includes(name));
  const atLevel = unplayed.filter(([, puzzle]) => puzzle.level === level);
  const pool = atLevel.length ? atLevel : unplayed;
  return pool[Math.floor(Math.random() * pool.length)][0];
}

/** The form shows the target and rules in the address, as the real page would. */
function fillIn(query, typed) {
  box.value = typed ?? "";
  form.elements.target.value = query.get("target") ?? "";
  for (const tick of form.querySelectorAll("[type=checkbox]")) tick.checked = rulesIn(query, tick.name).includes(tick.value);
}

async function answer(page, typed, query) {
  const name = nameIn(typed ?? (await deal(query.get("level")?.toLowerCase())), terms);
  if (!name) return say("", "That one needs a signal", `With no signal, type it plainly, like ${box.dataset.example}.`);
  const puzzle = (await puzzles).get(name);
  const spelt = (box.value = name.replaceAll("-", " "));
  replaceAddress(`${root}/${page}/${name}`);
  if (!puzzle) return say("no", "No, it’s impossible", `${spelt} can’t make ${terms.target} ${usualRules}. We tried everything.`);
  if (page === "play") return showBoard({ terms, at: 0, rounds: [practice(name, puzzle, typed === null)] });
  const words = `${spelt} makes ${terms.target} ${usualRules}. ${raised(puzzle.hints().at(-1))}. The other ways need a signal.`;
  say("yes", "Yes, it’s possible", words);
}

async function show() {
  const query = new URLSearchParams(location.search.replace(/[./]+$/, ""));
  const path = location.pathname.slice(root.length).replace(/[./,;:!)]+$/, "");
  const { plan } = recallAll();
  const at = plan?.rounds.findIndex(({ address }) => address === addressNow());
  if (at >= 0) return showBoard({ ...plan, at });

  const day = !query.get("beat") && (await dayIn(path, root));
  if (day) return showDay(day);
  const isItsSummary = [plan?.summary, `${plan?.summary}/play`].includes(addressNow());
  const unplayed = isItsSummary && !(now() > (plan.raceEnds || Infinity)) && plan.rounds[nextPlace(plan.rounds.map((round) => withMemory(round)))];
  if (unplayed) return say("", "Your set isn’t over", "Its summary needs a signal.", ["Keep going", unplayed.address]);

  const [isPuzzle, page = "solve", named] = path.match(/^(?:\/(solve|play))?(?:\/([\dA-Z][\w-]*))?$/) ?? [];
  const isHome = ["", "/offline"].includes(path);
  const typed = named ?? query.get(box.name) ?? (page === "play" ? null : "");
  fillIn(query, typed);
  if (!isHome && (!isPuzzle || query.get("beat") || (query.get("trick") && !named))) return say("", "This page hasn’t come", "Until it does, try a number here.");
  if (!isUsual(query, terms)) {
    for (const name of ["target", "with", "without"]) query.delete(name);
    const offer = ["Use the usual rules", `${location.pathname}?${query}`.replace(/\?$/, "")];
    return say("", "Your target and rules need a signal", `This phone knows only how to make ${terms.target} ${usualRules}.`, offer);
  }
  if (isHome) return say("", `Can it make ${terms.target}?`, "Type yours, or have one dealt.");
  await answer(page, typed, query);
}

const reload = () => (location.pathname.endsWith("/offline") ? location.assign(`${root}/`) : location.reload());

/** Slow is not offline: the service worker goes on waiting, and the real page shows when it comes. */
function awaitTheRealPage(address) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = async ({ data }) => {
    if (data === "slow") showBanner(SLOW);
    if (data === "failed") showBanner("No signal. Playing from memory.", reload);
    if (data === "ready") location.replace(address.split("#")[0]);
    if (data !== "came") return;
    await shown;
    // A round that was dealt or begun here goes on, and so does typing.
    const isInUse = hasAnswered ? isTouched || location.href !== address : isTyping();
    if (isInUse) clearBanner();
    else port1.postMessage("show");
  };
  navigator.serviceWorker?.controller?.postMessage(address, [port2]);
}

// A reload would cancel a link that is already on its way.
let isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));
for (const name of ["online", "outbox:sent"]) {
  addEventListener(name, () => (hasAnswered || isLeaving || isTyping() ? name === "online" && clearBanner() : reload()));
}
// A page whose look-up is slow sends that look-up's address after a #.
if (location.hash.startsWith(`#${root}/`) && !/^#\/[/\\]/.test(location.hash)) {
  replaceAddress(location.hash.slice(1));
  showBanner("Playing from memory.", reload);
} else if (!location.pathname.endsWith("/offline")) {
  awaitTheRealPage(location.href);
}
const shown = show();
