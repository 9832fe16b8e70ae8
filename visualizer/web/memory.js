// What an entry of the browser's history keeps beside its address. It is still there after a reload, and after Back.

/**
 * @typedef {object} Memory
 * @property {string} [theme]
 * @property {[left: number, top: number][]} [scrolls]
 * @property {boolean} [isOverView] the entry before this one has the same view
 */

/**
 * A browser ignores a page that changes its history too often, so only news is written.
 * @param {Memory} changes
 */
export function remember(changes) {
  const state = { ...history.state, ...changes };
  if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
}

function scrollers() {
  return [document.documentElement, ...document.querySelectorAll(".scroll")];
}

export function rememberScrolls() {
  remember({ scrolls: scrollers().map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]) });
}

/** @param {Memory["scrolls"]} scrolls a view that has none starts at its top */
export function restoreScrolls(scrolls = []) {
  scrollers().forEach((scroller, at) => scroller.scrollTo(...(scrolls[at] ?? [0, 0])));
}
