// Share is one tap where there is a share sheet. Elsewhere, or if that is refused, a panel opens.

import { announce, make, onClick } from "./page.js";

const partsOf = (panel) => ({ text: panel.querySelector("p").textContent.trim(), url: panel.querySelector("input").value });

onClick(".share:not([open]) > summary", (summary, event) => {
  if (!navigator.share) return;
  event.preventDefault();
  navigator.share(partsOf(summary.parentElement)).catch((error) => {
    summary.parentElement.open = error.name !== "AbortError"; // That one is the player cancelling.
  });
});

onClick("[data-copy]", async (button) => {
  const { text, url } = partsOf(button.closest(".share"));
  let copied = true;
  try {
    await navigator.clipboard.writeText(`${text} ${url}`);
  } catch {
    // Plain HTTP has no clipboard API, but can still copy a selection.
    const box = make("textarea", { className: "unseen", readOnly: true, value: `${text} ${url}` });
    button.after(box);
    box.select();
    copied = document.execCommand("copy");
    box.remove();
    button.focus();
  }
  announce((button.textContent = copied ? "Copied" : "Copy the link above"));
});
