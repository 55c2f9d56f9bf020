// A rush has one go, and its clock starts when Go reaches the site, whether or not the reply comes back.
// So Go is sent from here, once, and the page then looks for the board for as long as a rush lasts.

import { PATIENCE, SLOW, showBanner } from "../site/banner.js";
import { reach } from "../site/reaching.js";

const LOOK_EVERY = 1500;
const LOOK_FOR = 3 * 60 * 1000;
let isSending = false;
let looking;

function stopLooking() {
  clearInterval(looking);
  looking = null;
}

function leadOn(board) {
  stopLooking();
  location.assign(board);
}

/** Until the rush has begun, its first board's address leads back to this page. */
async function look(board) {
  const wasSending = isSending;
  const response = await reach(board, { method: "HEAD" });
  if (!response?.ok || !looking) return;
  if (/\/\d+$/.test(new URL(response.url).pathname.replace(location.pathname, ""))) leadOn(board);
  else if (!wasSending) showBanner("That didn’t get through, so your rush hasn’t started. Tap Go again.");
}

function startLooking(board, cause) {
  showBanner(`${cause} If your rush has started, we’ll take you to it.`);
  stopLooking();
  looking = setInterval(look, LOOK_EVERY, board);
  setTimeout(clearInterval, LOOK_FOR, looking);
}

async function go(form) {
  const board = form.getAttribute("action");
  const body = new URLSearchParams([...new FormData(form), ["action", "go"]]);
  const slow = setTimeout(startLooking, PATIENCE, board, SLOW);
  isSending = true;
  const response = await reach(board, { method: "POST", body, headers: { Accept: "application/json" } });
  isSending = false;
  clearTimeout(slow);
  if (!response) startLooking(board, "No signal.");
  else if (response.status === 400) showBanner((await response.json()).problem);
  else leadOn(board);
}

addEventListener(
  "submit",
  (event) => {
    if (event.target.id !== "go") return;
    event.preventDefault();
    go(event.target);
  },
  { capture: true },
);
