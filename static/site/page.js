// Small helpers for the other scripts.

/** The fields that terms travel in. */
export const TERMS = ["target", "digits", "with", "without"];

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Handle clicks on anything that matches, including what htmx swaps in later. */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  });
}

let isSaying = false;
/** Say something to a screen reader. What one tap has to say is all said, in order. */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (!isSaying) announcer.replaceChildren();
  announcer.append(make("p", { textContent: text }));
  isSaying = true;
  queueMicrotask(() => (isSaying = false));
}

/** How this page was reached: "navigate", "reload" or "back_forward". */
export const arrival = () => performance.getEntriesByType("navigation")[0]?.type;

/** Which player this device is, as far as scripts may know. */
export const token = () => cookie("make10_token");
export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
/** Two first pages can each bring a token. Both are this player's, and each has a cookie of its own. */
export const isAnothers = (stored) => Boolean(stored?.token && token() && !document.cookie.includes(`=${stored.token}`));

/** A browser may refuse storage, or be full. Then `work` gives undefined. */
export function withStorage(work, area = "localStorage") {
  try {
    return work(window[area]);
  } catch {
    return undefined;
  }
}
export const withSession = (work) => withStorage(work, "sessionStorage");
export const load = (name) => withStorage((storage) => JSON.parse(storage.getItem(name)));
export const save = (name, value) => withStorage((storage) => storage.setItem(name, JSON.stringify(value)) ?? true);

const DOUBLE_TAP = 450;

/** Cover the spot that was tapped for a moment, so that a double tap does one thing. */
export function absorbSecondTap({ clientX, clientY, detail }, at = Date.now()) {
  const left = at + DOUBLE_TAP - Date.now();
  if (!detail || left <= 0 || left > DOUBLE_TAP) return; // A key press has no `detail`.
  const cover = document.body.appendChild(make("div", { className: "tap-cover" }));
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  cover.onmousedown = (event) => event.preventDefault(); // The focus stays where it is.
  setTimeout(() => cover.remove(), left);
  save("tap", [{ clientX, clientY, detail }, at]); // The second may land on the next page.
}

/** Whether a reload would cost the player something that they have typed. */
export const isTyping = () => [...document.querySelectorAll("#number")].some((box) => box === document.activeElement && box.value);
