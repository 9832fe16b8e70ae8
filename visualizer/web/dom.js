// Small helpers over the document. Text only ever enters it as text nodes, never as markup.

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @typedef {{style?: string, sandbox?: string}} SetByText properties that are read as objects */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<Omit<HTMLElementTagNameMap[Tag], keyof SetByText>>> & SetByText} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id of a template with one element */
export function fromTemplate(id) {
  const { content } = find(document, `template#${id}`, HTMLTemplateElement);
  return find(document.importNode(content, true), "*", HTMLElement);
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @param {string} text
 */
export function setText(root, selector, text) {
  const target = find(root, selector, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} id of a block of JSON
 * @returns {any} null if the page has none
 */
export function readData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/**
 * Gives a canvas a pixel for each of the screen's, clears it, and returns its context, in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * Shows lines beside the pointer and inside the window. With no lines it hides the tooltip.
 * @param {HTMLElement} tooltip
 * @param {string[]} lines
 * @param {{clientX: number, clientY: number}} [pointer]
 */
export function showTooltip(tooltip, lines, { clientX, clientY } = { clientX: 0, clientY: 0 }) {
  const GAP = 16;
  tooltip.hidden = lines.length === 0;
  tooltip.textContent = lines.join("\n");
  tooltip.style.left = "0";
  const { offsetWidth, offsetHeight } = tooltip;
  const left = clientX + GAP + offsetWidth < innerWidth ? clientX + GAP : clientX - GAP - offsetWidth;
  const top = clientY + GAP + offsetHeight < innerHeight ? clientY + GAP : clientY - GAP - offsetHeight;
  Object.assign(tooltip.style, { left: `${Math.max(0, left)}px`, top: `${top}px` });
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {number | bigint} number */
export function grouped(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
