// Drawing the board's tiles, the dots between them, and the keys that say what they would do.

import { make } from "../site/page.js";
import { faceOf } from "./tiles.js";
import { raised } from "./wording.js";

const LONGEST_ON_A_KEY = 5;

export const nameOfGap = (tiles, gap) => `Dot between ${faceOf(tiles[gap])} and ${faceOf(tiles[gap + 1])}`;

/** A tile for one of a puzzle's own numbers is a playing card, in a game that has them. */
export function dressAsCard(button, number, index, letters) {
  if (!Object.keys(letters).length) return;
  const letter = Object.keys(letters).find((each) => `${letters[each]}` === `${number}`) ?? "";
  button.prepend(make("small", { textContent: letter }));
  button.classList.add("face-card");
  button.dataset.suit = index;
}

/** A fraction is stacked, since on one line it reads as a sum that is still to be done. */
function drawFace(face) {
  const [top, bottom] = face.split("/");
  if (!bottom) return make("span", { className: "face", textContent: face });
  const over = make("span", { className: "face over" });
  const slash = make("span", { className: "unseen", textContent: "/" });
  over.append(make("span", { textContent: top }), slash, make("span", { textContent: bottom }));
  return over;
}

/** With no `onclick`, it is only to look at. */
export function drawTile(state, index, made, onclick) {
  const { terms, anyOrder, tiles, pair, picked, held, isMiss } = state;
  const tile = tiles[index];
  const face = faceOf(tile);
  const button = onclick
    ? make("button", { type: "button", className: "tile", ariaLabel: face, onclick })
    : make("span", { className: "tile" });
  if (tile.sign) button.append(make("span", { className: "how", textContent: raised(tile.text) }));
  button.append(drawFace(face));
  if (tile.isDealt) dressAsCard(button, face, tile.from, terms.letters);
  button.classList.toggle("made", !tile.isDealt);
  button.classList.toggle("new", tile === made);
  button.classList.toggle("missed", isMiss);
  button.classList.toggle("lit", pair.includes(index));
  button.classList.toggle("picked", picked.includes(index));
  if (anyOrder && onclick) button.ariaPressed = pair.includes(index);
  if (anyOrder && held && pair[0] === index) button.dataset.held = held;
  button.style.gridColumn = `${tile.from + 1} / ${tile.to + 2}`;
  const longest = Math.max(...face.split("/").map((part) => part.length));
  button.style.setProperty("--crowding", Math.max(1.5, (0.8 * longest + 0.2) / (tile.to - tile.from + 1)));
  return button;
}

function drawGap({ tiles, pair }, gap, onclick) {
  const button = make("button", { type: "button", className: "gap", ariaLabel: nameOfGap(tiles, gap), onclick });
  button.ariaPressed = gap === pair[0];
  button.style.gridColumn = tiles[gap].to + 1;
  return button;
}

/** Power and Join show what they would do to the lit pair, and are dim if they couldn't. */
function drawKeys(form, { tiles, pair, held }, canJoin) {
  const faces = pair.map((index) => faceOf(tiles[index]));
  const fits = faces.join("").length <= LONGEST_ON_A_KEY && faces.every((face) => /^\d+$/.test(face));
  const [base = "x", exponent = "y"] = fits ? faces : [];
  const key = (name) => form.querySelector(`[data-key=${name}]`);
  const power = make("span", { className: "tapped", textContent: base });
  power.append(make("sup", { textContent: exponent }));
  key("Power").replaceChildren(power, make("span", { className: "written", textContent: "^" }));
  key("Join").textContent = canJoin && fits ? `Join ${faces.join("")}` : "Join";
  key("Join").classList.toggle("idle", pair.length === 2 && !canJoin);
  for (const each of form.querySelectorAll("[data-key]")) each.classList.toggle("held", each.dataset.sign === held);
}

export function drawBoard(form, state, made, { tapTile, tapGap, canJoin }) {
  const { anyOrder, tiles } = state;
  const board = form.querySelector(".board");
  const hadFocus = board !== document.activeElement && board.contains(document.activeElement);
  const parts = tiles.flatMap((_, index) => [
    drawTile(state, index, made, tapTile && (() => tapTile(index))),
    ...(tapGap && !anyOrder && index < tiles.length - 1 ? [drawGap(state, index, () => tapGap(index))] : []),
  ]);
  board.replaceChildren(...parts);
  if (hadFocus) (board.querySelector(".picked, [aria-pressed=true]") ?? board.querySelector("button") ?? board).focus();
  drawKeys(form, state, canJoin);
}
