// The strip at the top of a page, which says that something is slow, has failed, or has come to light.

const banner = document.getElementById("trouble");
const [words, button] = banner.children;
let onScreen = "";

export const SLOW = "This is taking a while. Still waiting…";
export const PATIENCE = 3000;

export function showBanner(text, onPress, label = "Try again") {
  if (onScreen !== text) words.textContent = text; // Or it is read out at every attempt.
  onScreen = text;
  button.textContent = label;
  button.onclick = onPress;
  button.hidden = !onPress;
  banner.hidden = false;
  dispatchEvent(new Event("resize"));
}

/** Given some text, it clears the banner only if that is what it says. */
export function clearBanner(text = onScreen) {
  if (text !== onScreen) return;
  onScreen = "";
  words.textContent = "";
  banner.hidden = true;
}

/** Whatever the site itself didn't send is as good as no signal. */
export function explain(status, isOwn, isBusy) {
  if (!isOwn) return "No signal.";
  if (status !== 503) return "Something went wrong at our end.";
  return isBusy ? "We’re busy with a big search." : "We can’t reach our records.";
}
