// Short labels for long names, which still differ. The runs of a sweep differ only in a few digits here and there.

const LONGEST_LABEL = 26;
const WORD = /\p{L}[\p{L}_]{4,}/gu;

/** @param {string} name */
function cutInTheMiddle(name) {
  const letters = [...name];
  const half = LONGEST_LABEL / 2;
  return letters.length > LONGEST_LABEL ? [...letters.slice(0, half), "…", ...letters.slice(1 - half)].join("") : name;
}

/** @param {string[]} labels */
function allDiffer(labels) {
  return new Set(labels).size === labels.length;
}

/** @param {string[]} names which differ */
export function shortLabels(names) {
  const abbreviated = names.map((name) =>
    name.length > LONGEST_LABEL ? name.replace(WORD, (word) => `${[...word].slice(0, 3).join("")}…`) : name,
  );
  const wordsAreShared = names.some((name) => name.length > LONGEST_LABEL && name.includes("="));
  const candidates = [...(wordsAreShared ? [abbreviated] : []), names.map(cutInTheMiddle), abbreviated];
  return candidates.find(allDiffer) ?? names;
}
