// Sharing is one tap where there is a share sheet. Elsewhere, or if that is refused, a link is copied.

import { announce, make, onClick } from "./page.js";

/** Gives whether the share sheet dealt with it. The player cancelling counts. */
async function sendBySheet({ dataset }) {
  try {
    await navigator.share({ text: dataset.text, url: dataset.send });
    return true;
  } catch (error) {
    return error.name === "AbortError";
  }
}

async function copy(button) {
  const value = `${button.dataset.text} ${button.dataset.send}`;
  try {
    await navigator.clipboard.writeText(value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, but can still copy a selection.
    const box = make("textarea", { className: "unseen", readOnly: true, value });
    button.after(box);
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    button.focus();
    return isCopied;
  }
}

onClick(".share:not([open]) > summary", async (summary, event) => {
  if (!navigator.share) return;
  const buttons = summary.parentElement.querySelectorAll("[data-send]");
  if (buttons.length > 1) {
    for (const button of buttons) button.textContent = "Send";
    return;
  }
  event.preventDefault();
  buttons[0].dataset.isRefused = true;
  summary.parentElement.open = !(await sendBySheet(buttons[0]));
});

onClick("[data-send]", async (button) => {
  if (navigator.share && !button.dataset.isRefused && (await sendBySheet(button))) return;
  const said = (await copy(button)) ? "Copied" : "Not copied";
  (button.firstElementChild ?? button).textContent = said;
  announce(said);
});

onClick(".to-copy", (box) => box.setSelectionRange(0, box.value.length));
