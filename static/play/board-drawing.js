// Drawing the board's tiles, its gaps, and the working above them.

import { make } from "../site/page.js";
import { faceOf } from "./tiles.js";
import { raised } from "./wording.js";

export const nameOfGap = (tiles, gap) => `Gap between ${faceOf(tiles[gap])} and ${faceOf(tiles[gap + 1])}`;

/** A tile for one of a puzzle's own numbers is a playing card, in a game that has them. */
export function dressAsCard(button, number, place, letters) {
  if (!Object.keys(letters).length) return;
  const letter = Object.keys(letters).find((each) => `${letters[each]}` === `${number}`) ?? "";
  button.prepend(make("small", { textContent: letter }));
  button.classList.add("face-card");
  button.dataset.suit = place;
}

function drawTile({ terms, anyOrder, tiles, lit, isMiss }, place, made, onclick) {
  const tile = tiles[place];
  const face = faceOf(tile);
  const button = make("button", { type: "button", className: "tile", ariaLabel: face, textContent: face, onclick });
  if (tile.isDealt) dressAsCard(button, face, tile.from, terms.letters);
  button.classList.toggle("made", !tile.isDealt);
  button.classList.toggle("new", tile === made);
  button.classList.toggle("missed", isMiss);
  if (anyOrder) button.ariaPressed = place === lit;
  button.style.gridColumn = `${tile.from + 1} / ${tile.to + 2}`;
  button.style.setProperty("--crowding", Math.max(1.5, face.length / (tile.to - tile.from + 1)));
  return button;
}

function drawGap({ tiles, lit }, gap, onclick) {
  const button = make("button", { type: "button", className: "gap", ariaLabel: nameOfGap(tiles, gap), onclick });
  button.ariaPressed = gap === lit;
  button.style.gridColumn = tiles[gap].to + 1;
  return button;
}

/** A ring round the two tiles that a sign will act on. */
function drawRing({ tiles, lit }) {
  const ring = make("i", { className: "ring" });
  ring.style.gridColumn = `${tiles[lit].from + 1} / ${tiles[lit + 1].to + 2}`;
  return ring;
}

export function drawBoard(form, state, made, { tapTile, tapGap }) {
  const { anyOrder, tiles, held } = state;
  const [board, working] = [form.querySelector(".board"), form.querySelector(".working")];
  const hadFocus = board.contains(document.activeElement);
  const hasGaps = !anyOrder && tiles.length > 1;
  const parts = tiles.flatMap((_, place) => [
    drawTile(state, place, made, () => tapTile(place)),
    ...(hasGaps && place < tiles.length - 1 ? [drawGap(state, place, () => tapGap(place))] : []),
  ]);
  board.classList.toggle("in-order", !anyOrder);
  board.classList.toggle("narrow-tiles", tiles.at(-1).to - tiles[0].from >= 4);
  board.replaceChildren(...parts, ...(hasGaps ? [drawRing(state)] : []));
  if (hadFocus) (board.querySelector("[aria-pressed=true]") ?? board.firstChild).focus();
  const written = tiles.filter((tile) => !tile.isDealt).map((tile) => tile.text);
  working.textContent = raised(written.join(",  "));
  for (const key of form.querySelectorAll("[data-key]")) key.classList.toggle("held", key.dataset.sign === held);
}
