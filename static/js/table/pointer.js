// Mouse, touch and pen on a board, turned into taps and drops.
/** @import {BoardView} from "../board.js" */
/** @import {Card} from "../types.js" */
import { indexAt } from "../dom.js";
import { centre, glide, land, offset } from "../motion.js";
import { isSecondHalf } from "../presses.js";

const DRAG_PX = 6;

/** @typedef {{slot: number, card: Card | null, x: number, y: number, left: boolean, dragged: boolean}} Press */

/**
 * @param {BoardView} board
 * @param {{active: () => boolean, tap: (slot: number) => void, drop: (card: Card, slot: number) => void}} hands
 */
export function listenToPointers(board, hands) {
  /** Two thumbs may be down at once. @type {Map<number, Press>} */
  const presses = new Map();

  /** By place and not by target, since a card in flight may be passing over. @param {MouseEvent} event */
  const slotAt = (event) => indexAt(board.cells, event);

  /** @param {PointerEvent} event */
  function down(event) {
    const slot = board.grid.contains(/** @type {Node} */ (event.target)) ? slotAt(event) : -1;
    if (slot < 0 || event.button || isSecondHalf() || !hands.active()) return;
    const card = board.layout?.[slot] ?? null;
    presses.set(event.pointerId, {
      slot,
      card,
      x: event.x,
      y: event.y,
      left: false,
      dragged: false,
    });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const press = presses.get(event.pointerId);
    if (!press?.card) return;
    const [dx, dy] = [event.x - press.x, event.y - press.y];
    const distance = Math.hypot(dx, dy);
    if (!press.dragged && distance < DRAG_PX) return;
    const face = board.card(press.card);
    if (!press.dragged) {
      land(face);
      board.point(press.slot);
    }
    press.dragged = true;
    press.left ||= distance > 2 * DRAG_PX && slotAt(event) !== press.slot;
    face.classList.add("dragged");
    face.style.translate = `${dx}px ${dy}px`;
  }

  /** @param {PointerEvent} event */
  function up(event) {
    const press = presses.get(event.pointerId);
    if (!press) return;
    presses.delete(event.pointerId);
    const { card, slot } = press;
    if (event.type === "pointerup" && board.layout?.[slot] === card) {
      if (card && press.left) hands.drop(card, landing(card, slotAt(event)));
      else if (card || slotAt(event) === slot) hands.tap(slot);
    }
    const face = card ? board.card(card) : null;
    if (face?.classList.contains("dragged")) {
      const way = offset(face.parentElement ?? face, centre(face));
      land(face);
      glide(face, way);
      board.point(null);
    }
  }

  /** The slot under the pointer, or else a gap for the card that the card overlaps.
   * @param {Card} card @param {number} under */
  function landing(card, under) {
    const gaps = board.gapsFor(card);
    const { offsetWidth, offsetHeight } = board.card(card);
    const [x, y] = centre(board.card(card));
    const near = gaps.find((gap) => {
      const [gapX, gapY] = centre(board.cells[gap]);
      return Math.abs(gapX - x) < offsetWidth && Math.abs(gapY - y) < offsetHeight;
    });
    return gaps.includes(under) ? under : (near ?? under);
  }

  const { grid } = board;
  addEventListener("pointerdown", down);
  addEventListener("pointermove", move);
  addEventListener("pointerup", up);
  addEventListener("pointercancel", up);
  // A slow double-click is known for one only by its mouse event.
  grid.addEventListener("mousedown", () => isSecondHalf() && presses.clear());
  // Without this a touch would also zoom, or click whatever its tap has just opened.
  grid.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // A screen reader clicks without a pointer.
  grid.addEventListener("click", ({ detail, target }) => {
    const slot = board.cells.findIndex((cell) => cell.contains(/** @type {Node} */ (target)));
    if (detail === 0 && slot >= 0 && hands.active()) hands.tap(slot);
  });
  grid.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "touch" && !presses.size) board.point(slotAt(event));
  });
  grid.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch" && !presses.size) board.point(null);
  });
}
