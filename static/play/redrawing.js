// Drawing a page's results afresh, in place. A reload would cancel a link that is on its way, and lose what is typed.

import { reach } from "../site/reaching.js";
import { tap } from "./tapping.js";

const RECORDS = "[data-record]";
const NOTICES = "main > .notice:not(#waiting)";

/** Whatever the player has opened, typed or focused stays so. */
function replace(old, fresh) {
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  const folds = [old, fresh].map((part) => [...part.querySelectorAll("details:not(.share)")]);
  if (folds[0].length === folds[1].length) {
    for (const [index, fold] of folds[0].entries()) folds[1][index].open ||= fold.open;
  }
  const typed = [...old.querySelectorAll("input:not([type=hidden]), select")].filter((field) => field.name);
  old.replaceChildren(...fresh.childNodes);
  for (const field of typed) {
    const same = field.id ? `#${field.id}` : `[name="${field.name}"][value="${CSS.escape(field.defaultValue)}"]`;
    old.querySelector(same)?.replaceWith(field);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  window.htmx?.process(old);
}

/** Gives whether it could. */
export async function redraw() {
  const address = location.href;
  const response = await reach(address);
  const html = response?.status < 500 && (await response.text().catch(() => ""));
  await tap;
  if (!html || address !== location.href) return false;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [main, freshMain] = [document, fresh].map((each) => each.querySelector("main[data-moved]"));
  if (response.redirected || !main || !freshMain) {
    location.replace(response.url); // It has become another page.
    return false;
  }
  document.title = fresh.title;
  main.dataset.moved = freshMain.dataset.moved;
  if (!main.matches(RECORDS)) {
    for (const notice of document.querySelectorAll(NOTICES)) notice.remove();
    main.prepend(...fresh.querySelectorAll(NOTICES));
  }
  const parts = fresh.querySelectorAll(RECORDS);
  for (const [index, part] of document.querySelectorAll(RECORDS).entries()) replace(part, parts[index]);
  return true;
}
