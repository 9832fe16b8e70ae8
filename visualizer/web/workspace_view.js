// What only the server has: the leaderboard and the list of studies.
import { showCard } from "./cards.js";
import { counted, element, find } from "./dom.js";
import { choose, goTo, routed, routedMenu } from "./route.js";
import { USUAL_ROWS } from "./sources.js";

/** @import { Leaderboard, ViewData } from "./report.js" */

function tickedRuns() {
  return routed("ticked")?.split(",") ?? [];
}

/**
 * @param {HTMLTableCellElement} cell
 * @param {string[][]} row of the leaderboard
 * @param {Record<string, string>} link a duel's has two runs
 */
function fillTick(cell, [, [name]], { runs }) {
  const box =
    cell.querySelector("input") ?? cell.appendChild(element("input", { type: "checkbox", autocomplete: "off" }));
  const ids = runs.split(",");
  if (box.ariaLabel !== `Compare ${name}`) box.ariaLabel = `Compare ${name}`;
  box.checked = ids.some((id) => tickedRuns().includes(id));
  box.onchange = () => {
    const others = tickedRuns().filter((id) => !ids.includes(id));
    choose({ ticked: [...others, ...(box.checked ? ids : [])].join() || undefined });
  };
}

/**
 * @param {Leaderboard} leaderboard
 * @param {number} runCount
 */
function showLeaderboard({ table, cautions, progress, problem, problems }, runCount) {
  const ids = (table.links ?? []).flatMap(({ runs }) => runs.split(","));
  const shown = ids.length < runCount ? `${ids.length} of ` : "";
  const direction = progress.isHigherBetter ? "" : " Lower is better.";
  const note = `${shown}${counted(runCount, "run")}, each against the best.${direction}`;
  showCard("leaderboard", true, { note, table, cautions, firstRows: Infinity, fillLead: fillTick });
  showCard("problem", problems.length > 1);
  const options = problems.map((name) => [name, name]);
  routedMenu("#problem select", "problem", options, problem);
  routedMenu("#rows", "rows", [
    ["", `the last ${USUAL_ROWS}`],
    ["100", "the last 100"],
    ["1000000", "all"],
  ]);
  const ticked = () => ids.filter((id) => tickedRuns().includes(id)); // the server lists every ticked run
  const compare = find(document, "#compare", HTMLButtonElement);
  compare.disabled = ticked().length < 2;
  compare.onclick = () => goTo({ runs: ticked().toReversed().join() }); // the oldest is the baseline
}

/** @param {ViewData} view */
export function showWorkspace({ runCount, leaderboard, studies }) {
  showCard("empty", runCount === 0);
  showCard("leaderboard", leaderboard);
  if (leaderboard) showLeaderboard(leaderboard, runCount ?? 0);
  showCard("studies", studies?.rows.length, { table: studies });
}
