// A board on the page: cells that stay, and lasting cards that move between them.
// It knows no rules. It is told what is placed and what can move.
/** @import {Aim, Card, Effect, Move, Position} from "./types.js" */
import { cardFace, wantedFace } from "./card-art.js";
import { predecessor, SUITS, spoken, successor } from "./cards.js";
import { element } from "./dom.js";
import { centre, dealOut, glide, hop, land, leave, offset } from "./motion.js";
import { Sketch } from "./sketch.js";

/** With more columns than this, cards would be too narrow on an upright phone. */
const FIT_ACROSS_A_PHONE = 8;

export class BoardView {
  columns = 0;
  /** @type {HTMLElement[]} */
  cells = [];
  /** Null is a board face down. @type {Position | null} */
  #position = null;
  /** @type {Map<Card, HTMLElement>} */
  #cards = new Map();
  #focusable;
  #sketch;

  /** @param {HTMLElement} root @param {{label?: string, aids?: boolean, focusable?: boolean}} [options] */
  constructor(root, { label = "Board", aids = true, focusable = false } = {}) {
    this.#focusable = focusable;
    this.root = root;
    this.grid = element("div", { class: "board-grid", role: "grid", "aria-label": label });
    root.classList.add("board");
    root.classList.toggle("aids", aids);
    root.replaceChildren(this.grid);
    this.#sketch = new Sketch(this);
  }

  /** The cards that show, slot by slot, or null if they lie face down. */
  get layout() {
    return this.#position?.board ?? null;
  }

  get legal() {
    return this.#position?.legal ?? [];
  }

  /** The gaps that take a card, with its default gap first. @param {Card} card */
  gapsFor(card) {
    return this.legal.filter((move) => move.card === card).map(({ to }) => to);
  }

  /** The cards that a gap takes: none if it is dead. @param {number} gap */
  wantedBy(gap) {
    return this.legal.filter(({ to }) => to === gap).map(({ card }) => card);
  }

  /** The element of a card. @param {Card} card */
  card(card) {
    const face = this.#cards.get(card) ?? cardFace(card);
    face.dataset.card = card;
    face.role = "img";
    this.#cards.set(card, face);
    return face;
  }

  /** Lay the cards face down. @param {number} columns */
  cover(columns) {
    this.#fit(columns);
    this.#take(null);
  }

  /** @param {Position} position @param {Effect} [effect] */
  show(position, effect = "move") {
    const { board: layout, runs } = position;
    this.#fit(layout.length / runs.length);
    const before = this.#position;
    if (JSON.stringify(position) === JSON.stringify(before)) return;

    const gathers = effect === "reshuffle" || effect === "redeal";
    const moving = layout.flatMap((card, slot) =>
      card && (gathers ? !this.#isPlaced(slot) : card !== before?.board[slot])
        ? [{ face: this.card(card), slot, from: before ? centre(this.card(card)) : undefined }]
        : [],
    );
    // Measuring after the change would have the browser lay the board out twice.
    const ways = moving.map(({ slot, from }) => from && offset(this.cells[slot], from));
    for (const { face } of moving) land(face);
    this.#take(position);

    if (effect === "move") {
      for (const [n, way] of ways.entries()) if (way) glide(moving[n].face, way);
      if (before) this.#celebrate(before.runs, runs);
    } else if (effect !== "none") {
      const pile = centre(this.grid);
      for (const { face, slot, from } of moving)
        dealOut(face, pile, slot, gathers ? from : undefined);
      if (effect !== "redeal") this.#dismissAces(pile, gathers);
    }
  }

  /** Draw moves as a numbered chain, until the layout changes. A lone move is just an arrow.
   * @param {Move[]} moves @param {number} [first] its number, in a chain that is partly played */
  draw(moves, first = 1) {
    const [next] = moves;
    const slots = moves.map(({ card }) => this.layout?.indexOf(card));
    this.#flag("suggested", next ? [slots[0], next.to] : []);
    this.#flag("chained", slots);
    this.#sketch.update({ moves, first });
  }

  /** @param {Move | null} move */
  suggest(move) {
    this.draw(move ? [move] : []);
  }

  /** Mark a card, its home and whatever stands there, until the layout changes.
   * @param {Aim | null} aim */
  aim(aim) {
    this.#flag("aimed", aim ? [this.layout?.indexOf(aim.card)] : []);
    this.#flag("home", [aim?.home]);
    this.#sketch.update({ aim });
  }

  /** Show where the card in a slot goes and its neighbours in suit, or what a gap takes.
   * @param {number | null} slot */
  point(slot) {
    const card = this.layout?.[slot ?? -1] ?? null;
    const slotOf = (/** @type {Card | null} */ other) => (other ? this.layout?.indexOf(other) : -1);
    const targets = card ? this.gapsFor(card).slice(0, 1) : this.wantedBy(slot ?? -1).map(slotOf);
    this.#flag("target", targets);
    this.#flag("before", [slotOf(predecessor(card))]);
    this.#flag("after", [slotOf(successor(card))]);
  }

  /** Whether the rows run downward, as on an upright phone. */
  get turned() {
    return this.cells[1].offsetTop > this.cells[0].offsetTop;
  }

  /** @param {string} name @param {(number | undefined)[]} slots */
  #flag(name, slots) {
    for (const [slot, cell] of this.cells.entries())
      cell.classList.toggle(name, slots.includes(slot));
  }

