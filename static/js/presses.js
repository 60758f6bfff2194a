// One press does one thing, on every page. The second half of a double-click and the repeats of a
// held key would act twice, or fall on whatever the first press has just uncovered.
// A button that is meant to be pressed in a row has `data-repeats`.
import { findAll, indexAt } from "./dom.js";
import { load, save } from "./storage.js";

const DOUBLE_CLICK_MS = 400;
/** How far apart the halves of a double-click may land. */
const SLIP_PX = { mouse: 6, finger: 20 };

/** @typedef {{x: number, y: number, at: number, control?: Element}} Press */

/** The latest press, whose second half may be yet to come. @type {Press | null} */
let first = null;
/** What the pointer went down on. @type {Element | undefined} */
let held;
let second = false;
let byMouse = false;

/** Whether the press under way is the second half of a double-click or a double tap. */
export function isSecondHalf() {
  return second;
}

/** A board's cell is found by place, since a card in flight may be passing over.
 * @param {PointerEvent} event */
function controlAt({ target, x, y }) {
  const control = target instanceof Element && target.closest("a, button, .board-grid");
  if (!control || control.matches("[data-repeats]")) return;
  if (!control.matches(".board-grid")) return control;
  const cells = findAll(".cell", control);
  return cells[indexAt(cells, { x, y })];
}

/** @param {Element} [control] */
function isCell(control) {
  return !!control?.matches(".cell");
}

/** @param {Press} press @param {PointerEvent} event */
function follows(press, { x, y, timeStamp }) {
  if (timeStamp - press.at >= DOUBLE_CLICK_MS) return false;
  if (isCell(press.control) && isCell(held)) return press.control === held;
  if (byMouse && !isCell(held)) return false; // Off the board, the system's count is enough.
  return Math.hypot(x - press.x, y - press.y) < SLIP_PX[byMouse ? "mouse" : "finger"];
}

/** @template {keyof WindowEventMap} Type
 * @param {Type} type @param {(event: WindowEventMap[Type]) => void} listener */
function intercept(type, listener) {
  addEventListener(type, listener, { capture: true });
}

intercept("pointerdown", (event) => {
  held = controlAt(event);
  byMouse = event.pointerType === "mouse";
  second = !!first && follows(first, event);
});

// Only mouse events know the system's own double-click time, which may be longer than ours.
intercept("mousedown", (event) => {
  const counted = isCell(first?.control) ? event.detail === 2 : event.detail > 1;
  second ||= byMouse && !!first && counted;
  if (second) event.preventDefault(); // Or it would take the focus, and select text.
});

intercept("pointerup", (event) => {
  if (second) return;
  const { x, y, timeStamp: at } = event;
  first = held && held === controlAt(event) ? { x, y, at, control: held } : null;
});

intercept("click", (event) => {
  if (!second || !event.detail) return; // A key and a screen reader click with no count.
  event.preventDefault();
  event.stopImmediatePropagation();
});

intercept("keydown", (event) => {
  const { key, repeat, target } = event;
  first = null;
  if (!repeat || !(target instanceof Element) || target.matches("textarea, [data-repeats]")) return;
  if (key === "Enter" || (key === " " && target.matches("button"))) event.preventDefault();
});

// A link can bring the next page between the two halves. Each page has a clock of its own.
const startOfPage = () => Date.now() - performance.now();
const carried = load("press");
if (carried) {
  first = { ...carried, at: carried.at - startOfPage() };
  save("press", null);
}
addEventListener("pagehide", () => {
  if (first) save("press", { x: first.x, y: first.y, at: first.at + startOfPage() });
});
