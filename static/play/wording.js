// The few words that a board needs before the server has answered. A test holds them to the server's.

export const signed = (number) => String(number).replace("-", "−");

export function duration(tenths) {
  const [hours, minutes, seconds] = [tenths / 36000, (tenths / 600) % 60, (tenths / 10) % 60].map(Math.floor);
  if (hours) return `${hours} h ${minutes} min`;
  return minutes ? `${minutes} min ${seconds} s` : `${seconds}.${tenths % 10} s`;
}

export const onClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** A plain whole exponent is raised: 2³. */
export const raised = (text) =>
  text.replace(/\^(\d+)(?![\d!^])/g, (_, digits) => digits.replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]));

/** `⅓` or `¹¹⁄₂`, since 11/2 reads as a sum that is still to be done. */
export function asFraction(face) {
  const written = (digits, small) => digits.replace(/\d/g, (digit) => small[digit]);
  return face.replace(/(\d+)\/(\d+)/, (_, top, bottom) => {
    const single = [..."½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑"].find((each) => each.normalize("NFKC") === `${top}⁄${bottom}`);
    return single ?? `${written(top, "⁰¹²³⁴⁵⁶⁷⁸⁹")}⁄${written(bottom, "₀₁₂₃₄₅₆₇₈₉")}`;
  });
}
