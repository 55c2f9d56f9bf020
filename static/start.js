// Every page starts here. The game's modules load only where there is something to send or remember.

import "./site/connection.js";
import "./site/revealing.js";
import "./site/sharing.js";
import "./site/site.js";
import { withStorage } from "./site/page.js";

const catchUp = () => import("./play/catching-up.js").catch(() => {}); // The moves stay in storage.

const hasPlayed = withStorage(Object.keys)?.some((name) => /^(move |outbox|memory|notices|news)/.test(name));
if (hasPlayed || document.querySelector("[data-confirmed], [data-behind]")) catchUp();
else addEventListener("storage", catchUp, { once: true });