  /** @param {number} columns */
  #fit(columns) {
    if (columns === this.columns) return;
    const cell = () => element("div", { class: "cell", role: "gridcell" });
    const rows = [...SUITS].map(() => Array.from({ length: columns }, cell));
    this.columns = columns;
    this.cells = rows.flat();
    this.#position = null;
    this.grid.replaceChildren(
      ...rows.map((cells) => element("div", { class: "board-row", role: "row" }, ...cells)),
    );
    if (this.#focusable) for (const [n, cell] of this.cells.entries()) cell.tabIndex = n ? -1 : 0;
    this.root.style.setProperty("--columns", String(columns));
    this.root.classList.toggle("short", columns <= FIT_ACROSS_A_PHONE);
  }

  /** @param {number} slot */
  #isPlaced(slot) {
    return slot % this.columns < (this.#position?.runs[Math.floor(slot / this.columns)] ?? 0);
  }

  /** @param {Position | null} position */
  #take(position) {
    this.#position = position;
    this.draw([]);
    this.aim(null);
    this.point(null);
    const { layout } = this;
    this.root.classList.toggle("face-down", !layout);
    this.grid.inert = !layout;
    for (const [slot, cell] of this.cells.entries()) {
      const card = layout?.[slot];
      if (layout && !card) {
        markGap(cell, slot, this.wantedBy(slot));
        continue;
      }
      for (const name of ["data-gap", "data-slot", "aria-label"]) cell.removeAttribute(name);
      if (!layout || !card) {
        cell.replaceChildren();
        continue;
      }
      const face = this.card(card);
      const [placed, movable] = [this.#isPlaced(slot), this.gapsFor(card).length > 0];
      if (face.parentNode !== cell) cell.replaceChildren(face);
      face.dataset.slot = String(slot);
      face.classList.toggle("placed", placed);
      face.classList.toggle("movable", movable);
      face.ariaLabel = spoken(card) + (placed ? ", placed" : "") + (movable ? ", can move" : "");
    }
  }

  /** The server does not say which ace left which gap, so any will do.
   * @param {number[]} pile @param {boolean} gathered */
  #dismissAces(pile, gathered) {
    const gaps = [...this.cells.keys()].filter((slot) => !this.layout?.[slot]);
    for (const [n, slot] of gaps.entries()) {
      const ace = cardFace(`A${"SHCD"[n]}`, "card ace");
      this.cells[slot].append(ace);
      dealOut(ace, pile, slot, gathered ? pile : undefined);
      leave(ace, (gathered ? 860 : 600) + 50 * n);
    }
  }

  /** A wave runs along a row just finished, and along all four on a win.
   * @param {number[]} before @param {number[]} now */
  #celebrate(before, now) {
    const full = this.columns - 1;
    const won = now.every((run) => run === full);
    for (const [row, run] of now.entries()) {
      if (!won && (run < full || before[row] === full)) continue;
      const start = row * this.columns;
      for (const [n, cell] of this.cells.slice(start, start + full).entries()) {
        hop(cell.children[0], 140 + 30 * n + (won ? 70 * row : 0));
      }
    }
  }
}

/** @param {HTMLElement} cell @param {number} slot @param {Card[]} wanted */
function markGap(cell, slot, wanted) {
  const [card] = wanted;
  const any = wanted.length > 1;
  const name = card ? `gap for ${any ? "any 2" : spoken(card)}` : "dead gap";
  if (cell.ariaLabel === name) return;
  cell.ariaLabel = name;
  Object.assign(cell.dataset, { gap: card ? "live" : "dead", slot });
  cell.replaceChildren(...(card ? [wantedFace(any ? "2" : card)] : []));
}
