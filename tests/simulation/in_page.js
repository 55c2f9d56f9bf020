// The player's eyes and fingers, given the selectors in markup.py. Each call runs within one turn of
// the page, so nothing can change between what the player sees and what they tap.

function makePlayer(selectors) {
  const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isVisible);
  const has = (selector) => Boolean(document.querySelector(selector));
  const words = (element) => element.innerText.replace(/\s+/g, " ").trim();
  const labelOf = (element) => element.ariaLabel ?? words(element);
  const usable = (selector) => all(selector).filter((element) => !element.matches(":disabled, [inert], [inert] *"));
  const button = (label) => usable("button").find((element) => labelOf(element) === label);

  function look() {
    if (location.protocol !== "http:") return { is_loaded: location.protocol === "chrome-error:" };
    const [board] = all(selectors.board);
    const [navigation] = performance.getEntriesByType("navigation");
    const shares = usable(selectors.share);
    return {
      document: performance.timeOrigin,
      path: location.pathname,
      is_loaded: document.readyState === "complete" || navigation?.domContentLoadedEventEnd > 0,
      is_scripted: has(selectors.scripted),
      is_kept: has(selectors.kept),
      is_behind: has(selectors.behind),
      has_notice: all(selectors.notice).length > 0,
      puzzle: board?.getAttribute(selectors.puzzle) ?? null,
      has_win_card: all(selectors.winCard).length > 0,
      has_train: all(selectors.train).length > 0,
      figures: all(selectors.figures).map(words),
      standings: all(selectors.standings).map(words),
      rounds: all(selectors.rounds).map(words),
      shares: shares.map((share) => [words(share), share.querySelector(selectors.shareLink)?.value ?? ""]),
      folds: usable("details:not([open]) > summary").map(words),
      buttons: Object.fromEntries(board ? [] : usable("button").map((each) => [labelOf(each), words(each.form ?? each)])),
      waiting: Object.keys(localStorage).filter((name) => name.startsWith("move ")).length,
    };
  }

  const targets = {
    press: button,
    pressIfThere: (label) => button(label) ?? document.createElement("button"),
    unfold: (label) => usable("summary").find((element) => words(element) === label),
    gap: (place) => usable(selectors.gap)[place],
    follow: (name) => usable(selectors[name])[0],
    fill: (name) => usable(selectors[name])[0],
  };

  /** Gives whether it was all done. It does nothing unless the screen is still as `seen` says. */
  function act(seen, steps) {
    const now = look();
    if (Object.keys(seen).some((name) => JSON.stringify(seen[name]) !== JSON.stringify(now[name]))) return false;
    for (const [verb, name, text] of steps) {
      const target = targets[verb](name);
      if (!target) return false;
      if (verb === "fill") {
        target.value = text;
        target.dispatchEvent(new Event("input", { bubbles: true }));
      } else {
        target.click();
      }
    }
    return true;
  }

  return { look, act };
}
