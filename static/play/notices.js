// What the player must be told of moves whose board has gone. Each is stored until it has been on screen.

import { clearBanner, showBanner } from "../site/banner.js";
import { isAnothers, load, save, token } from "../site/page.js";
import { take } from "./older.js";

const MOST = 20;
const READ_AFTER = 5000;
let notices = (load("notices") ?? []).filter((notice) => !isAnothers(notice));
let timer;
let onScreen = "";

/** Bad news is never replaced by good. */
export function addNotice(text, isGood = false) {
  const bad = notices.filter((notice) => !notice.isGood && notice.text !== text);
  notices = isGood && bad.length ? bad : [...bad, { text, isGood, token: token() }].slice(-MOST);
  save("notices", notices);
}

function dismiss() {
  notices = [];
  take("notices");
  clearBanner(onScreen);
}

export function showNotices() {
  if (!notices.length) return;
  onScreen = notices.map(({ text }) => text).join(" ");
  showBanner(onScreen, dismiss, "OK");
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || take("notices"), READ_AFTER);
}

const news = take("news");
if (news) addNotice(news.text, news.isRight);
if (!notices.length) take("notices");
