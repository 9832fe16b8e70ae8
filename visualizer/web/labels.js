// Short labels for long names, which still differ. The runs of a sweep differ only in a few digits here and there.

const LONGEST_LABEL = 30;

/** @type {((name: string) => string)[]} from the most readable to the least */
const SHORTENINGS = [
  withoutSolver,
  (name) => abbreviated(withoutSolver(name)),
  abbreviated,
  (name) => [...name].toSpliced(LONGEST_LABEL / 2, [...name].length - LONGEST_LABEL + 1, "…").join(""),
];

/** @param {string} name such as anneal-hot=10-cold=1 */
function withoutSolver(name) {
  return name.replace(/^[^=]+-(?=[^-=]+=)/, "…");
}

/** @param {string} name whose parameters' keys are cut */
function abbreviated(name) {
  return name.replace(/([^-=…]{4})[^-=…]{2,}=/gu, "$1…=");
}

/** @param {string[]} names which differ */
export function shortLabels(names) {
  const isShort = (/** @type {string} */ label) => [...label].length <= LONGEST_LABEL;
  const distinct = SHORTENINGS.map((shorten) => names.map((name) => (isShort(name) ? name : shorten(name)))).filter(
    (labels) => new Set(labels).size === names.length,
  );
  return distinct.find((labels) => labels.every(isShort)) ?? distinct[0] ?? names;
}
