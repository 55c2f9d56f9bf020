// Until a device's first win on such a board, one line above the tiles says what to tap. It spoils nothing.

import { load, save } from "../site/page.js";
import { faceOf } from "./tiles.js";

const flagFor = ({ rules }) => (rules.includes("reorder") ? "has won in any order" : "has won");

export const stopPrompting = (terms) => save(flagFor(terms), true);

function advice({ anyOrder, tiles, pair, held }) {
  const [first, second] = pair.map((index) => faceOf(tiles[index]));
  if (tiles.length === 1) return "Undo takes a step back";
  if (held) return "Now tap the tile to use it on";
  if (!second) return first ? "Tap a sign, or another tile" : "Tap two tiles, then a sign";
  if (tiles.length === 2) return "Tap a sign for the last step, or Undo";
  return `Tap a sign to combine ${first} and ${second}${anyOrder ? "" : ", or a dot to choose another pair"}`;
}

export function prompt(form, state) {
  form.querySelector(".coach").textContent = load(flagFor(state.terms)) ? "" : advice(state);
}
