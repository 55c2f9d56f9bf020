// Until a device's first win, one line between the tiles and the signs says what to tap. It spoils nothing.

import { load, save } from "../site/page.js";
import { recallRounds } from "./memory.js";
import { faceOf } from "./tiles.js";
import { signed } from "./wording.js";

let isNew = !load("has won") && !Object.values(recallRounds()).some(({ confirmed }) => confirmed?.win);

export function stopCoaching() {
  isNew = false;
  save("has won", true);
}

/** Gives its words, and whether they point up at the tiles or down at the keys. */
function advice({ terms, anyOrder, tiles, lit, held }) {
  if (tiles.length === 1) return ["Undo takes a step back", "down"];
  if (held) return ["Now tap the tile to use it on", "up"];
  if (anyOrder) return lit === null ? ["Tap a tile to start", "up"] : ["Tap a sign, or another tile", "down"];
  if (tiles.length === 2) return [`One more sign, to end on ${signed(terms.target)}`, "down"];
  if (lit === 0 && !tiles[0].isDealt) return ["Tap a sign, or pick another gap", "up"];
  return [`Tap a sign to combine ${faceOf(tiles[lit])} and ${faceOf(tiles[lit + 1])}`, "down"];
}

export function coach(form, state) {
  const [words, way] = advice(state);
  form.classList.toggle("is-coached", isNew);
  Object.assign(form.querySelector(".coach.tapped"), { textContent: words, className: `coach tapped ${way}` });
}
