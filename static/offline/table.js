// Looking puzzles up in the table that the server made for when there is no signal.

/** A map from each solvable puzzle's name, such as 6140 or 3-3-8-8, to its level and hints. */
export async function readTable(address) {
  const puzzles = new Map();
  for (const [stencils, levels] of await (await fetch(address)).json()) {
    for (const [level, names] of Object.entries(levels)) {
      for (const name of names.split(" ")) {
        const numbers = name.split(name.includes("-") ? "-" : "");
        const hints = () => stencils.map((hint) => hint.replace(/\d/g, (place) => numbers[place]));
        puzzles.set(name, { level, hints });
      }
    }
  }
  return puzzles;
}
