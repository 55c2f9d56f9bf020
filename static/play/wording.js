// The few words that a round needs before the server has answered. They match wording.py's.

import { HINT_COUNT } from "./memory.js";

export const signed = (number) => String(number).replace("-", "−");

export function duration(tenths) {
  const [hours, minutes, seconds] = [tenths / 36000, (tenths / 600) % 60, (tenths / 10) % 60].map(Math.floor);
  if (hours) return `${hours} h ${minutes} min`;
  return minutes ? `${minutes} min ${seconds} s` : `${seconds}.${tenths % 10} s`;
}

export const onClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function how({ time, hints }) {
  const used = hints === HINT_COUNT ? "the answer shown" : hints === 1 ? "1 hint" : `${hints || "no"} hints`;
  return time ? `in ${duration(time)}, with ${used}` : `with ${used}`;
}

/** As expression.py raises a plain whole exponent: 2³. */
export const raised = (text) =>
  text.replace(/\^(\d+)(?![\d!^])/g, (_, digits) => digits.replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]));
