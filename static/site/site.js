// What every page shares. Each page works without it; this only smooths the way.

import { announce, onClick } from "./page.js";

const root = document.documentElement;
root.classList.add("has-script");
root.classList.toggle("can-share", "share" in navigator);

// htmx remembers a page as HTML, which would leave out what was typed.
document.addEventListener("htmx:beforeHistorySave", () => {
  for (const input of document.querySelectorAll("input")) {
    input.defaultValue = input.value;
    input.defaultChecked = input.checked;
  }
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const news = target.querySelector("[data-announce]");
  if (news) announce(news.innerText);
  // Moving on to the verdict puts a phone's keyboard away, so that it can be seen.
  const lostFocus = document.activeElement === document.body;
  if (news?.matches(".verdict, .win") && (lostFocus || matchMedia("(pointer: coarse)").matches)) {
    news.tabIndex = -1;
    news.focus();
  }
});

// Typing the next number replaces the last one.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".plate:not([aria-invalid]), .share input")) target.select();
});

onClick("[data-flip]", (button) => {
  const box = document.getElementById(button.dataset.flip);
  const text = box.value.trim();
  box.value = /^[-−]/.test(text) ? text.slice(1) : `-${text}`;
  box.focus();
});

onClick("[data-share]", async (button) => {
  const panel = button.closest(".share");
  const link = panel.querySelector("input");
  const text = panel.querySelector("p").innerText;
  if (button.dataset.share === "send") {
    await navigator.share({ text, url: link.value }).catch(() => {}); // Cancelling is fine.
    return;
  }
  let copied = true;
  try {
    await navigator.clipboard.writeText(`${text} ${link.value}`);
  } catch {
    link.select(); // Plain HTTP has no clipboard API, but can still copy a selection.
    copied = document.execCommand("copy");
  }
  announce((button.textContent = copied ? "Copied" : "Copy the link above"));
});

onClick("[data-print]", () => print());

// Arrow keys and a presenter's clicker drive the projector.
document.addEventListener("keydown", (event) => {
  const link = [...document.querySelectorAll("[data-on]")].find((a) => a.dataset.on.split(" ").includes(event.key));
  if (!link || event.altKey || event.metaKey) return;
  event.preventDefault();
  link.click();
});

function closeMenu(event) {
  const menu = document.querySelector(".menu[open]");
  if (menu && (event.key === "Escape" || !menu.contains(event.target))) menu.open = false;
}
document.addEventListener("click", closeMenu);
document.addEventListener("keyup", closeMenu);
