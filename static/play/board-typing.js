// Playing the board from a keyboard. Signs press their keys, arrows move the light, and typing a tile's
// number or letter taps it.

import { faceOf, isUnary } from "./tiles.js";

const KEY_FOR = {
  "+": "Plus",
  "-": "Minus",
  "*": "Times",
  x: "Times",
  "/": "Divide",
  "^": "Power",
  "!": "Factorial",
  j: "Join",
  r: "Square root",
  n: "Change the sign",
  Backspace: "Undo",
  Escape: "Clear",
};
const PAUSE = 1500; // After this, a 1 that could have been the start of 12 is a 1.

export function makeTyping(form, state, { tapTile, moveLight }) {
  let digits = "";
  let timer;

  /** The tiles that could be meant, starting after the lit one. */
  function candidates() {
    const { tiles, held } = state;
    const [lit] = state.pair;
    const indexes = tiles.map((_, step) => (step + (lit ?? -1) + 1) % tiles.length);
    const others = indexes.filter((index) => index !== lit || !held || isUnary(held));
    return others.map((index) => ({ index, face: faceOf(tiles[index]) })).filter(({ face }) => face.startsWith(digits));
  }

  function settle() {
    const found = digits && (candidates().find(({ face }) => face === digits) ?? candidates()[0]);
    digits = "";
    if (found && !state.held) moveLight(found.index);
    else if (found) tapTile(found.index);
  }

  function typeNumber(text, isWhole) {
    digits += text;
    const couldGoOn = candidates().some(({ face }) => /\d/.test(face[digits.length] ?? ""));
    if (isWhole || !couldGoOn) settle();
    else timer = setTimeout(settle, PAUSE);
  }

  return (event) => {
    if (event.repeat || event.key === "Shift") return;
    clearTimeout(timer);
    const [isDigit, wasTyping] = [/^\d$/.test(event.key), Boolean(digits)];
    if (!isDigit) settle();
    const { tiles, held, anyOrder, terms } = state;
    const [lit] = state.pair;
    const card = terms.letters[event.key.toUpperCase()];
    const key = form.querySelector(`[data-key="${KEY_FOR[event.key]}"]:not([hidden])`);
    const nudge = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (key) key.click();
    else if (nudge) moveLight(Math.max(0, Math.min((lit ?? -1) + nudge, tiles.length - (anyOrder ? 1 : 2))));
    else if ((isDigit || card) && (anyOrder || held)) typeNumber(card ?? event.key, Boolean(card));
    else if (!wasTyping) return;
    event.preventDefault();
    // Or the Enter that ends a typed sum would press whichever button was last clicked.
    if (!form.querySelector(".win")) form.querySelector(".board").focus({ preventScroll: true });
  };
}
