// The server's time of day, in tenths of a second, as well as this phone can tell it.

import { load, save } from "../site/page.js";

const JUMP = 20;
// `skew` corrects the phone's clock. `back` and `forward` are when it last jumped each way.
const clock = { version: 1, skew: load("memory")?.skew ?? 0, wall: 0, back: 0, forward: 0, ...load("clock") };
// Date.now keeps counting while a phone sleeps, but can be changed. performance.now is the opposite.
let wall = Math.max(clock.wall, Date.now());
let steady = performance.now();

export function now() {
  const jump = Math.round((Date.now() - wall - (performance.now() - steady)) / 100);
  [wall, steady] = [Date.now(), performance.now()];
  if (jump < -JUMP) clock.skew -= jump;
  const moment = Math.round(wall / 100) + clock.skew;
  if (Math.abs(jump) > JUMP) clock[jump < 0 ? "back" : "forward"] = moment;
  if (Math.abs(wall - clock.wall) > 1000) {
    clock.wall = wall;
    save("clock", clock);
  }
  return moment;
}

export function setClock(moment) {
  const behind = moment - now();
  clock.skew += behind;
  clock.back = Math.min(clock.back, moment);
  clock.forward = Math.min(clock.forward, moment);
  save("clock", clock);
}

export const skew = () => clock.skew;

/** Which way the phone's clock has jumped since a moment, if it has. */
export const jumpSince = (moment) => ["back", "forward"].find((way) => clock[way] > moment) ?? "";
