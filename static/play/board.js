// The board: the puzzle's numbers as tiles, which each step merges. It never waits for the network.

import { announce } from "../site/page.js";
import { Refusal } from "./arithmetic.js";
import { slipIn } from "./as-written.js";
import { drawBoard, nameOfGap } from "./board-drawing.js";
import { makeTyping } from "./board-typing.js";
import { prompt } from "./first-taps.js";
import { attempt, equals, faceOf, isInAnyOrder, isUnary, placed, step, tileOf } from "./tiles.js";
import { asFraction, raised, signed } from "./wording.js";

const MOST_TRIED = 50;
const UNARY_RULES = { sqrt: "√", factorial: "!", negate: "±" };

/** It calls `say` with each message, and `win` or `miss` with the expression of a last tile, and `moved` as its tiles change. */
export function makeBoard(form, { say, win, miss, moved = () => {} }) {
  // The next sign acts on the lit `pair`, which in any order may still lack a tile. Those `picked` are the tiles
  // that were tapped since the last step. A `held` sign is waiting for a tile.
  const state = { terms: null, anyOrder: false, tiles: [], pair: [], picked: [], held: null, isMiss: false };
  let before; // The tiles and the pair before each step.
  let start;
  let tried; // The latest rows that the player made. They are never stored.
  let uncounted; // A last tile that misses, but which √, ! or ± may yet mend.
  let newest; // The tile that the last step made.
  // In order, a sign acts at once. So for someone who taps a sum as it is written, its last tap lands on the new tile.
  let tapsAsWritten;
  let isSumOver;

  const unaryKeys = () => state.terms.rules.flatMap((rule) => UNARY_RULES[rule] ?? []);
  const pairAt = (gap) => (state.tiles.length > 1 ? [gap, gap + 1] : []);
  const firstPair = () => (state.anyOrder ? [] : pairAt(0));

  const tryStep = (sign, first, second) =>
    attempt(() => step(sign, state.tiles[first], state.tiles[second], state.terms));

  function draw(made) {
    const canJoin = state.pair.length === 2 && !(tryStep("Join", ...state.pair) instanceof Refusal);
    drawBoard(form, state, made, { tapTile, tapGap, canJoin });
    prompt(form, state);
  }

  function lay(tiles, pairOf, made) {
    state.tiles = tiles;
    Object.assign(state, { pair: pairOf(), picked: [], held: null });
    state.isMiss = tiles.length === 1 && !equals(tiles[0], state.terms.target) && !unaryKeys().length;
    [newest, isSumOver] = [made, false];
    draw(made);
    moved();
  }

  function sayWhatIsLaid(made) {
    const { tiles, pair, anyOrder } = state;
    const result = made ? `${made.text} is ${faceOf(made)}. ` : "";
    const lit = !anyOrder && pair.length ? ` ${nameOfGap(tiles, pair[0])} is lit.` : "";
    announce(`${result}Now ${tiles.map(faceOf).join(", ")}.${lit}`);
  }

  function work(sign, first, second) {
    const { tiles, pair, anyOrder } = state;
    const made = tryStep(sign, first, second);
    if (made instanceof Refusal) {
      state.held = null;
      draw();
      return say(made.message, "error");
    }
    before.push([tiles, pair]);
    const rest = placed(tiles, made, state.terms, start.length);
    tried = [...tried.slice(1 - MOST_TRIED), rest];
    const gap = second === undefined ? pair[0] : Math.min(first, rest.length - 2);
    say("");
    lay(rest, () => (anyOrder && rest.length > 1 ? [rest.indexOf(made)] : pairAt(gap)), made);
    sayWhatIsLaid(made);
    if (rest.length === 1) finish(made);
  }

  function finish(last) {
    uncounted = null;
    if (equals(last, state.terms.target)) return win(last.text);
    const missed = `That makes ${asFraction(faceOf(last))}, not ${signed(state.terms.target)}`;
    if (!state.isMiss) {
      uncounted = last.text;
      return say(`${missed}. You can still use ${unaryKeys().join(" or ")}, or Undo.`);
    }
    miss(last.text);
    const slip = slipIn(last, state.terms);
    if (!slip) return say(`${missed}. Undo goes back.`, "error");
    const pair = slip.tiles.slice(slip.gap, slip.gap + 2);
    goBackTo(slip.tiles, pair);
    newest = last.parts[1]; // Their last tap may be still to come.
    const sum = raised(pair.map(({ text }) => text).join(slip.sign));
    say(`${missed}: it went left to right. As written it works, so do ${sum} first.`, "error");
  }

  function goBackTo(tiles, pair) {
    const isBuiltOn = (tile, made) => made === tile || made.parts?.some((part) => isBuiltOn(tile, part));
    const leadsHere = ([row]) => row.every((tile) => tiles.some((made) => isBuiltOn(tile, made)));
    before = before.filter((each) => each[0].length > tiles.length && leadsHere(each));
    const row = [...tiles].sort((a, b) => a.from - b.from);
    lay(row, () => pair.map((tile) => row.indexOf(tile)));
  }

  function goBack(steps) {
    if (uncounted) miss(uncounted);
    uncounted = null;
    const hadChosen = state.held || state.picked.length;
    const [tiles, pair] = steps ? before.splice(-steps)[0] : [state.tiles];
    say(steps || hadChosen ? "" : "There is nothing to undo yet.");
    lay(tiles, () => (steps === 1 && !state.anyOrder ? pair : firstPair()));
    sayWhatIsLaid();
  }

  function press(key, sign) {
    const { tiles, pair, picked, held, anyOrder } = state;
    if (key === "Clear") {
      goBack(before.length);
      return lay(state.tiles, firstPair);
    }
    if (key === "Undo") return goBack(held || !before.length ? 0 : 1);
    if (isUnary(sign)) return hold(sign, "Now tap the tile that it is for.");
    if (tiles.length === 1) return say("There is only one tile left. Undo goes back.");
    if (!pair.length) return say("Tap a tile first.");
    if (anyOrder && pair.length === 1) return hold(sign, "");
    if (!anyOrder && picked.length) tapsAsWritten = picked.length === 1;
    work(sign, ...pair);
  }

  function hold(sign, advice) {
    state.held = state.held === sign ? null : sign;
    say(state.held ? advice : "");
    draw();
  }

  function tapTile(index) {
    const { pair, held, anyOrder } = state;
    if (isUnary(held)) return work(held, index);
    if (held && index !== pair[0]) return work(held, pair[0], index);
    if (anyOrder) pickInAnyOrder(index);
    else pickInOrder(index);
  }

  /** Two tiles make a pair, in the order of their taps. A second tap on one lets it go. */
  function pickInAnyOrder(index) {
    const { picked } = state;
    const others = picked.filter((each) => each !== index);
    const now = picked.includes(index) ? others : picked.length === 1 ? [...picked, index] : [index];
    light(now, now);
  }

  function pickInOrder(index) {
    const { tiles, pair, picked } = state;
    const endsTheSum = tapsAsWritten && !isSumOver && tiles[index] === newest;
    isSumOver = true;
    if (endsTheSum || tiles.length === 1) return draw(tiles[index]); // It only nods.
    if (Math.abs(picked.at(-1) - index) === 1)
      return light(pairAt(Math.min(picked.at(-1), index)), [picked.at(-1), index]);
    const isAgain = picked.length === 1 && picked[0] === index;
    light(isAgain ? pair : pairAt(Math.min(index, tiles.length - 2)), [index], isAgain && tiles[index]);
  }

  function tapGap(gap) {
    tapsAsWritten = false;
    light(state.anyOrder ? [gap] : pairAt(gap), []);
  }

  function light(pair, picked, nodding) {
    Object.assign(state, { pair, picked, held: null });
    say("");
    draw(nodding);
    if (!state.anyOrder && pair.length) announce(`${nameOfGap(state.tiles, pair[0])} is lit.`);
  }

  return {
    press,
    type: makeTyping(form, state, { tapTile, moveLight: tapGap }),
    deal({ numbers }, terms) {
      Object.assign(state, { terms, anyOrder: isInAnyOrder(terms) });
      [before, uncounted, tapsAsWritten] = [[], null, false];
      [start, tried] = [numbers.map(tileOf), []];
      lay(start, firstPair);
    },
    /** For the coach. `trail` is each row from the start to now. */
    positions: () => ({ start, tried, trail: [...before.map(([tiles]) => tiles), state.tiles] }),
    /** A row that isn't the player's to tap. */
    exhibit: (tiles, made) =>
      drawBoard(form, { ...state, tiles, pair: [], picked: [], held: null, isMiss: false }, made, {}),
    /** For a win that was written. */
    showTarget({ numbers }) {
      if (state.tiles.length === 1 && equals(state.tiles[0], state.terms.target)) return;
      lay([{ ...tileOf(state.terms.target, 0), isDealt: false, to: numbers.length - 1 }], () => []);
    },
  };
}
