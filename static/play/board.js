// The board: the puzzle's numbers as tiles, which each step merges. It never waits for the network.

import { announce } from "../site/page.js";
import { Refusal } from "./arithmetic.js";
import { drawBoard, nameOfGap } from "./board-drawing.js";
import { makeTyping } from "./board-typing.js";
import { coach } from "./coach.js";
import { equals, faceOf, isUnary, step, tileOf } from "./tiles.js";
import { raised, signed } from "./wording.js";

const UNARY_RULES = { sqrt: "√", factorial: "!", negate: "±" };

/** It calls `say` with each message, and `win` or `miss` with the expression of a last tile. */
export function makeBoard(form, { say, win, miss }) {
  // `lit` is a gap when the order is fixed, and otherwise a tile. A `held` sign is waiting for a tile.
  const state = { terms: null, anyOrder: false, tiles: [], lit: null, held: null, isMiss: false };
  let before; // The tiles and the light before each step.
  let uncounted; // A last tile that misses, but which √, ! or ± may yet mend.
  let tapped; // In order, the tiles tapped since the last step.
  let newest; // The tile that the last step made.
  // A sign acts at once. So for someone who taps a sum as it is written, its last tap lands on the new tile.
  let tapsAsWritten;
  let isSumOver;

  function draw(made) {
    drawBoard(form, state, made, { tapTile, tapGap });
    coach(form, state);
  }

  function change(tiles, lit, made) {
    Object.assign(state, { tiles, lit, held: null });
    state.isMiss = tiles.length === 1 && !equals(tiles[0], state.terms.target) && !unaryKeys().length;
    [tapped, newest, isSumOver] = [[], made, false];
    draw(made);
    const result = made ? `${made.text} is ${faceOf(made)}. ` : "";
    const words = `${result}Now ${tiles.map(faceOf).join(", ")}.`;
    announce(!state.anyOrder && tiles.length > 1 ? `${words} ${nameOfGap(tiles, lit)} is lit.` : words);
  }

  const unaryKeys = () => state.terms.rules.flatMap((rule) => UNARY_RULES[rule] ?? []);

  function work(sign, first, second) {
    const { tiles, lit, anyOrder } = state;
    let made;
    try {
      made = step(sign, tiles[first], tiles[second], state.terms);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      state.held = null;
      draw();
      return say(error.message, "error");
    }
    const last = tiles[second ?? first];
    made.from = anyOrder ? last.from : tiles[first].from;
    made.to = last.to;
    if (!anyOrder && first === 0 && tiles[second]?.isDealt) made.skipped = skippedSum(tiles[0], sign, last, made);
    before.push([tiles, lit]);
    const rest = tiles.flatMap((tile, place) => (tile === last ? [made] : place === first ? [] : [tile]));
    const gap = second === undefined ? lit : Math.min(first, rest.length - 2);
    say("");
    change(rest, anyOrder ? rest.indexOf(made) : gap, made);
    if (rest.length === 1) finish(made);
  }

  /** Working left to right, the first sum that would have come sooner if it were read as written. */
  function skippedSum(left, sign, right, made) {
    const needsBrackets = made.text.startsWith(`(${left.text})`);
    return left.skipped || (needsBrackets && left.text.match(/\d+$/)?.[0].concat(sign, right.text));
  }

  function finish(last) {
    uncounted = null;
    if (equals(last, state.terms.target)) return win(last.text);
    const missed = `That makes ${faceOf(last)}, not ${signed(state.terms.target)}`;
    if (!state.isMiss) {
      uncounted = last.text;
      return say(`${missed}. You can still use ${unaryKeys().join(" or ")}, or Undo.`);
    }
    const advice = `: it went left to right. Tap the gap in ${raised(last.skipped || "")} first.`;
    say(missed + (last.skipped ? advice : ". Undo goes back."), "error");
    miss(last.text);
  }

  function goBack(steps, keepsLight) {
    if (uncounted) miss(uncounted);
    uncounted = null;
    say("");
    const [tiles, lit] = steps ? before.splice(-steps)[0] : [state.tiles];
    const start = state.anyOrder ? null : 0;
    change(tiles, keepsLight && steps ? lit : start);
  }

  function press(key, sign) {
    if (key === "Clear") return goBack(before.length, false);
    if (key === "Undo") return goBack(state.held || !before.length ? 0 : 1, true);
    if (isUnary(sign)) return hold(sign, "Now tap the tile that it is for.");
    if (state.tiles.length === 1) return;
    if (state.anyOrder)
      return state.lit === null ? say("Tap a tile first, then a sign, then another tile.") : hold(sign, "");
    if (tapped.length) tapsAsWritten = tapped.length === 1;
    work(sign, state.lit, state.lit + 1);
  }

  function hold(sign, advice) {
    state.held = state.held === sign ? null : sign;
    say(state.held ? advice : "");
    draw();
  }

  function tapTile(place) {
    const { tiles, lit, held, anyOrder } = state;
    if (isUnary(held)) return work(held, place);
    if (held && place !== lit) return work(held, lit, place);
    if (anyOrder) return light(place);
    if (tiles.length === 1) return;
    const endsTheSum = tapsAsWritten && !isSumOver && tiles[place] === newest;
    isSumOver = true;
    if (endsTheSum) return;
    const isPair = Math.abs(tapped.at(-1) - place) === 1;
    tapped = isPair ? [tapped.at(-1), place] : [place];
    light(isPair ? Math.min(...tapped) : Math.min(place, tiles.length - 2));
  }

  function tapGap(gap) {
    [tapped, tapsAsWritten] = [[], false];
    light(gap);
  }

  function light(place) {
    state.lit = place;
    state.held = null;
    say("");
    draw();
    if (!state.anyOrder && state.tiles.length > 1) announce(`${nameOfGap(state.tiles, place)} is lit.`);
  }

  return {
    press,
    type: makeTyping(form, state, { tapTile, moveLight: tapGap }),
    deal({ numbers }, terms) {
      const anyOrder = terms.rules.includes("reorder");
      Object.assign(state, { terms, anyOrder, tiles: numbers.map(tileOf), lit: anyOrder ? null : 0 });
      state.held = null;
      state.isMiss = false;
      [before, uncounted, tapped, tapsAsWritten] = [[], null, [], false];
      draw();
    },
  };
}
