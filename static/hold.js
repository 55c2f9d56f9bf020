// It runs before the rest of its page is drawn, so that a figure which may be short never shows.
// play/catching-up.js then takes over. If that doesn't come, the page shows after 4 s all the same.
{
  const main = document.querySelector("main");
  const moved = document.cookie.match(/(?:^|; )make10_moved=(\w*)/)?.[1] ?? "";
  try {
    if (moved !== main.dataset.moved || Object.keys(localStorage).some((name) => /^(move |outbox)/.test(name))) {
      main.dataset.behind = "held";
      setTimeout(() => main.dataset.behind && main.setAttribute("data-behind", "shown"), 4000);
    }
  } catch {
    // With no storage, no move outlives its board.
  }
}
