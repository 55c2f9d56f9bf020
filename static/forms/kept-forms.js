// Back loads a page afresh, and a browser then restores some of a form's fields or none. So a form that is marked
// `data-kept` comes back whole, from this tab's own storage. Nothing that was typed goes into an address.

import { arrival, withSession } from "../site/page.js";
import { addressShown } from "../site/site.js";

const key = () => `form ${addressShown()}`;
const FIELDS = "input:not([type=hidden]), select, textarea";
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);

function keep() {
  const form = document.querySelector("[data-kept]");
  if (!form) return;
  const fields = [...form.querySelectorAll(FIELDS)];
  const values = fields.map((field) => [nameOf(field), isTick(field) ? field.checked : field.value]);
  const folds = [...form.querySelectorAll("details")].map((fold) => fold.open);
  const kept = { version: 1, values: Object.fromEntries(values), folds };
  withSession((storage) => storage.setItem(key(), JSON.stringify(kept)));
}

function restore() {
  const form = document.querySelector("[data-kept]");
  const kept = withSession((storage) => JSON.parse(storage.getItem(key())));
  const isReturn = arrival() !== "navigate";
  if (!form || kept?.version !== 1 || !isReturn || form.querySelector(".error")) return keep();
  const fields = [...form.querySelectorAll(FIELDS)].filter((field) => nameOf(field) in kept.values);
  const changed = fields.filter((field) => field[isTick(field) ? "checked" : "value"] !== kept.values[nameOf(field)]);
  for (const field of changed) field[isTick(field) ? "checked" : "value"] = kept.values[nameOf(field)];
  for (const [index, fold] of form.querySelectorAll("details").entries()) fold.open ||= kept.folds[index];
  for (const field of changed) field.closest("details")?.setAttribute("open", "");
  for (const field of changed) field.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const name of ["input", "click", "submit"]) addEventListener(name, keep, { capture: name === "submit" });
addEventListener("pageshow", ({ persisted }) => persisted || setTimeout(restore)); // After the browser's own try.
