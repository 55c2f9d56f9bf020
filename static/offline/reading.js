// Reading an address with no server to help. It takes the usual spellings, as notation.py does.

const CARD_NAMES = { ACE: "A", JACK: "J", QUEEN: "Q", KING: "K" };
const SEPARATORS = /[ ,;、・ー/-]+/g;
const CARRIAGE_TYPE = /^((CAR|CARRIAGE|NUMBER|NO)[ .:]+)*#? ?([A-Z]{1,3}[ .-]{0,3})?(?=\d)/;

/** Gives a puzzle's `name` in an address, or else the `problem` with what was typed. */
export function readName(typed, { letters }, example) {
  const visible = typed.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const text = visible.trim().replace(/\.$/, "").toUpperCase();
  const isHand = Object.keys(letters).length > 0;
  const numbers = text.startsWith("-") ? [NaN] : isHand ? cardsIn(text, letters) : digitsIn(text);
  if (!numbers.length || !numbers.every((number) => number <= 99)) {
    return { problem: `Check what you typed. Write it like ${example}.` };
  }
  if (numbers.length !== 4) {
    const [piece, whole] = isHand ? ["number", "hand"] : ["digit", "carriage number"];
    return { problem: `That has ${numbers.length} ${piece}${numbers.length > 1 ? "s" : ""}. A ${whole} has four.` };
  }
  return { name: isHand ? numbers.sort((a, b) => a - b).join("-") : numbers.join("") };
}

function digitsIn(text) {
  const bare = text.replace(CARRIAGE_TYPE, "").replace(/(\d{3}) ?[A-NP-WYZ]{1,2}$/, "$1");
  return [...bare.replace(SEPARATORS, "")].map(Number);
}

function cardsIn(text, letters) {
  let words = text.split(SEPARATORS).filter(Boolean);
  // Run together, four characters are four numbers. With more, only a 10 among cards is plain.
  if (words.length === 1 && text.length <= 4) words = [...text];
  else if (words.length === 1 && /[AJQK]/.test(text)) words = text.match(/10|./g);
  return words.map((word) => letters[CARD_NAMES[word] ?? word] ?? (/^\d+$/.test(word) ? Number(word) : NaN));
}

export function rulesIn(query, name) {
  const listed = query.getAll(name).join(",").toLowerCase();
  return listed.match(/[^ ,]+/g) ?? [];
}

export function isUsual(query, { target, rules }, bans) {
  const isOn = (rule) => rules.includes(rule);
  const hasTarget = (query.get("target")?.trim() || `${target}`) === `${target}`;
  const hasFour = (query.get("digits")?.trim() || "4") === "4";
  const isLeftOut = (name) => isOn(name) || bans.includes(name);
  return hasTarget && hasFour && rulesIn(query, "with").every(isOn) && !rulesIn(query, "without").some(isLeftOut);
}
