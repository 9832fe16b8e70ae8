// The small figures on a board, as in the SVG pictures. Each is drawn around the origin, 20 units wide.
import { FONT, colours } from "./theme.js";

/**
 * @import { BoardSymbol } from "./scene.js"
 * @typedef {(context: CanvasRenderingContext2D) => void} Mark
 */

/**
 * @param {string} outline in SVG's path syntax
 * @param {{fill?: string, stroke?: string, width?: number, dashes?: number[]}} paint
 * @returns {Mark}
 */
function figure(outline, { fill, stroke, width = 1, dashes = [] }) {
  return (context) => {
    const path = new Path2D(outline);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width, lineCap: "butt" });
    context.setLineDash(dashes);
    if (fill) context.fill(path);
    if (stroke) context.stroke(path);
  };
}

/** @param {number} radius */
function circle(radius) {
  return `M${-radius} 0a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0`;
}

/**
 * @param {string} text
 * @param {string} colour
 * @returns {Mark}
 */
function lettering(text, colour) {
  return (context) => {
    Object.assign(context, { font: `700 12px ${FONT}`, fillStyle: colour, textAlign: "center" });
    context.fillText(text, 0, 4.3);
  };
}

const SQUARE = "M-9-9H9V9H-9z";

export const squareMark = (/** @type {string} */ fill) => [figure(SQUARE, { fill })];
export const lineMark = (/** @type {string} */ stroke) => [figure("M-9 0H9", { stroke, width: 6 })];
export const jumpMark = () => [figure("M-10 0H10", { stroke: colours.ink, width: 2, dashes: [5, 3] })];
export const startMark = () => [figure(circle(6.5), { fill: colours.paper, stroke: colours.ink, width: 4 })];
export const endMark = () => [
  figure("M0-10 10 0 0 10-10 0z", { fill: colours.ink, stroke: colours.paper, width: 1.5 }),
];
export const faultMark = () => [
  figure(circle(10), { fill: colours.fault }),
  figure("M-4-4 4 4M4-4-4 4", { stroke: colours.paper, width: 2.5 }),
];

/** @param {BoardSymbol} symbol */
export function symbolMark({ shape, glyph, colour }) {
  const { paper, ink } = colours;
  const hue = colours.hues[colour];
  switch (shape) {
    case "solid":
      return squareMark(colours.border);
    case "token":
      return [figure(circle(9), { fill: paper, stroke: hue, width: 2.5 }), lettering(glyph, ink)];
    case "gate":
      return [...squareMark(hue), lettering(glyph, "black")];
    case "ring":
      return [figure(circle(8), { fill: paper, stroke: hue, width: 3, dashes: [4, 2.3] })];
    case "target":
      return [figure(SQUARE, { fill: paper, stroke: ink, width: 2 }), figure("M-9-9H0V9H9V0H-9z", { fill: ink })];
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark[]} parts
 * @param {{x: number, y: number}} middle
 * @param {number} size in pixels
 */
export function drawMark(context, parts, { x, y }, size) {
  context.save();
  context.translate(x, y);
  context.scale(size / 20, size / 20);
  for (const draw of parts) draw(context);
  context.restore();
}
