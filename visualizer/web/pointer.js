// The pointer on a board: a drag pans, the wheel or a pinch zooms, and the cell under it is passed on.

/** @import { Camera } from "./camera.js" */

const ZOOM_PER_WHEEL_PIXEL = 1.002;
/** A press that moves fewer pixels than this is a click. */
const SHORTEST_DRAG = 8;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {{onPoint: (cell: number | undefined, event: MouseEvent) => void, onClick: (cell: number) => void}} listeners
 */
export function followPointer(canvas, camera, { onPoint, onClick }) {
  let dragged = 0;
  /** @type {Map<number, {x: number, y: number}>} the fingers that are down, or the pressed mouse */
  const pressed = new Map();
  const grip = () => {
    const [first, second = first] = pressed.values();
    const spread = Math.hypot(first.x - second.x, first.y - second.y);
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
  };
  const place = (/** @type {PointerEvent} */ event) =>
    pressed.set(event.pointerId, { x: event.offsetX, y: event.offsetY });

  canvas.addEventListener("pointerdown", (event) => {
    dragged = pressed.size === 0 ? 0 : Infinity;
    place(event);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (pressed.has(event.pointerId)) {
      const from = grip();
      place(event);
      const to = grip();
      dragged += Math.hypot(to.x - from.x, to.y - from.y);
      camera.pan(canvas, to.x - from.x, to.y - from.y);
      if (from.spread > 0) camera.zoomBy(canvas, to.spread / from.spread, to.x, to.y);
    }
    onPoint(event.pointerType === "touch" ? undefined : camera.cellUnder(canvas, event), event);
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"]))
    canvas.addEventListener(ending, (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => onPoint(undefined, event));
  canvas.addEventListener("click", (event) => {
    const cell = camera.cellUnder(canvas, event);
    if (cell === undefined || dragged >= SHORTEST_DRAG) return;
    onClick(cell);
    onPoint(cell, event); // a finger cannot point without a tap
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoomBy(canvas, ZOOM_PER_WHEEL_PIXEL ** -event.deltaY, event.offsetX, event.offsetY);
    onPoint(camera.cellUnder(canvas, event), event);
  });
}
