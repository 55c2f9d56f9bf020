// Reading an address with no server to help. Whatever isn't plain is left for the server to explain.

/** Four digits or four cards, as they are named in an address. */
export function nameIn(typed, { letters }) {
  const text = typed.normalize("NFKC").replace(/\p{Cf}/gu, "").trim().replace(/\.$/, "").toUpperCase();
  const highest = Math.max(...Object.values(letters));
  if (highest < 0) return text.match(/^(?:CAR(?:RIAGE)? )?#? ?(?:[A-Z]{1,3}[ .-]*)?(\d)[ ,-]*(\d)[ ,-]*(\d)[ ,-]*(\d)(?: ?[A-NP-WYZ]{1,2})?$/)?.slice(1).join("");
  const words = /^\w{4}$/.test(text) ? [...text] : text.split(/[ ,]+|-/);
  const hand = words.map((word) => letters[word] ?? (/^\d+$/.test(word) ? Number(word) : 0));
  if (hand.length === 4 && hand.every((card) => card >= 1 && card <= highest)) return hand.sort((a, b) => a - b).join("-");
}

export const rulesIn = (query, name) => query.getAll(name).join(",").toLowerCase().match(/[^ ,]+/g) ?? [];

export function isUsual(query, { target, rules }) {
  const isOn = (rule) => rules.includes(rule);
  const hasTarget = (query.get("target")?.trim() || `${target}`) === `${target}`;
  return hasTarget && rulesIn(query, "with").every(isOn) && !rulesIn(query, "without").some(isOn);
}
