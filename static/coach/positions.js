// Whether some steps from a row of tiles can still reach the target. It is the script's only search, and tables
// the values of each group of tiles, on the board's own arithmetic. A test holds it to a plain one in Python.

import { STEPS } from "../play/arithmetic.js";
import { attempt, banOn, equals, isInAnyOrder, step } from "../play/tiles.js";
import { stepsTo } from "./steps.js";

/** Each sign in floating point, which rules out most steps without doing them exactly. A power loses its sign. */
const ROUGHLY = {
  "+": (a, b) => a + b,
  "−": (a, b) => a - b,
  "×": (a, b) => a * b,
  "÷": (a, b) => a / b,
  "^": (a, b) => Math.abs(a) ** b,
};

/** With √ or ! a value can be changed without end, so no search is sure. */
export const canBeSure = ({ rules }) => !rules.includes("sqrt") && !rules.includes("factorial");

const withRough = (made) => ({ made, rough: Number(made.value[0]) / Number(made.value[1]) });

/** Whether a step may give a value with one of these sizes. With no sizes, any value is wanted. */
function mayMake(sizes, sign, a, b) {
  if (!sizes) return true;
  const made = Math.abs(ROUGHLY[sign](a, b));
  const slack = 1 + (sign === "+" || sign === "−" ? Math.abs(a) + Math.abs(b) : 0);
  for (const size of sizes) if (Math.abs(made - size) <= 1e-9 * (slack + size)) return true;
  return false;
}

/** Working backwards: the sizes that the rest could have, with `last` left for last. Any will do for ×0, say. */
function sizesBefore(goal, last) {
  const byPower = [goal ** (1 / last), goal ** (-1 / last), Math.log(goal) / Math.log(last)];
  const sizes = [goal + last, goal - last, goal * last, goal / last, last / goal, ...byPower];
  return sizes.some(Number.isNaN) ? null : sizes.filter(Number.isFinite).map(Math.abs);
}

/** Each way to part a group, as its left and right. Those that leave one tile for last come first. */
function splitsOf(group, anyOrder) {
  if (!anyOrder) return group.slice(1).map((_, back) => [group.slice(0, -back - 1), group.slice(-back - 1)]);
  const splits = [];
  for (let chosen = 1; chosen < 2 ** group.length - 1; chosen++) {
    const isRight = (_, place) => chosen & (1 << place);
    splits.push([group.filter((each, place) => !isRight(each, place)), group.filter(isRight)]);
  }
  return splits.sort(([a], [b]) => b.length - a.length);
}

/** Board steps that win from these tiles, or null if there are none. */
export function wayFrom(tiles, terms) {
  const { rules, target, bans = [] } = terms;
  const signs = Object.keys(ROUGHLY).filter((sign) => sign !== "^" || rules.includes("power"));
  const splits = (group) => splitsOf(group, isInAnyOrder(terms));
  const tables = new Map();

  function worked(sign, ...parts) {
    const value = attempt(() => STEPS[sign](parts[0].value, parts[1]?.value));
    return Array.isArray(value) && !banOn(sign, value, bans) ? { value, sign, parts } : null;
  }
  const negated = (made) => (made && rules.includes("negate") ? worked("±", made) : null);

  /** The group's digits as one number, in each order that is allowed. */
  function joins(group) {
    if (group.length === 1) return tiles[group[0]].sign ? [] : [tiles[group[0]]];
    if (!rules.includes("join")) return [];
    const pairs = splits(group).filter(([, right]) => right.length === 1);
    const tries = pairs.flatMap(([left, right]) => joins(left).flatMap((a) => joins(right).map((b) => [a, b])));
    return tries.map(([a, b]) => attempt(() => step("Join", a, b, terms))).filter(({ value }) => value);
  }

  const either = (made, visit) => made && (visit(made) || (negated(made) && visit(negated(made))));

  /** Calls `visit` with each step on a left and a right that may have one of `sizes`, until that gives something. */
  function combine(lefts, rights, sizes, visit) {
    for (const sign of signs) {
      for (const a of lefts) {
        for (const b of rights) {
          const found = mayMake(sizes, sign, a.rough, b.rough) && either(worked(sign, a.made, b.made), visit);
          if (found) return found;
        }
      }
    }
    return null;
  }

  /** Likewise for all that a group makes. `meet` gives what one split of it finds. */
  function search(group, sizes, visit, meet = (left, right) => combine(tableOf(left), tableOf(right), sizes, visit)) {
    const whole = group.length === 1 ? [tiles[group[0]]] : joins(group);
    let found;
    for (const made of whole) found ||= either(made, visit);
    for (const [left, right] of splits(group)) found ||= meet(left, right);
    return found || null;
  }

  function tableOf(group) {
    const name = group.join();
    if (!tables.has(name)) {
      const values = new Map();
      search(group, null, (made) => {
        const key = `${made.value[0]}/${made.value[1]}`;
        if (!values.has(key)) values.set(key, withRough(made));
      });
      tables.set(name, [...values.values()]);
    }
    return tables.get(name);
  }

  const goal = Math.abs(target);
  const finish = (lefts, rights) => combine(lefts, rights, [goal], isWin);
  const isWin = (made) => equals(made, target) && made;

  /** The largest groups are never tabled: only what could go with the one other tile is worked out. */
  function lastStep(left, right) {
    if (left.length > 1 && right.length > 1) return finish(tableOf(left), tableOf(right));
    const [rest, last] = right.length === 1 ? [left, tableOf(right)] : [right, tableOf(left)];
    const meetLast = (made) => (rest === left ? finish([withRough(made)], last) : finish(last, [withRough(made)]));
    return search(rest, sizesBefore(goal, Math.abs(last[0].rough)), meetLast);
  }

  const win = search([...tiles.keys()], [goal], isWin, lastStep);
  return win && stepsTo(tiles, [win]);
}
