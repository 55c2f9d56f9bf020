// Writing an answer out. The server works out its value so far, and judges it.

import { make } from "../site/page.js";
import { dressAsCard } from "./board-drawing.js";

export function makeKeypad(form) {
  const box = form.elements.guess;
  const [output, numberKeys] = [form.querySelector("output"), form.querySelector(".numbers")];
  let terms, name, asking;

  function dimUsedNumbers() {
    const text = box.value.normalize("NFKC").toUpperCase().replaceAll("SQRT", "");
    const typed = text.match(new RegExp([terms.oneNumber, ...Object.keys(terms.letters)].join("|"), "g")) ?? [];
    const unmatched = typed.map((number) => String(terms.letters[number] ?? number));
    for (const key of numberKeys.children) {
      const place = unmatched.indexOf(key.dataset.sign);
      key.classList.toggle("used", place >= 0);
      if (place >= 0) unmatched.splice(place, 1);
    }
  }

  async function showValue() {
    output.value = "";
    box.parentElement.classList.remove("right");
    asking?.abort();
    const { signal } = (asking = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, 120)); // A quick next tap cancels this one.
    if (!box.value) return;
    const address = new URL(terms.value, location);
    address.searchParams.set("guess", box.value);
    address.searchParams.set("puzzle", name);
    // With no signal the value is simply left out.
    const { value, right } = await fetch(address, { signal }).then((response) => response.json()).catch(() => ({}));
    if (signal.aborted) return;
    output.value = value ? `= ${value}${right ? " ✓" : ""}` : "";
    box.parentElement.classList.toggle("right", Boolean(right));
  }

  function refresh() {
    dimUsedNumbers();
    showValue();
  }

  function press(key, sign) {
    box.inputMode = "none"; // The phone's own keyboard goes down.
    const inBox = document.activeElement === box;
    let [start, end] = inBox ? [box.selectionStart, box.selectionEnd] : Array(2).fill(box.value.length);
    const [before, lastNumber] = [box.value.slice(0, start), `${terms.oneNumber}$`];
    if (key === "Clear") [start, end] = [0, box.value.length];
    if (key === "Delete" && start === end) start -= before.match(new RegExp(` ?${lastNumber}|.$`, "u"))?.[0].length ?? 0;
    // Two cards never join: 1 then 3 must not turn into a king.
    const wouldMerge = /\d/.test(sign) && (before + sign).match(lastNumber)[0] !== sign;
    box.setRangeText(["Clear", "Delete"].includes(key) ? "" : (wouldMerge ? " " : "") + sign, start, end, "end");
    if (box.selectionEnd === box.value.length) box.scrollLeft = box.scrollWidth;
    box.dispatchEvent(new Event("input"));
  }

  box.inputMode = "none";
  box.addEventListener("input", refresh);
  box.addEventListener("pointerdown", () => (box.inputMode = "text"));

  return {
    press,
    deal(round, newTerms) {
      [terms, name] = [newTerms, round.name];
      const keys = round.numbers.map((number) => make("button", { type: "button", className: "tile", textContent: number, ariaLabel: number }));
      for (const key of keys) Object.assign(key.dataset, { key: "Number", sign: key.textContent });
      keys.forEach((key, place) => dressAsCard(key, round.numbers[place], place, terms.letters));
      numberKeys.replaceChildren(...keys);
      refresh();
    },
    /** On a laptop, typing anywhere goes into the box. */
    type({ key }) {
      if ((key.length === 1 && key !== " ") || key === "Backspace") box.focus();
    },
  };
}
