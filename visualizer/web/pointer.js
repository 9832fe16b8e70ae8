// The pointer on a board: a drag pans, the wheel zooms, and the cell under it is passed on.

/** @import { Camera } from "./camera.js" */

const ZOOM_PER_WHEEL_PIXEL = 1.002;
/** A press that moves fewer pixels than this is a click. */
const SHORTEST_DRAG = 4;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {{onPoint: (cell: number | undefined, event: MouseEvent) => void, onClick: (cell: number) => void}} listeners
 */
export function followPointer(canvas, camera, { onPoint, onClick }) {
  let dragged = 0;
  canvas.addEventListener("pointerdown", (event) => {
    dragged = 0;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons !== 0) {
      dragged += Math.hypot(event.movementX, event.movementY);
      camera.pan(canvas, event.movementX, event.movementY);
    }
    onPoint(camera.cellUnder(canvas, event), event);
  });
  canvas.addEventListener("pointerleave", (event) => onPoint(undefined, event));
  canvas.addEventListener("click", (event) => {
    const cell = camera.cellUnder(canvas, event);
    if (cell !== undefined && dragged < SHORTEST_DRAG) onClick(cell);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoomBy(canvas, ZOOM_PER_WHEEL_PIXEL ** -event.deltaY, event.offsetX, event.offsetY);
    onPoint(camera.cellUnder(canvas, event), event);
  });
}
