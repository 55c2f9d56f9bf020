// Tiles, and the steps that merge them. A tile has a value, the expression that made it, and that
// expression's last sign. It covers the board's places `from` one `to` another.

import { STEPS, refuse } from "./arithmetic.js";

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
  return { value: [BigInt(text), 1n], text };
}

const FORBIDS = { negatives: ([top]) => top < 0n, fractions: ([, bottom]) => bottom > 1n }; // As in bans.py.

/** The tile that a sign makes from one tile or two. It has no place yet. */
export function step(sign, left, right, { bans = [], longestJoin = 2 } = {}) {
  if (sign === "Join") return join(left, right, longestJoin);
  const value = STEPS[sign](left.value, right?.value);
  let text;
  if (right) text = operand(left, sign, true) + sign + operand(right, sign, false);
  else if (sign === "!") text = operand(left, sign, true) + sign;
  else text = sign.replace("±", "−") + operand(left, sign, false);
  for (const ban of bans) if (ban.sign === sign || FORBIDS[ban.name]?.(value)) refuse(`“${text}” ${ban.reason}`);
  return text.length <= MAX_GUESS ? { value, text, sign } : refuse("That is too long an answer.");
}

export const equals = ({ value: [top, bottom] }, target) => top === BigInt(target) && bottom === 1n;

/** `−8/3`, or roughly if it is long. */
export function faceOf({ value: [top, bottom] }) {
  const exact = bottom === 1n ? `${top}` : `${top}/${bottom}`;
  const rough = `≈${(Number(top) / Number(bottom)).toPrecision(2).replace(/e\+?/, "×10^")}`;
  return (exact.length <= 9 ? exact : rough).replaceAll("-", "−");
}
