// The board: the puzzle's numbers as tiles, which each step merges. It never waits for the network.

import { announce, make } from "../site/page.js";
import { Refusal } from "./arithmetic.js";
import { equals, faceOf, isUnary, step, tileOf } from "./tiles.js";
import { raised, signed } from "./wording.js";

const KEY_FOR = { "+": "Plus", "-": "Minus", "*": "Times", x: "Times", "/": "Divide", "^": "Power", "!": "Factorial" };
Object.assign(KEY_FOR, { j: "Join", r: "Square root", n: "Change the sign", Backspace: "Undo", Escape: "Clear" });

/** It calls `say` with each message, and `win` or `miss` with the expression of a last tile. */
export function makeBoard(form, { say, win, miss }) {
  const [board, working] = [form.querySelector(".board"), form.querySelector(".working")];
  // `lit` is a gap when the order is fixed, and otherwise a tile. A `held` sign is waiting for a tile.
  let terms, anyOrder, tiles, lit, held, before, uncounted;

  function change(newTiles, newLit, made) {
    [tiles, lit, held] = [newTiles, newLit, null];
    draw(made);
    const words = `${made ? `${made.text} is ${faceOf(made)}. ` : ""}Now ${tiles.map(faceOf).join(", ")}.`;
    const gap = !anyOrder && tiles.length > 1 ? ` ${nameOfGap(lit)} is lit.` : "";
    announce(words + gap);
  }

  function work(sign, first, second) {
    let made;
    try {
      made = step(sign, tiles[first], tiles[second]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      held = null;
      draw();
      return say(error.message, "error");
    }
    const last = tiles[second ?? first];
    Object.assign(made, { from: anyOrder ? last.from : tiles[first].from, to: last.to });
    before.push([tiles, lit]);
    const rest = tiles.flatMap((tile, place) => (tile === last ? [made] : place === first ? [] : [tile]));
    const gap = second === undefined ? lit : Math.min(first, rest.length - 2);
    say("");
    change(rest, anyOrder ? rest.indexOf(made) : gap, made);
    if (rest.length === 1) finish(made);
  }

  function finish(last) {
    uncounted = null;
    if (equals(last, terms.target)) return win(last.text);
    say(`That makes ${faceOf(last)}, not ${signed(terms.target)}. Undo goes back.`, "error");
    // √, ! or ± may yet turn it into the target, so then it is a wrong try only once it is undone.
    if (terms.rules.some((rule) => ["sqrt", "factorial", "negate"].includes(rule))) uncounted = last.text;
    else miss(last.text);
  }

  function goBack(steps) {
    if (uncounted) miss(uncounted);
    uncounted = null;
    say("");
    change(...(steps ? before.splice(-steps)[0] : [tiles, anyOrder ? null : 0]));
  }

  function press(key, sign) {
    if (key === "Clear") return goBack(before.length);
    if (key === "Undo") return goBack(held || !before.length ? 0 : 1);
    if (isUnary(sign)) return hold(sign, "Now tap the tile that it is for.");
    if (tiles.length === 1) return;
    if (!anyOrder) return work(sign, lit, lit + 1);
    if (lit === null) return say("Tap a tile first, then a sign, then another tile.");
    hold(sign, "");
  }

  function hold(sign, advice) {
    held = held === sign ? null : sign;
    say(held ? advice : "");
    draw();
  }

  function tapTile(place) {
    if (isUnary(held)) return work(held, place);
    if (held && place !== lit) return work(held, lit, place);
    light(anyOrder ? place : Math.min(place, tiles.length - 2));
  }

  function light(place) {
    [lit, held] = [place, null];
    draw();
    if (!anyOrder && tiles.length > 1) announce(`${nameOfGap(lit)} is lit.`);
  }

  const nameOfGap = (gap) => `Gap between ${faceOf(tiles[gap])} and ${faceOf(tiles[gap + 1])}`;

  function drawTile(tile, place, made) {
    const face = faceOf(tile);
    const button = make("button", { type: "button", className: "tile", ariaLabel: face, onclick: () => tapTile(place) });
    if (tile.isDealt && Object.keys(terms.letters).length) {
      const letter = Object.keys(terms.letters).find((each) => `${terms.letters[each]}` === face) ?? "";
      button.append(make("small", { textContent: letter }));
      button.classList.add("face-card");
      button.dataset.suit = tile.from;
    }
    button.append(face);
    button.classList.toggle("made", !tile.isDealt);
    button.classList.toggle("new", tile === made);
    button.classList.toggle("lit", anyOrder ? place === lit : tiles.length > 1 && [lit, lit + 1].includes(place));
    button.classList.toggle("missed", tiles.length === 1 && !equals(tile, terms.target));
    if (anyOrder) button.ariaPressed = place === lit;
    button.style.gridColumn = `${tile.from + 1} / ${tile.to + 2}`;
    button.style.setProperty("--crowding", Math.max(2, face.length / (tile.to - tile.from + 1)));
    return button;
  }

  function drawGap(gap) {
    const button = make("button", { type: "button", className: "gap", ariaLabel: nameOfGap(gap), onclick: () => light(gap) });
    button.ariaPressed = gap === lit;
    button.style.gridColumn = tiles[gap].to + 1;
    return button;
  }

  function draw(made) {
    const focused = [...board.children].indexOf(document.activeElement);
    const hasGap = (place) => !anyOrder && place < tiles.length - 1;
    board.classList.toggle("in-order", !anyOrder);
    board.replaceChildren(...tiles.flatMap((tile, at) => [drawTile(tile, at, made), ...(hasGap(at) ? [drawGap(at)] : [])]));
    if (focused >= 0) (board.querySelector("[aria-pressed=true]") ?? board.firstChild).focus();
    const written = tiles.filter((tile) => !tile.isDealt).map((tile) => tile.text);
    const advice = anyOrder ? "Tap a tile, a sign, then another tile." : "Tap a gap to do that step first.";
    working.textContent = raised(written.join(",  ")) || advice;
    working.classList.toggle("advice", !written.length);
    for (const key of form.querySelectorAll("[data-key]")) key.classList.toggle("held", key.textContent === held);
  }

  return {
    press,
    deal({ numbers }, newTerms) {
      [terms, anyOrder] = [newTerms, newTerms.rules.includes("reorder")];
      [tiles, lit, held, before, uncounted] = [numbers.map(tileOf), anyOrder ? null : 0, null, [], null];
      draw();
    },
    /** Signs press their keys, arrows move the light, and a digit taps a tile that starts with it. */
    type(event) {
      const nudge = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const key = form.querySelector(`[data-key="${KEY_FOR[event.key]}"]:not([hidden])`);
      const places = tiles.map((_, place) => (place + (lit ?? -1) + 1) % tiles.length);
      const named = places.find((place) => /^\d$/.test(event.key) && faceOf(tiles[place]).startsWith(event.key));
      if (key) key.click();
      else if (nudge) light(Math.max(0, Math.min((lit ?? -1) + nudge, tiles.length - (anyOrder ? 1 : 2))));
      else if (named !== undefined && (anyOrder || held)) tapTile(named);
      else return;
      event.preventDefault();
    },
  };
}
