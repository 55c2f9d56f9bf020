// When a request fails or is slow: say which, leave the page as it is, and offer a way on.

import { PATIENCE, SLOW, clearBanner, explain, showBanner } from "./banner.js";
import { make, TERMS } from "./page.js";
import { reach } from "./reaching.js";

let timer;

/** The address of a look-up that the service worker's kept page could answer. */
function lookupIn({ elt, formData, path }) {
  return elt.matches(".number-box") && navigator.serviceWorker?.controller && `${path}?${new URLSearchParams(formData)}`;
}

const answerFromMemory = (lookup) => location.assign(`${lookup.replace(/\w+\?.*/, "offline")}#${lookup}`);

const isPoll = ({ elt }) => elt.matches("[hx-trigger]"); // It will be back by itself.

// Once the next page is on its way, a poll's redirect would cancel it, and on a slow line do so for ever.
const LEAVING_TAKES = 20000;
let leftAt = -Infinity;
const leave = () => (leftAt = performance.now());
const isLeaving = () => performance.now() - leftAt < LEAVING_TAKES;
addEventListener("submit", (event) => event.defaultPrevented || leave());
addEventListener("click", (event) => {
  const staysHere = event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!staysHere && event.target.closest("a[href]:not([target], [href^='#'])")) leave();
});
document.addEventListener("htmx:beforeRequest", (event) => isPoll(event.detail) && (document.hidden || isLeaving()) && event.preventDefault());
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (!event.detail.xhr.getResponseHeader("Make10-Site")) {
    event.preventDefault(); // A filter's page, whatever its status.
    return onFailure(event);
  }
  if (!isPoll(event.detail) || !event.detail.xhr.getResponseHeader("HX-Redirect")) return;
  if (isLeaving()) event.preventDefault();
  else leave();
});

const FROM_MEMORY_AFTER = 4000;

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  if (isPoll(requestConfig)) return;
  const { elt, formData } = requestConfig;
  if (elt.matches(".number-box")) stop(); // The page for an earlier look-up may be on its way.
  clearTimeout(timer);
  clearBanner();
  // The phone knows only the usual target and rules, and mustn't take the box away from someone typing.
  const lookup = !TERMS.some((name) => formData.get(name)) && lookupIn(requestConfig);
  const fromMemory = () => {
    const isAsSent = elt.elements.number.value === formData.get(elt.elements.number.name);
    if (isAsSent) answerFromMemory(lookup);
  };
  const timers = [setTimeout(showBanner, PATIENCE, SLOW), lookup && setTimeout(fromMemory, FROM_MEMORY_AFTER)];
  xhr.addEventListener("loadend", () => {
    timers.forEach(clearTimeout);
    clearBanner(SLOW);
  });
});

function onFailure({ detail: { elt, xhr, requestConfig } }) {
  if (isPoll(requestConfig)) return;
  const lookup = !xhr.getResponseHeader("Make10-Site") && lookupIn(requestConfig);
  if (lookup) return answerFromMemory(lookup);
  const retry = () => elt.isConnected && (requestConfig.triggeringEvent.submitter ?? elt).click();
  const seconds = xhr.getResponseHeader("Retry-After");
  showBanner(`${explain(xhr.status, xhr.getResponseHeader("Make10-Site"), seconds)} ${seconds ? "Trying again…" : "Nothing is lost."}`, retry);
  if (seconds) timer = setTimeout(retry, 1000 * seconds);
}
for (const name of ["htmx:sendError", "htmx:responseError"]) document.addEventListener(name, onFailure);

// A form that changes something is sent once, when it is tapped, and never later. If the browser thinks that
// it is offline a request finds out first, so that the page and what was typed on it can stay.
let isReached = false;
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method !== "post" || navigator.onLine || isReached) return;
  event.preventDefault();
  if (!(await reach("/robots.txt", { method: "HEAD" }))) {
    return showBanner("No signal, so nothing has changed. Try again when you have one.", () => clearBanner(), "OK");
  }
  isReached = true;
  submitter ? submitter.click() : form.submit();
  isReached = false;
});
if (location.hash === "#unsent") {
  const textContent = "The signal dropped, so that may not have gone through. It won’t be sent again by itself.";
  document.querySelector("main").prepend(make("p", { className: "notice", textContent }));
  history.replaceState(null, "", location.pathname + location.search);
}

// Only once the page has loaded, so that what it keeps never holds a page up.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
