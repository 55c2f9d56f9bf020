// What every page shares. Each page works without it; this only smooths the way.

import { absorbSecondTap, announce, arrival, load, onClick, withSession } from "./page.js";

document.documentElement.classList.add("has-script");

// The address is the truth. A page that Back or Forward kept may be out of date, so load it afresh.
export const addressNow = () => location.pathname + location.search;
let shown = addressNow();
/** After Back or Forward this stays as it was, until the next page comes. */
export const addressShown = () => shown;
export function replaceAddress(address) {
  history.replaceState(null, "", address);
  shown = addressNow();
}
document.addEventListener("htmx:afterSwap", () => (shown = addressNow()));
function reload() {
  withSession((storage) => storage.setItem("reloading 1", addressNow()));
  location.reload();
}
addEventListener("popstate", () => addressNow() !== shown && reload());
// A second Back may have come before this script did, and left the first one's page at the second's address.
withSession((storage) => {
  const loaded = storage.getItem("reloading 1");
  storage.removeItem("reloading 1");
  if (loaded && arrival() === "reload") shown = loaded;
});
if (addressNow() !== shown) reload();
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

onClick("a, [type=submit], .switch, .popup > summary, [data-close]", (element, event) => element.matches(".key, #undo, #next") || absorbSecondTap(event));
absorbSecondTap(...(load("tap") ?? [{}]));

// A key that is held down does one thing.
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

onClick("[data-flip]", (button) => {
  const box = document.getElementById(button.dataset.flip);
  const text = box.value.trim();
  box.value = /^[-−]/.test(text) ? text.slice(1) : `-${text}`;
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

// It is fetched soon after its page, in case a tunnel comes before the tap.
const watching = () => import("../coach/watch.js");
const fetchWatching = () => setTimeout(() => document.querySelector(".watch") && watching().catch(() => {}), 1500);
addEventListener("load", fetchWatching);
document.addEventListener("htmx:afterSettle", fetchWatching);
onClick(".watch:not([open]) > summary", async ({ parentElement }) => (await watching()).watch(parentElement));

onClick("[data-print]", () => print());

// Arrow keys and a presenter's clicker drive the projector.
document.addEventListener("keydown", (event) => {
  const link = [...document.querySelectorAll("[data-on]")].find((a) => a.dataset.on.split(" ").includes(event.key));
  if (!link || event.altKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  link.click();
});
