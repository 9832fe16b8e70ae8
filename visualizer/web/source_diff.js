// The difference between two runs' sources, as `ahc diff` prints it.
import { element, find, setText } from "./dom.js";
import { Refusal } from "./sources.js";

/**
 * @import { Run } from "./report.js"
 * @import { ServerSource } from "./sources.js"
 */

const TINT_OF_LINE = /** @type {const} */ ([
  [/^(---|\+\+\+) /, "strong"],
  [/^\+/, "added"],
  [/^-/, "removed"],
  [/^@@/, "note"],
]);

/**
 * @param {ServerSource} source
 * @param {Run[]} runs the earlier and the later
 * @param {() => void} onServerAway
 */
export async function showSourceDiff(source, runs, onServerAway) {
  const section = find(document, "#sources", HTMLElement);
  const title = `From ${runs[0].name} to ${runs[1].name}.`;
  const listing = element("pre", { tabIndex: 0 });
  find(section, "pre", HTMLElement).replaceWith(listing);
  setText(section, "header .note", title);
  const text = await source.diff(runs.map(({ id }) => id)).catch((error) => {
    if (!(error instanceof Refusal)) onServerAway();
    return `${error.message}`;
  });
  for (const line of (text || "The sources and the parameters are the same.").split(/(?<=\n)/)) {
    const className = TINT_OF_LINE.find(([pattern]) => pattern.test(line))?.[1] ?? "";
    listing.append(element("span", { className }, line));
  }
}
