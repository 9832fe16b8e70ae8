// Runs inside a contest's web visualizer, before its own scripts. Puts the case that web_frame.js sends into the
// text areas #input and #output, and tells it if the page does not work. This is no module: the server wraps it.

/** @import { BridgeMessage, CaseMessage } from "./web_frame.js" */

const LOOK_EVERY_MS = 25;
/** The usual page starts by drawing the input that it finds, or by generating seed 0. Another one is given this long. */
const STARTING_MS = 400;
const LATEST_START_MS = 4000;
/** For so long after loading, the page may still fail, or overwrite the case. */
const WATCH_MS = 20_000;

/** @type {CaseMessage | undefined} */
let wanted;
/** @type {string | undefined} both text areas, as we left them */
let given;
/** @type {string | undefined} the first thing that went wrong */
let trouble;
/** @type {{drawing: Element | null} | undefined} what was on show when the case was put there for the page to find */
let unannounced;
let loadedAt = Infinity;
let isInUse = false;
let hasStarted = false;
/** A control that was reached with Tab keeps Space, as in keys.js. */
let cameByTab = true;

/** @param {BridgeMessage} message */
function tell(message) {
  parent.postMessage(message, "*");
}

function textAreas() {
  const areas = ["input", "output"].map((id) => document.getElementById(id));
  return areas.every((area) => area instanceof HTMLTextAreaElement) ? areas : undefined;
}

function drawing() {
  return (document.getElementById("result") ?? document).querySelector("svg, canvas, img");
}

/** Puts the controls at the top, above the picture. Tab passes over the others, which would scroll the picture away. */
function bringIntoView() {
  const MARGIN = 10;
  const picture = drawing()?.getBoundingClientRect();
  if (!picture) return;
  const top = Math.min(picture.top, (document.getElementById("play")?.getBoundingClientRect() ?? picture).top);
  for (const control of document.querySelectorAll("a, button, input, select, summary, textarea")) {
    const place = control.getBoundingClientRect();
    control.setAttribute("tabindex", place.top >= top - MARGIN && place.bottom <= picture.bottom ? "0" : "-1");
  }
  scrollTo(0, scrollY + top - MARGIN);
  tell({ kind: "drawn", width: scrollX + picture.right + 3 * MARGIN, height: picture.bottom - top + 2 * MARGIN });
}

/**
 * @param {HTMLTextAreaElement[]} areas
 * @param {CaseMessage} shown
 */
function fill([input, output], shown) {
  const seed = document.getElementById("seed");
  if (seed instanceof HTMLInputElement) seed.value = shown.seed;
  input.value = shown.input;
  output.value = shown.output;
  given = input.value + output.value;
}

/**
 * One drawing can take half a second, so a handler that both text areas share is called once.
 * @param {HTMLTextAreaElement[]} areas
 * @param {CaseMessage} shown
 */
function giveCase([input, output], shown) {
  fill([input, output], shown);
  unannounced = undefined;
  const isShared = input.oninput !== null && input.getAttribute("oninput") === output.getAttribute("oninput");
  for (const area of isShared ? [output] : [input, output]) area.dispatchEvent(new Event("input", { bubbles: true }));
  output.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {string} reason */
function giveUp(reason) {
  clearInterval(watching);
  tell({ kind: "failed", reason });
}

function look() {
  const waited = performance.now() - loadedAt;
  if (waited > WATCH_MS) clearInterval(watching);
  if (!hasStarted && (drawing() || waited > LATEST_START_MS)) {
    hasStarted = true;
    tell({ kind: "started" });
  }
  if (!wanted || isInUse) return;
  const areas = textAreas();
  const mustHaveStarted = waited > STARTING_MS;
  if (mustHaveStarted && trouble && !drawing()) {
    giveUp(trouble);
  } else if (!areas) {
    if (waited > LATEST_START_MS) giveUp("the page has no text areas #input and #output");
  } else if (given === undefined && areas[0].value === "") {
    fill(areas, wanted);
    unannounced = { drawing: drawing() };
  } else if (waited >= 0) {
    const wasNotFound = mustHaveStarted && unannounced?.drawing === drawing();
    if (wasNotFound || given !== areas[0].value + areas[1].value) giveCase(areas, wanted);
  }
}

const watching = setInterval(look, LOOK_EVERY_MS);

addEventListener("message", ({ source, data }) => {
  if (source !== parent || parent === window) return;
  if (data === "play") return document.getElementById("play")?.click();
  if (JSON.stringify(data) === JSON.stringify(wanted)) return;
  wanted = data;
  isInUse = false;
  const areas = textAreas();
  if (given !== undefined && areas && loadedAt < Infinity) return giveCase(areas, data);
  given &&= ""; // an earlier case may be there
  look();
});
addEventListener("DOMContentLoaded", look);
addEventListener("load", () => {
  loadedAt = performance.now();
  new ResizeObserver(() => isInUse || bringIntoView()).observe(document.body);
  addEventListener("resize", bringIntoView);
  look();
});
addEventListener(
  "error",
  (event) => {
    const { target } = event;
    if (target instanceof HTMLScriptElement)
      trouble ??= `it could not load ${target.src || "a script that it imports"}`;
    else if (event instanceof ErrorEvent) trouble ??= `its script stopped (${event.message})`;
  },
  true,
);
addEventListener("unhandledrejection", ({ reason }) => (trouble ??= `its script stopped (${reason})`));
addEventListener("pointerdown", () => ([isInUse, cameByTab] = [true, false]), true);
addEventListener("blur", () => (cameByTab = true));
addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  isInUse = true;
  cameByTab ||= key === "Tab";
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  if (!/^([np ]|Escape)$/i.test(key) || ctrlKey || metaKey || altKey || isIn("textarea, input[type=text]")) return;
  if (key === " " && cameByTab && isIn("button, select, summary, [type=button], [type=checkbox]")) return;
  event.preventDefault();
  tell({ kind: "key", key });
});
tell({ kind: "hello" });
