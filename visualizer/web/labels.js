// Short labels for long names, which still differ. The runs of a sweep differ only in a few digits here and there.
import { FONT } from "./theme.js";

const WIDEST_LABEL = 215;
/** Of the window's width. */
const LABEL_SHARE = 0.4;
const WORD_BREAK = /(?=-\D)/;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string[]} labels */
export function widthOfLabels(labels) {
  ruler.font = `13px ${FONT}`;
  return Math.max(0, ...labels.map((label) => ruler.measureText(label).width));
}

/** @type {((name: string, longNames: string[]) => string)[]} from the most readable to the least; none cuts a number */
const SHORTENINGS = [
  withoutSolver,
  (name) => abbreviated(withoutSolver(name)),
  (name) => abbreviated(name),
  withoutSharedWords,
  (name, longNames) => abbreviated(withoutSharedWords(name, longNames)),
  (name, longNames) => abbreviated(withoutSharedWords(name, longNames), 1),
  (name) => name.replace(/^(.{8}).+(.{8})$/u, "$1…$2").replace(/[\d.]*…[\d.]*/, "…"),
];

/** @param {string} name such as anneal-hot=10-cold=1 */
function withoutSolver(name) {
  return name.replace(/^[^=]+-(?=[^-=]+=)/, "…");
}

/**
 * @param {string} name
 * @param {string[]} names which it is among
 */
function withoutSharedWords(name, names) {
  const isShared = (/** @type {string} */ word) => names.every((other) => other.split(WORD_BREAK).includes(word));
  const words = name.split(WORD_BREAK);
  if (words.every(isShared)) return name;
  return words.reduce((label, word) => label + (isShared(word) ? "…" : word), "").replace(/…+-?/g, "…");
}

/** @param {string} name whose parameters' keys are cut */
function abbreviated(name, letters = 4) {
  return name.replace(new RegExp(`([^-=…]{${letters}})[^-=…]{2,}=`, "gu"), "$1…=");
}

/**
 * If no labels both fit and differ, the narrowest that differ.
 * @param {string[]} names which differ
 */
export function shortLabels(names) {
  const room = Math.min(WIDEST_LABEL, LABEL_SHARE * innerWidth);
  const longNames = names.filter((name) => widthOfLabels([name]) > room);
  const distinct = SHORTENINGS.map((shorten) =>
    names.map((name) => (longNames.includes(name) ? shorten(name, longNames) : name)),
  ).filter((labels) => new Set(labels).size === names.length);
  const excess = (/** @type {string[]} */ labels) => Math.max(0, widthOfLabels(labels) - room);
  return [...distinct, names].reduce((best, labels) => (excess(labels) < excess(best) ? labels : best));
}
