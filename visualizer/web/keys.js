// Gives the keys of the help card their meaning, whichever control was clicked last.

/** @typedef {Record<string, ((event: KeyboardEvent) => void) | undefined>} KeyActions */

/** A control that was reached with Tab keeps the keys that work it. */
let cameByTab = false;
addEventListener("keydown", ({ key }) => (cameByTab ||= key === "Tab"), true);
addEventListener("pointerdown", () => (cameByTab = false), true);

/** @param {KeyboardEvent} event */
function isKeptByControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=number]") && /^\d$/.test(key)) return true;
  if (!cameByTab) return false;
  if (key === " ") return target.matches("button, select, summary, [type=checkbox]");
  return /^(Arrow|Home|End)/.test(key) && target.matches("select, [type=number], pre");
}

/**
 * @param {HTMLElement} home takes the focus, so that no control acts on the key as well
 * @param {() => KeyActions} actionsNow
 * @param {AbortSignal} [signal] ends the listening
 */
export function listenForKeys(home, actionsNow, signal) {
  const act = (/** @type {KeyboardEvent} */ event) => {
    const action = actionsNow()[event.key.replace(/^[A-Z]$/, (letter) => letter.toLowerCase())];
    if (!action || isKeptByControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!cameByTab) home.focus({ preventScroll: true });
    action(event);
  };
  document.addEventListener("keydown", act, { signal });
}
