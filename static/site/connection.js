// When a request fails or hangs: say so, leave the page as it is, and offer to try again.

const banner = document.getElementById("trouble");
const words = document.getElementById("trouble-words");
const button = banner.querySelector("button");

export function showBanner(text, onPress, label = "Try again") {
  if (words.textContent !== text) words.textContent = text; // Or it is read out at every attempt.
  button.textContent = label;
  button.onclick = onPress;
  banner.hidden = false;
}

let timer;
function clearBanner() {
  clearTimeout(timer);
  banner.hidden = true;
  words.textContent = "";
}

export function explain(status) {
  if (status === 503) return "We’re busy with a big search.";
  return status === 500 ? "Something went wrong at our end." : "No signal.";
}

/** The page that the service worker keeps can answer a number under the usual target and rules. */
function offlineAddress({ elt, formData, path }) {
  const isUsual = [...formData].every(([name, value]) => name.startsWith("number") || !value);
  if (!(elt.matches(".number-box") && isUsual && navigator.serviceWorker?.controller)) return null;
  return `${path.replace(/\w+$/, "offline")}#${path}?${new URLSearchParams(formData)}`;
}

function onFailure({ detail: { elt, xhr, requestConfig } }) {
  if (elt.id === "page") return; // The outbox looks after its own.
  const offline = ![500, 503].includes(xhr.status) && offlineAddress(requestConfig);
  if (offline) return location.assign(offline);
  const { submitter } = requestConfig.triggeringEvent;
  const retry = () => {
    clearBanner();
    if (elt.isConnected) (submitter ?? elt).click();
  };
  const seconds = xhr.getResponseHeader("Retry-After");
  showBanner(`${explain(xhr.status)} ${seconds ? "Trying again…" : "Nothing is lost."}`, retry);
  if (seconds) timer = setTimeout(retry, 1000 * seconds);
}

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, onFailure);
}
for (const name of ["htmx:afterSwap", "htmx:historyRestore"]) {
  document.addEventListener(name, clearBanner);
}

// Only once the page has loaded, so that the offline table never holds it up.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
