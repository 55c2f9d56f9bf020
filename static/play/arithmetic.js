// One exact step, as arithmetic.py does it. A test holds the two together.
// A value is [top, bottom] in lowest terms, on BigInt. A step with no value throws a Refusal.

// Not an Error, whose stack trace would make the coach's search slow.
export class Refusal {
  constructor(message) {
    this.message = message;
  }
}

const LIMIT = 10n ** 100n;
const TOO_BIG = "That is past the limit of 100 digits.";

const size = (number) => (number < 0n ? -number : number);
const bits = (number) => BigInt(number.toString(2).length);
const gcd = (a, b) => (b ? gcd(b, a % b) : a);

export function refuse(reason) {
  throw new Refusal(reason);
}

function fraction(top, bottom) {
  if (!bottom) refuse("That divides by zero.");
  const common = gcd(size(top), size(bottom)) * (bottom < 0n ? -1n : 1n);
  const value = [top / common, bottom / common];
  return value.every((part) => size(part) < LIMIT) ? value : refuse(TOO_BIG);
}

function wholeRoot(number, degree) {
  if (number < 2n) return number;
  let root = 0n;
  // Each bit of the root in turn, from the highest that it could have.
  for (let bit = degree < bits(number) ? bits(number) / degree : -1n; bit >= 0n; bit--) {
    if ((root + (1n << bit)) ** degree <= number) root += 1n << bit;
  }
  return root && root ** degree === number ? root : refuse("That has no exact value.");
}

function root([top, bottom], degree = 2n) {
  if (top < 0n) refuse("That takes a root of a negative number.");
  return [wholeRoot(top, degree), wholeRoot(bottom, degree)];
}

function power(base, [times, degree]) {
  let [top, bottom] = degree === 1n ? base : root(base, degree);
  if (!top && times <= 0n) refuse(`Zero to ${times ? "a negative power" : "the power of zero"} has no value.`);
  if (times < 0n) [top, bottom, times] = [bottom, top, -times];
  const doublings = bits(size(top) | size(bottom)) - 1n;
  if (doublings * times >= bits(LIMIT)) refuse(TOO_BIG);
  // Browsers refuse a huge exponent even on 0 and ±1, where only odd or even matters.
  if (!doublings && times > 2n) times = 2n - (times % 2n);
  return fraction(top ** times, bottom ** times);
}

function factorial([top, bottom]) {
  if (top < 0n || bottom > 1n) refuse("A factorial needs a whole number from 0 up.");
  let product = 1n;
  for (let factor = 2n; factor <= top; factor++) [product] = fraction(product * factor, 1n);
  return [product, 1n];
}

export const STEPS = {
  "+": ([a, b], [c, d]) => fraction(a * d + c * b, b * d),
  "−": ([a, b], [c, d]) => fraction(a * d - c * b, b * d),
  "×": ([a, b], [c, d]) => fraction(a * c, b * d),
  "÷": ([a, b], [c, d]) => fraction(a * d, b * c),
  "^": power,
  "√": (value) => root(value),
  "!": factorial,
  "±": ([top, bottom]) => [-top, bottom],
};
