// Tiles, and the steps that merge them. A tile has a value, the expression that made it, and that
// expression's last sign, and the tiles that were its `parts`. It covers the board's places `from` one `to` another.

import { Refusal, STEPS, refuse } from "./arithmetic.js";

const MAX_GUESS = 200;
const isSum = (sign) => sign === "+" || sign === "−";
const isProduct = (sign) => sign === "×" || sign === "÷";

export const isUnary = (sign) => ["√", "!", "±"].includes(sign);

export const tileOf = (number, place) => ({ value: [BigInt(number), 1n], text: `${number}`, isDealt: true, from: place, to: place });

/** As expression.py has it. `first` means that the tile is written before the `outer` sign. */
function isBracketed({ text, sign }, outer, first) {
  const isPlainStep = isSum(outer) || isProduct(outer);
  if (text.startsWith("−") && !(first && isPlainStep)) return true;
  if (!sign) return false;
  if (isSum(sign)) return !(first && isSum(outer));
  if (isProduct(sign)) return !(isSum(outer) || (first && isProduct(outer)));
  if (sign === "√") return first && (outer === "^" || outer === "!");
  return !(isPlainStep || (sign === "!" && outer === "^" && first));
}
const operand = (tile, outer, first) => (isBracketed(tile, outer, first) ? `(${tile.text})` : tile.text);

/** As in joins.py. A tile with no sign is one of the puzzle's digits, or some that have already joined. */
function join(left, right, longest) {
  const text = left.text + right.text;
  if (left.sign || right.sign || text.length > longest) refuse(`Only ${longest > 2 ? "" : "two of "}the number’s own digits can join.`);
  if (left.text === "0") refuse("A join can’t start with 0.");
  return { value: [BigInt(text), 1n], text, parts: [left, right] };
}

const FORBIDS = { negatives: ([top]) => top < 0n, fractions: ([, bottom]) => bottom > 1n }; // As in bans.py.

export const banOn = (sign, value, bans) => bans.find((ban) => ban.sign === sign || FORBIDS[ban.name]?.(value));

/** The tile that a sign makes from one tile or two. It has no place yet. */
export function step(sign, left, right, { bans = [], longestJoin = 2 } = {}) {
  if (sign === "Join") return join(left, right, longestJoin);
  const value = STEPS[sign](left.value, right?.value);
  let text;
  if (right) text = operand(left, sign, true) + sign + operand(right, sign, false);
  else if (sign === "!") text = operand(left, sign, true) + sign;
  else text = sign.replace("±", "−") + operand(left, sign, false);
  const ban = banOn(sign, value, bans);
  if (ban) refuse(`“${text}” ${ban.reason}`);
  const parts = right ? [left, right] : [left];
  return text.length <= MAX_GUESS ? { value, text, sign, parts } : refuse("That is too long an answer.");
}

/** What `work` gives, or else the `Refusal` that it throws. */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export const isInAnyOrder = ({ rules }) => rules.includes("reorder");

/** The row once a tile has been made from some of it. That takes the place of its last part. */
export function placed(tiles, made, terms, count) {
  const [first, last] = [made.parts[0], made.parts.at(-1)];
  const rest = tiles.flatMap((tile) => (tile === last ? [made] : tile === first ? [] : [tile]));
  made.from = rest.length === 1 ? 0 : (isInAnyOrder(terms) ? last : first).from;
  made.to = rest.length === 1 ? count - 1 : last.to;
  return rest;
}

export const equals = ({ value: [top, bottom] }, target) => top === BigInt(target) && bottom === 1n;

export const exactly = ({ value: [top, bottom] }) => (bottom === 1n ? `${top}` : `${top}/${bottom}`).replace("-", "−");

/** `−8/3`, or roughly if it is long. */
export function faceOf(tile) {
  const [exact, [top, bottom]] = [exactly(tile), tile.value];
  const rough = `≈${(Number(top) / Number(bottom)).toPrecision(2).replace(/e\+?/, "×10^")}`;
  return (exact.length <= 9 ? exact : rough).replaceAll("-", "−");
}
