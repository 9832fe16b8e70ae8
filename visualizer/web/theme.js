// Light and dark: follows the system until the reader chooses, and gives canvases the style sheet's colours.
import { find } from "./dom.js";
import { remember } from "./memory.js";

const COLOUR_NAMES = "paper ink muted rule shared ahead border closed fault low high accent".split(" ");

function readColours() {
  const style = getComputedStyle(document.documentElement);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const plain = Object.fromEntries(COLOUR_NAMES.map((name) => [name, read(name)]));
  // The last of the hues is the plain one.
  return Object.assign(plain, { hues: read("hues").split(","), shades: read("shades").split(",") });
}

/** The present theme's colours. The document gets a "themechange" event when they change. */
export const colours = readColours();

export const FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";

const rootData = document.documentElement.dataset;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {string} "light", "dark" or "auto" */
let theme = history.state?.theme ?? rootData.theme;

function applyTheme() {
  const isDark = theme === "auto" ? systemIsDark.matches : theme === "dark";
  rootData.theme = isDark ? "dark" : "light";
  find(document, "#theme", HTMLElement).textContent = isDark ? "Light theme" : "Dark theme";
  Object.assign(colours, readColours());
  document.dispatchEvent(new Event("themechange"));
}

applyTheme();
systemIsDark.addEventListener("change", applyTheme);
addEventListener("hashchange", () => remember({ theme })); // it goes along to every view
find(document, "#theme", HTMLElement).addEventListener("click", () => {
  theme = rootData.theme === "dark" ? "light" : "dark";
  remember({ theme });
  applyTheme();
});

/**
 * The colour `share` of the way between two, as red, green and blue.
 * @param {string} from written as #rrggbb
 */
export function mixChannels(from, to = from, share = 0) {
  const channel = (/** @type {string} */ hex, /** @type {number} */ at) => parseInt(hex.slice(at, at + 2), 16);
  return [1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
}

/**
 * The same, as one opaque pixel of an ImageData.
 * @param {string} from
 */
export function pixelOf(from, to = from, share = 0) {
  return new Uint32Array(Uint8Array.of(...mixChannels(from, to, share), 255).buffer)[0];
}
