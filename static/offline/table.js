// Looking puzzles up in the table that the server made for when there is no signal.

export const numbersOf = (name) => name.split(name.includes("-") ? "-" : "").map(Number);

/** A map from each solvable puzzle's name, such as 6140 or 3-3-8-8, to its level, its trick and its board steps. */
export async function readTable(address) {
  const puzzles = new Map();
  for (const [steps, levels, trick] of await (await fetch(address)).json()) {
    for (const [level, names] of Object.entries(levels)) {
      for (const name of names.split(" ")) puzzles.set(name, { level, trick, steps });
    }
  }
  return puzzles;
}
