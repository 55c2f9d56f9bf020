// When a request fails or is slow: say which, leave the page as it is, and offer a way on.

import { load } from "./page.js";

const banner = document.getElementById("trouble");
const [words, button] = banner.children;

export const SLOW = "This is taking a while. Still waiting…";
export const PATIENCE = 3000;

export function showBanner(text, onPress, label = "Try again") {
  if (words.textContent !== text) words.textContent = text; // Or it is read out at every attempt.
  Object.assign(button, { textContent: label, onclick: onPress, hidden: !onPress });
  banner.hidden = false;
  dispatchEvent(new Event("resize"));
}

let timer;
export function clearBanner() {
  clearTimeout(timer);
  banner.hidden = true;
  words.textContent = "";
}

export function explain(status) {
  if (status === 503) return "We’re busy with a big search.";
  return status === 500 ? "Something went wrong at our end." : "No signal.";
}

/** The address of a look-up that the service worker's kept page could answer. */
function lookupIn({ elt, formData, path }) {
  return elt.matches(".number-box") && navigator.serviceWorker?.controller && `${path}?${new URLSearchParams(formData)}`;
}

const isPoll = ({ elt }) => elt.matches("[hx-trigger]"); // It will be back by itself.

document.addEventListener("htmx:beforeRequest", (event) => isPoll(event.detail) && document.hidden && event.preventDefault());

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  if (isPoll(requestConfig)) return;
  clearBanner();
  const lookup = lookupIn(requestConfig);
  const fromMemory = lookup && (() => location.assign(`${lookup.replace(/\w+\?.*/, "offline")}#${lookup}`));
  const slow = setTimeout(showBanner, PATIENCE, SLOW, fromMemory || null, "Answer from memory");
  xhr.addEventListener("loadend", () => {
    clearTimeout(slow);
    if (words.textContent === SLOW) clearBanner();
  });
});

function onFailure({ detail: { elt, xhr, requestConfig } }) {
  if (isPoll(requestConfig)) return;
  const lookup = ![500, 503].includes(xhr.status) && lookupIn(requestConfig);
  if (lookup) return location.assign(lookup);
  const retry = () => elt.isConnected && (requestConfig.triggeringEvent.submitter ?? elt).click();
  const seconds = xhr.getResponseHeader("Retry-After");
  showBanner(`${explain(xhr.status)} ${seconds ? "Trying again…" : "Nothing is lost."}`, retry);
  if (seconds) timer = setTimeout(retry, 1000 * seconds);
}
for (const name of ["htmx:sendError", "htmx:responseError"]) document.addEventListener(name, onFailure);

// Any page sends what a round has left waiting.
if (["memory", "outbox", "news"].some(load)) import("../play/outbox.js");

// Only once the page has loaded, so that what it keeps never holds a page up.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
