// What only the server has: the leaderboard, the list of studies, and one study's trials.
import { counted, element, find, setLines, setMenu, setText } from "./dom.js";
import { choose, goTo, routeMenu, routed } from "./route.js";
import { drawProgress } from "./run_plots.js";
import { USUAL_ROWS } from "./sources.js";
import { SortableTable } from "./table.js";

/**
 * @import { Memo } from "./redraws.js"
 * @import { Leaderboard, Progress, ViewData } from "./report.js"
 */

function tickedRuns() {
  return routed("ticked")?.split(",") ?? [];
}

/**
 * @param {HTMLTableCellElement} cell
 * @param {string[][]} row of the leaderboard
 */
function fillTick(cell, [[id], [name]]) {
  const box =
    cell.querySelector("input") ?? cell.appendChild(element("input", { type: "checkbox", autocomplete: "off" }));
  const others = tickedRuns().filter((other) => other !== id);
  if (box.ariaLabel !== `Compare ${name}`) box.ariaLabel = `Compare ${name}`;
  box.checked = tickedRuns().includes(id);
  box.onchange = () => choose({ ticked: [...others, ...(box.checked ? [id] : [])].join() || undefined });
}

export class WorkspaceView {
  /** @param {Memo} plots */
  constructor(plots) {
    this.plots = plots;
    const tableIn = (/** @type {string} */ section, options = {}) =>
      new SortableTable(find(document, `#${section} .scroll`, HTMLElement), options);
    this.leaderboard = tableIn("leaderboard", { firstRows: Infinity, fillLead: fillTick });
    this.studies = tableIn("studies");
    this.trials = tableIn("trials");
    this.rows = routeMenu(find(document, "#rows", HTMLSelectElement), "rows");
    this.problem = routeMenu(find(document, "#problem select", HTMLSelectElement), "problem");
    this.compare = find(document, "#compare", HTMLButtonElement);
  }

  /** @param {ViewData} view */
  show({ runCount, leaderboard, studies, study }) {
    const isShown = {
      empty: runCount === 0,
      leaderboard,
      history: leaderboard && leaderboard.progress.points.length > 1,
      studies: studies?.rows.length,
      trials: study,
      "study-progress": study,
    };
    for (const [id, shown] of Object.entries(isShown)) find(document, `#${id}`, HTMLElement).hidden = !shown;
    if (studies) this.studies.show(studies);
    if (leaderboard) this.#showLeaderboard(leaderboard, runCount ?? 0);
    if (study) {
      setText(document, "#study-progress h2", `Study ${routed("study")}`);
      setText(document, "#trials .note", study.note);
      this.trials.show(study.table);
      this.#plot("study-progress", study.progress);
    }
  }

  /**
   * @param {Leaderboard} leaderboard
   * @param {number} runCount
   */
  #showLeaderboard({ table, cautions, progress, problem, problems }, runCount) {
    const shown = table.rows.length < runCount ? `${table.rows.length} of ` : "";
    const direction = progress.isHigherBetter ? "" : " Lower is better.";
    setText(
      document,
      "#leaderboard header .note",
      `${shown}${counted(runCount, "run")}, each against the best.${direction}`,
    );
    find(document, "#problem", HTMLElement).hidden = problems.length < 2;
    setMenu(
      this.problem,
      problem,
      problems.map((name) => [name, name]),
    );
    setMenu(this.rows, routed("rows"), [
      ["", `the last ${USUAL_ROWS}`],
      ["100", "the last 100"],
      ["1000000", "all"],
    ]);
    // The oldest is the baseline.
    const ticked = table.rows
      .map(([[id]]) => id)
      .filter((id) => tickedRuns().includes(id))
      .reverse();
    this.compare.disabled = ticked.length < 2;
    this.compare.onclick = () => goTo({ runs: ticked.join() });
    this.leaderboard.show(table);
    setLines(find(document, "#leaderboard .cautions", HTMLElement), cautions);
    if (progress.points.length > 1) this.#plot("history", progress);
  }

  /**
   * @param {string} section
   * @param {Progress} progress
   */
  #plot(section, progress) {
    this.plots.run(section, [], () => drawProgress(find(document, `#${section} canvas`, HTMLCanvasElement), progress));
  }
}
