// One study: the text that `ahc tune` prints, a plot for each parameter, and the trials.
import { showCard } from "./cards.js";
import { find, fromTemplate, setText } from "./dom.js";
import { axis, dots, drawPlot } from "./plot.js";
import { drawnPlots } from "./redraws.js";
import { routed } from "./route.js";
import { namedAxis } from "./run_plots.js";
import { colours } from "./theme.js";

/** @import { ParameterPlot, ViewData } from "./report.js" */

/** @param {ParameterPlot[]} plots */
function drawParameters(plots) {
  const cards = find(document, "#parameters", HTMLElement);
  while (cards.children.length < plots.length) cards.append(fromTemplate("parameter"));
  [...cards.children].forEach((card, place) => card.toggleAttribute("hidden", place >= plots.length));
  plots.forEach(({ key, x, y, isLog, labels, points }, place) => {
    const card = `#parameters > :nth-child(${place + 1})`;
    setText(document, `${card} h2`, key);
    const values = points.map((point) => point.x);
    const logarithmic = { type: "logarithmic", min: Math.min(...values) / 1.1, max: Math.max(...values) * 1.1 };
    const across = labels.length > 0 ? namedAxis(labels) : axis(x, isLog && points.length > 0 ? logarithmic : {});
    drawPlot(card, [dots(points, colours.accent)], { x: across, y: axis(y) });
  });
}

/** @param {ViewData} view */
export function showStudy({ study }) {
  showCard("study", study, { note: study?.state });
  setText(document, "#study h2", `Study ${routed("study")}`);
  setText(document, "#study pre", study?.text ?? "");
  showCard("trials", study, { table: study?.table });
  drawnPlots.run("parameters", [], () => drawParameters(study?.plots ?? []));
}
