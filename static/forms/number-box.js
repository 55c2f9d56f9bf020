// The box for a carriage number or a hand, and the target and rules under it.

import { onClick, TERMS } from "../site/page.js";
import { replaceAddress } from "../site/site.js";

const box = () => document.querySelector(".number-box #number");

// Typing the next number replaces the last one. A browser would place its caret after that was
// selected, so the first tap on the box is taken over. Later taps place the caret as usual.
const SELF_SELECTING = "input.plate:not([aria-invalid])";
const inUse = new WeakSet();

/** After a mistake the caret goes to the end, where whatever is missing usually belongs. */
function placeCaret(input) {
  if (input.matches(SELF_SELECTING)) input.setSelectionRange(0, input.value.length);
  else if (input.matches("input[aria-invalid]")) input.setSelectionRange(input.value.length, input.value.length);
}
document.addEventListener("focusin", ({ target }) => {
  target.closest(".number-box")?.classList.remove("folded");
  placeCaret(target);
});
const placeCaretAtError = () => document.activeElement.matches("[aria-invalid]") && placeCaret(document.activeElement);
document.addEventListener("htmx:afterSettle", placeCaretAtError);
placeCaretAtError();
document.addEventListener("focusout", ({ target }) => inUse.delete(target));
document.addEventListener("mousedown", (event) => {
  const input = event.target;
  if (!input.matches(SELF_SELECTING) || !input.value || inUse.has(input)) return;
  event.preventDefault();
  input.focus();
  input.setSelectionRange(0, input.value.length);
  inUse.add(input);
});

/** A target and rules go along to the next page as soon as they are chosen, and Back keeps them. */
function carryTerms(form) {
  const chosen = new FormData(form);
  const withTerms = (href) => {
    const address = new URL(href);
    for (const name of TERMS) {
      const value = chosen.getAll(name).join(",").trim();
      address.searchParams.delete(name);
      if (value) address.searchParams.set(name, value);
    }
    return address.href.replaceAll("%2C", ",");
  };
  for (const link of document.querySelectorAll("a[data-terms], [data-terms] a")) link.href = withTerms(link.href);
  if (form.elements.digits) box().placeholder = "·".repeat(chosen.get("digits") || 4);
  document.querySelector("main").classList.toggle("own-rules", termsInWords(form) !== USUAL);
  if (!form.closest(".home")) return;
  replaceAddress(withTerms(location.href));
  document.querySelector("h1 em").textContent = chosen.get("target").trim() || form.elements.target.placeholder;
  document.querySelector(".pitch")?.remove(); // It was about the old terms.
}

const USUAL = "Usual rules";

/** As parts/rules.html has them. */
function termsInWords(form) {
  const { target, digits } = form.elements;
  const ticked = (name, last) => {
    const boxes = [...form.querySelectorAll(`[name=${name}]:checked`)];
    const labels = boxes.map((box) => box.nextElementSibling.firstChild.textContent.trim().toLowerCase());
    return labels.length > 0 && `${name} ${labels.join(", ").replace(/, (?!.*, )/, last)}`;
  };
  const rules = [ticked("with", " and "), ticked("without", " or ")].filter(Boolean).join(", ");
  const length = digits?.value && `from ${digits.selectedOptions[0].text.toLowerCase()} digits`;
  const goal = target.value.trim().replace("-", "−") || target.placeholder;
  return goal === target.placeholder && !length && !rules
    ? USUAL
    : ["Make", goal, length, rules].filter(Boolean).join(" ");
}

// A named set fills the form in. It keeps a target and a length that were typed, unless it has its own.
onClick(".named-sets a", (link, event) => {
  event.preventDefault();
  const [form, wanted] = [link.closest("form"), new URL(link.dataset.set, location).searchParams];
  const wasTyped = !form.querySelector(".named-sets [aria-current=true]:not([data-keeps-typed])");
  const keepsTyped = wasTyped && "keepsTyped" in link.dataset;
  for (const field of keepsTyped ? [] : form.querySelectorAll("#target, #digits"))
    field.value = wanted.get(field.name) ?? "";
  for (const tick of form.querySelectorAll("[name=with], [name=without]")) {
    const isTooLong = tick.name === "with" && Number(form.elements.digits?.value) > Number(tick.dataset.longest);
    tick.checked = !isTooLong && Boolean(wanted.get(tick.name)?.split(",").includes(tick.value));
  }
  for (const field of form.querySelectorAll("#target, [name=with]"))
    field.dispatchEvent(new Event("input", { bubbles: true }));
  link.ariaCurrent = true;
});

document.addEventListener("input", ({ target }) => {
  inUse.add(target);
  if (TERMS.includes(target.name)) {
    for (const link of document.querySelectorAll(".named-sets a")) link.ariaCurrent = false;
    target.form.querySelector(".terms-chosen").textContent = termsInWords(target.form);
  }
  if (target.closest(".number-box details")) carryTerms(target.form);
  if (target !== box()) return;
  target.classList.toggle("long", target.value.length > target.dataset.example.length + 1);
  target.form.classList.toggle("is-changed", target.value !== target.defaultValue);
  target.removeAttribute("aria-invalid");
  document.querySelector(".as-typed")?.remove();
});

// A hand's address has its cards sorted. So put them back as typed when their order starts to matter.
let asked = {};
document.addEventListener("htmx:beforeSend", () => {
  asked = { typed: box()?.value };
});
document.addEventListener("htmx:afterSwap", () => {
  asked.shown ??= box()?.value;
});
onClick("[name=without][value=reorder]:checked", () => {
  if (asked.typed && box()?.value === asked.shown) box().value = asked.typed;
});
