// The view, its menus and its open case stand in the address, after the #. So a view can be reloaded, and Back works.
// The window gets a "hashchange" event after each change.
import { element, find } from "./dom.js";

/** @typedef {Record<string, string | undefined>} RouteChanges undefined removes a key */

const KEYS_OF_A_RUN = ["run", "beside", "baseline", "worstOf"];

/** @type {Map<string, string>} ids, by the other words that an address may use for the runs on show */
export const runAliases = new Map();

/** @param {string} key */
export function routed(key) {
  const value = new URLSearchParams(location.hash.slice(1)).get(key);
  return value !== null && KEYS_OF_A_RUN.includes(key) ? (runAliases.get(value) ?? value) : value;
}

/**
 * The address after some changes. Other runs or another study begin afresh.
 * @param {RouteChanges} changes
 */
export function linkTo(changes) {
  const route = new URLSearchParams("runs" in changes || "study" in changes ? "" : location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) route.delete(key);
    else route.set(key, value);
  }
  return `#${route.toString().replaceAll("%2C", ",")}`;
}

/**
 * Goes to another view, from which Back returns.
 * @param {RouteChanges} changes
 */
export function goTo(changes) {
  history.pushState(null, "", linkTo(changes));
  dispatchEvent(new Event("hashchange"));
}

/**
 * Changes a choice within the view.
 * @param {RouteChanges} changes
 */
export function choose(changes) {
  history.replaceState(history.state, "", linkTo(changes));
  dispatchEvent(new Event("hashchange"));
}

/**
 * Closes what was opened over a view. It leaves the history too, so that Back does not open it again.
 * @param {RouteChanges} changes
 */
export function comeBack(changes) {
  choose(changes);
  if (!history.state?.isOverView) return;
  const { hash } = location;
  addEventListener("popstate", () => history.replaceState(history.state, "", hash || "#"), { once: true });
  history.back();
}

/**
 * Shows a key of the address in a menu, which then changes it. A menu that is open stays open if it can.
 * @param {string} selector
 * @param {string} key
 * @param {string[][]} [options] each a value and its text; by default those that it has
 * @param {string} [usual] the choice if the address has none; by default the first
 * @returns {string} the choice that it shows
 */
export function routedMenu(selector, key, options, usual) {
  const menu = find(document, selector, HTMLSelectElement);
  menu.autocomplete = "off"; // or Back would bring a choice that the address does not have
  const change = key === "runs" ? goTo : choose; // other runs are another view
  menu.onchange = () => change({ [key]: menu.value || undefined });
  const present = [...menu.options].map(({ value, textContent }) => [value, textContent]);
  if (options && JSON.stringify(options) !== JSON.stringify(present))
    menu.replaceChildren(...options.map(([value, text]) => element("option", { value }, text)));
  const optionOf = (/** @type {unknown} */ choice) => [...menu.options].find(({ value }) => value === choice);
  const shown = optionOf(routed(key)) ?? optionOf(usual) ?? menu.options[0];
  if (shown && !shown.selected) shown.selected = true;
  return menu.value;
}
