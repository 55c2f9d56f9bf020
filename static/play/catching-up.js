// On any page: remember the rounds that it shows, send what is waiting, and then show what that changed.

import { isTyping } from "../site/page.js";
import { confirm } from "./memory.js";
import "./outbox.js";

for (const { dataset } of document.querySelectorAll("[data-confirmed]")) {
  for (const [key, round] of Object.entries(JSON.parse(dataset.confirmed))) confirm(key, round);
}

// A reload would cancel a link that is on its way, or send a form again.
let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
});
addEventListener("outbox:sent", () => {
  if (document.querySelector("[data-record]") && !isLeaving && !isTyping())
    location.replace(location.href.split("#")[0]);
});
