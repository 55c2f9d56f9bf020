// One step of a way, in words.

import { faceOf } from "../play/tiles.js";
import { asFraction, raised } from "../play/wording.js";

/** @param {import("./steps.js").Frame} frame */
export function captionOf({ tiles, made }) {
  if (!made) return `Start with ${tiles.map(faceOf).join(", ")}.`;
  const result = asFraction(faceOf(made));
  if (!made.sign) return `Join them to make ${result}.`;
  return made.text === result ? `Make it ${result}.` : `${raised(made.text)} = ${result}`;
}
