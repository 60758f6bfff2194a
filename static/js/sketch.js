// What is drawn over a board: a numbered chain of moves, and a card's way home.
/** @import {BoardView} from "./board.js" */
/** @import {Aim, Move} from "./types.js" */
import { spoken } from "./cards.js";
import { element, shape } from "./dom.js";
import { placeOf } from "./format.js";

/** How far an arrow bends for its length, so that those along one row do not hide each other. */
const BEND = 0.12;
const HOUSE = "M12 2 1 12h3v9h6v-6h4v6h6v-9h3z";

export class Sketch {
  /** @type {Move[]} */
  moves = [];
  /** The number of the first move. */
  first = 1;
  /** @type {Aim | null} */
  aim = null;
  #board;
  #arrows = shape("svg", { class: "arrows" });
  #tags = element("div");
  #list = element("ol", { class: "visually-hidden", "aria-label": "Moves drawn on the board" });
  #drawn = "";

  /** @param {BoardView} board */
  constructor(board) {
    this.#board = board;
    const picture = element("div", { class: "sketch", "aria-hidden": "true" });
    picture.append(this.#arrows, this.#tags);
    board.root.append(picture, this.#list);
    new ResizeObserver(() => this.#paint()).observe(board.grid);
  }

  /** @param {Partial<Pick<Sketch, "moves" | "first" | "aim">>} changes */
  update(changes) {
    const { moves, first, aim } = Object.assign(this, changes);
    const drawn = JSON.stringify([moves, first, aim]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const { columns } = this.#board;
    const steps = moves.map(({ card, to }) => `${spoken(card)} to ${placeOf(to, columns)}`);
    this.#list.replaceChildren(...steps.map((step) => element("li", {}, step)));
    this.#list.start = first;
    this.#list.hidden = !moves.length;
    this.#paint();
  }

  #paint() {
    if (this.#board.cells[0]?.offsetHeight === 0) return; // Cells with no size give no direction.
    const { moves, aim } = this;
    const slotOf = (/** @type {string} */ card) => this.#board.layout?.indexOf(card) ?? -1;
    const arrows = moves.map(({ card, to }, n) => {
      const from = moves.slice(0, n).findLast((move) => move.card === card)?.to ?? slotOf(card);
      return this.#arrow(from, to, n ? "later" : "next");
    });
    const isChain = this.first + moves.length > 2;
    const cards = new Set(isChain ? moves.map(({ card }) => card) : []);
    const tags = [...cards].map((card, n) => {
      const turns = moves.flatMap((move, turn) => (move.card === card ? [turn + this.first] : []));
      return this.#tag(slotOf(card), n ? "turn" : "turn next", turns.join(","));
    });
    if (aim && !moves.length && slotOf(aim.card) !== aim.home) {
      arrows.push(this.#arrow(slotOf(aim.card), aim.home, "homeward"));
      const house = shape("svg", { viewBox: "0 0 24 24" }, shape("path", { d: HOUSE }));
      tags.push(this.#tag(aim.home, "home", house));
    }
    this.#arrows.replaceChildren(...arrows.reverse());
    this.#tags.replaceChildren(...tags);
  }

  /** In the lower left corner, where no card has its index.
   * @param {number} slot @param {string} kind @param {Node | string} content */
  #tag(slot, kind, content) {
    const { x, y, height } = this.#box(slot);
    const tag = element("span", { class: `tag ${kind}` }, content);
    Object.assign(tag.style, { left: `${x}px`, top: `${y + height}px` });
    return tag;
  }

  /** From near the edge of one cell to just inside the other, so that both cards can be read.
   * @param {number} from @param {number} to @param {string} kind */
  #arrow(from, to, kind) {
    const [start, end] = [this.#box(from), this.#box(to)];
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const length = Math.hypot(dx, dy);
    const toEdge = length * Math.min(start.width / Math.abs(dx), start.height / Math.abs(dy)) * 0.5;
    const across = Math.min(start.width, start.height);
    const size = across * (kind === "later" ? 0.22 : 0.34);
    const [tail, tip] = [toEdge * 0.7, length - toEdge * 0.45];
    const [middle, bulge] = [(tail + tip) / 2, Math.min((tip - tail) * BEND, across)];
    const slope = Math.atan2(-bulge, tip - middle);
    const neck = [tip - size * Math.cos(slope), -size * Math.sin(slope)];
    const shaft = `M${tail} 0Q${middle} ${bulge} ${neck}`;
    const [centreX, centreY] = [start.x + start.width / 2, start.y + start.height / 2];
    return shape(
      "g",
      {
        class: `arrow ${kind}`,
        transform: `translate(${centreX} ${centreY}) rotate(${degrees(Math.atan2(dy, dx))})`,
      },
      shape("path", { class: "casing", d: shaft }),
      shape("path", {
        class: "head",
        d: `M0 0L${-size * 1.1} ${size * 0.55}v${-size * 1.1}z`,
        transform: `translate(${tip} 0) rotate(${degrees(slope)})`,
      }),
      shape("path", { class: "shaft", d: shaft }),
    );
  }

  /** Where a cell lies on the board. @param {number} slot */
  #box(slot) {
    const { x, y, width, height } = this.#board.cells[slot].getBoundingClientRect();
    const board = this.#board.root.getBoundingClientRect();
    return { x: x - board.x, y: y - board.y, width, height };
  }
}

/** @param {number} radians */
const degrees = (radians) => (radians * 180) / Math.PI;
