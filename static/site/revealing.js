// Whatever a tap brings up is in view, and has the focus if it needs an answer.

import { onClick } from "./page.js";

const ERRORS = "form .error:not(.message), [role=alert].error";

function revealError() {
  const error = document.querySelector(ERRORS);
  if (!error) return;
  for (let fold = error.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const names = error.dataset.about?.trim().split(" ") ?? [];
  const fields = [...(error.closest("form")?.elements ?? [])].filter((field) => names.includes(field.name));
  const field = fields.find((each) => each.type === "radio") ?? fields.find((each) => each.checked) ?? fields[0];
  error.tabIndex = -1;
  (field ?? error).focus({ preventScroll: true });
  for (const part of [field, error]) part?.scrollIntoView({ block: "nearest" });
}
revealError();
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches("#page")) setTimeout(revealError);
});

// An error is about what was there before.
document.addEventListener("input", ({ target }) => {
  for (const error of target.form?.querySelectorAll("[data-about]") ?? []) {
    if (!error.dataset.about.split(" ").includes(target.name)) continue;
    target.form.querySelector(`[aria-describedby="${error.id}"]`)?.removeAttribute("aria-invalid");
    error.remove();
  }
});

// A click comes before its fold has opened.
onClick("details:not([open]) > summary", ({ parentElement: fold }) => {
  setTimeout(() => {
    if (!fold.open) return;
    if (fold.matches(".popup")) fold.querySelector(".card").focus();
    else fold.scrollIntoView({ block: fold.offsetHeight > 0.8 * innerHeight ? "start" : "nearest" });
  });
});

function close(popup) {
  const hadFocus = popup.contains(document.activeElement);
  popup.open = false;
  if (hadFocus) popup.firstElementChild.focus({ preventScroll: true });
}
onClick("[data-close]", (button) => close(button.closest(".popup")));
document.addEventListener("keyup", ({ key, target }) => {
  const popup = document.querySelector(".popup[open]");
  if (popup && (key === "Escape" || (key === "Tab" && !popup.contains(target)))) close(popup);
});
