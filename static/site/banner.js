// The strip at the top of a page, which says that something is slow, has failed, or has come to light.

const banner = document.getElementById("trouble");
const [words, button] = banner.children;
let shown = "";

export const SLOW = "This is taking a while. Still waiting…";
export const PATIENCE = 3000;

export function showBanner(text, onPress, label = "Try again") {
  if (shown !== text) words.textContent = text; // Or it is read out at every attempt.
  shown = text;
  button.textContent = label;
  button.onclick = onPress;
  button.hidden = !onPress;
  banner.hidden = false;
  dispatchEvent(new Event("resize"));
}

/** Given some text, it clears the banner only if that is what it says. */
export function clearBanner(text = shown) {
  if (text !== shown) return;
  shown = "";
  words.textContent = "";
  banner.hidden = true;
}

/** Whatever the site itself didn't send is as good as no signal. `header` reads one of the reply's. */
export function explain(status, header) {
  if (!header("Make10-Site")) return "No signal.";
  if (status !== 503) return "Something went wrong at our end.";
  return header("Retry-After") ? "We’re busy with a big search." : "We can’t reach our records.";
}
