// The calculator pages. The palette only edits the text box, which the server reads as if it were typed.

import { announce, make, onClick } from "../site/page.js";

const box = () => document.getElementById("buttons");
/** The server's reading of the box, since only it knows that `+3 -7` is two buttons and `x 2` is one. */
let reading = {};
const chosen = () => (reading.text === box().value && reading.faces ? reading.faces : box().value.split(",").map((face) => face.trim()).filter(Boolean));

async function read() {
  const text = box().value;
  showChosen();
  if (!/[^,]\s+\S/.test(text)) return;
  const address = `/calculator/buttons.json?${new URLSearchParams({ buttons: text })}`;
  const { faces, error } = await fetch(address).then((response) => response.json()).catch(() => ({}));
  if (text === box()?.value) reading = { text, faces, error };
  showChosen();
}

function choose(faces) {
  box().value = faces.join(", ");
  showChosen();
}

function showChosen() {
  if (!box()) return;
  const keys = chosen().map((face, place) => {
    const key = make("button", { type: "button", textContent: face, ariaLabel: `Remove ${face}` });
    key.dataset.remove = place;
    return key;
  });
  const problem = reading.text === box().value && reading.error;
  const note = make("span", { className: "quiet", textContent: box().hasAttribute("aria-invalid") ? "" : problem });
  document.querySelector(".chosen").replaceChildren(...(problem ? [note] : keys));
}

function add(face) {
  choose([...chosen(), face]);
  announce(`Added ${face}`);
}

/** Ask for the numbers that go where a key's face has a #. */
function ask(face) {
  const dialog = document.getElementById("ask");
  const names = face.includes("=>") ? ["Replace", "With"] : ["Number"];
  const titles = { "#": "Which digits go on the end?", "#=>#": "Which digits become which?" };
  dialog.querySelector("h2").textContent = titles[face] ?? "What number is on the button?";
  const isSigned = /^[×÷]/.test(face);
  const pattern = `${isSigned ? "(-|−)?" : ""}[0-9]{1,6}`;
  const pieces = face.split(/(#)/).filter(Boolean);
  const parts = pieces.map((part) =>
    part === "#"
      ? make("input", { inputMode: "numeric", pattern, required: true, ariaLabel: names.shift() })
      : make("span", { textContent: part }),
  );
  const boxes = parts.filter((part) => part.matches("input"));
  boxes[0].id = "asked";
  const flip = make("button", { type: "button", textContent: "±", ariaLabel: "Change the sign" });
  flip.dataset.flip = "asked";
  dialog.querySelector(".asked").replaceChildren(...parts, ...(isSigned ? [flip] : []));
  dialog.querySelector("form").onsubmit = ({ submitter }) => {
    if (submitter.value) add(parts.map((part, place) => part.value ?? pieces[place]).join(""));
  };
  dialog.showModal();
}

onClick("[data-add]", ({ dataset }) => (dataset.add.includes("#") ? ask : add)(dataset.add));
onClick("[data-remove]", ({ dataset }) => {
  announce(`Removed ${chosen()[dataset.remove]}`);
  choose(chosen().filter((_, place) => place !== Number(dataset.remove)));
  document.querySelector(".chosen button, .palette button").focus();
});
document.addEventListener("input", ({ target }) => target === box() && read());
document.addEventListener("htmx:afterSettle", () => box() && read());
if (box()) read();

// In play, a key's link is right only for the screen that it came with. So a tap made while the
// last is on its way waits, and is made again on the new keys.
let waiting = [];
function holdEarlyTap(event) {
  const key = event.target.closest(".calculator a");
  if (!key || !document.querySelector(".htmx-request, .htmx-settling")) return;
  event.preventDefault();
  event.stopPropagation();
  waiting.push(key.id);
}
function replayTap() {
  while (waiting.length) {
    const key = document.getElementById(waiting.shift());
    if (key?.href && !key.matches(".primary")) return key.click();
  }
}
document.addEventListener("click", holdEarlyTap, true);
document.addEventListener("htmx:afterSettle", () => setTimeout(replayTap));
document.addEventListener("htmx:error", () => (waiting = []));
