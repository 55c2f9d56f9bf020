// What every page shares. Each page works without it; this only smooths the way.

import { absorbSecondTap, announce, load, onClick } from "./page.js";

document.documentElement.classList.add("has-script");

// The address is the truth. A page that Back or Forward kept may be out of date, so load it afresh.
export const addressNow = () => location.pathname + location.search;
let shown = addressNow();
export function replaceAddress(address) {
  history.replaceState(null, "", address);
  shown = addressNow();
}
document.addEventListener("htmx:afterSwap", () => (shown = addressNow()));
addEventListener("popstate", () => addressNow() !== shown && location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const news = target.querySelector("[data-announce]");
  if (news) announce(news.innerText);
  // Moving on to the verdict puts a phone's keyboard away, so that it can be seen.
  const lostFocus = document.activeElement === document.body;
  if (news?.matches(".verdict") && (lostFocus || matchMedia("(pointer: coarse)").matches)) {
    news.tabIndex = -1;
    news.focus();
  }
});

onClick("a, [type=submit], .switch", (element, event) => element.matches(".key, #undo, #next") || absorbSecondTap(event));
absorbSecondTap(...(load("tap") ?? [{}]));

// Typing the next number replaces the last one. A browser would place its caret after that was
// selected, so the first tap on the box is taken over. Later taps place the caret as usual.
const SELF_SELECTING = "input.plate:not([aria-invalid]), .to-copy";
const inUse = new WeakSet();
const selectAll = (box) => box.setSelectionRange(0, box.value.length);
document.addEventListener("focusin", ({ target }) => target.matches(SELF_SELECTING) && selectAll(target));
document.addEventListener("focusout", ({ target }) => inUse.delete(target));
document.addEventListener("input", ({ target }) => inUse.add(target));
document.addEventListener("mousedown", (event) => {
  const box = event.target;
  if (!box.matches(SELF_SELECTING) || !box.value || inUse.has(box)) return;
  event.preventDefault();
  box.focus();
  selectAll(box);
  inUse.add(box);
});

onClick("[data-flip]", (button) => {
  const box = document.getElementById(button.dataset.flip);
  const text = box.value.trim();
  box.value = /^[-−]/.test(text) ? text.slice(1) : `-${text}`;
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

// A target and rules go along to the next page as soon as they are chosen.
function carryTerms() {
  const chosen = new FormData(document.querySelector(".number-box"));
  for (const link of document.querySelectorAll("a[data-terms], [data-terms] a")) {
    const address = new URL(link.href);
    for (const name of ["target", "with", "without"]) {
      const value = chosen.getAll(name).join(",").trim();
      address.searchParams.delete(name);
      if (value) address.searchParams.set(name, value);
    }
    link.href = address.href.replaceAll("%2C", ",");
  }
}
document.addEventListener("input", ({ target }) => target.closest(".number-box details") && carryTerms());

document.addEventListener("input", ({ target }) => {
  if (target.matches(".plate")) target.classList.toggle("long", target.value.length > target.dataset.example.length + 1);
});

// A hand's address has its cards sorted. So put them back as typed when their order starts to matter.
let asked = {};
document.addEventListener("htmx:beforeSend", () => (asked = { typed: document.getElementById("number")?.value }));
document.addEventListener("htmx:afterSwap", () => (asked.shown ??= document.getElementById("number")?.value));
onClick("[name=without][value=reorder]:checked", () => {
  const box = document.getElementById("number");
  if (asked.typed && box?.value === asked.shown) box.value = asked.typed;
});

onClick("[data-print]", () => print());

// Arrow keys and a presenter's clicker drive the projector.
document.addEventListener("keydown", (event) => {
  const link = [...document.querySelectorAll("[data-on]")].find((a) => a.dataset.on.split(" ").includes(event.key));
  if (!link || event.altKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  link.click();
});

function closeMenu(event) {
  const menu = document.querySelector(".menu[open]");
  if (menu && (event.key === "Escape" || !menu.contains(event.target))) menu.open = false;
}
document.addEventListener("click", closeMenu);
document.addEventListener("keyup", closeMenu);
