// A board on the page: 52 cells that stay, and 48 lasting cards that move between them.
/** @import {Board, Card, Effect, Move} from "./types.js" */
import { cardFace } from "./card-art.js";
import { predecessor, spoken, successor } from "./cards.js";
import { element } from "./dom.js";
import { centre, dealOut, glide, hop, land, leave } from "./motion.js";
import { COLUMNS, FULL_ROW, gapsFor, placedCards, ROW_STARTS, runs, wantedBy } from "./rules.js";

export class BoardView {
  /** @type {HTMLElement[]} */
  cells = Array.from({ length: 52 }, () => element("div", { class: "cell", role: "gridcell" }));
  /** What is shown. Null is a board face down. @type {Board | null} */
  layout = null;
  /** @type {Map<Card, HTMLElement>} */
  #cards = new Map();
  /** @type {Move | null} */
  #suggested = null;
  #arrow = element("span", { class: "arrow", hidden: "" });

  /** @param {HTMLElement} root @param {{label?: string, aids?: boolean}} [options] */
  constructor(root, { label = "Board", aids = true } = {}) {
    const rows = ROW_STARTS.map((start) =>
      element(
        "div",
        { class: "board-row", role: "row" },
        ...this.cells.slice(start, start + COLUMNS),
      ),
    );
    this.root = root;
    this.grid = element("div", { class: "board-grid", role: "grid", "aria-label": label }, ...rows);
    root.classList.add("board");
    root.classList.toggle("aids", aids);
    root.replaceChildren(this.grid, this.#arrow);
    new ResizeObserver(() => this.#drawArrow()).observe(this.grid);
    this.#markSlots();
  }

  /** The element of a card. @param {Card} card */
  card(card) {
    const face = this.#cards.get(card) ?? cardFace(card);
    face.dataset.card = card;
    face.role = "img";
    this.#cards.set(card, face);
    return face;
  }

  /** @param {Board | null} layout @param {Effect} [effect] */
  show(layout, effect = "move") {
    const before = this.layout;
    if (String(layout) === String(before)) return;
    this.layout = layout;
    this.suggest(null);
    this.point(null);

    const kept = effect === "reshuffle" && before ? placedCards(before) : null;
    const moving = (layout ?? []).flatMap((card, slot) =>
      card && (kept ? !kept.has(card) : card !== before?.[slot])
        ? [{ face: this.card(card), slot, from: before ? centre(this.card(card)) : undefined }]
        : [],
    );
    for (const { face } of moving) land(face);
    this.#markSlots();
    if (!layout || effect === "none") return;

    if (effect === "move") {
      for (const { face, from } of moving) if (from) glide(face, from);
      if (before) this.#celebrate(runs(before), runs(layout));
    } else {
      const pile = centre(this.grid);
      for (const { face, slot, from } of moving) dealOut(face, pile, slot, kept ? from : undefined);
      this.#dismissAces(layout, pile, !!kept);
    }
  }

  /** Draw an arrow for a move, until the layout changes. @param {Move | null} move */
  suggest(move) {
    this.#suggested = move;
    this.#flag("suggested", move ? [this.layout?.indexOf(move.card), move.to] : []);
    this.#drawArrow();
  }

  /** Show where the card in a slot goes and its neighbours in suit, or what a gap takes.
   * @param {number | null} slot */
  point(slot) {
    /** @type {Board} */
    const layout = this.layout ?? [];
    const card = slot === null ? null : layout[slot];
    const slotOf = (/** @type {Card | null} */ other) => (other ? layout.indexOf(other) : -1);
    const wanted = slot !== null && card === null ? wantedBy(layout, slot) : [];
    this.#flag("target", card ? gapsFor(layout, card).slice(0, 1) : wanted.map(slotOf));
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

  #markSlots() {
    const { layout } = this;
    const placed = placedCards(layout ?? []);
    this.root.classList.toggle("face-down", !layout);
    this.grid.inert = !layout;
    for (const [slot, cell] of this.cells.entries()) {
      const card = layout?.[slot];
      if (layout && !card) {
        markGap(cell, slot, wantedBy(layout, slot));
        continue;
      }
      for (const name of ["data-gap", "data-slot", "aria-label"]) cell.removeAttribute(name);
      if (!layout || !card) {
        cell.replaceChildren();
        continue;
      }
      const face = this.card(card);
      const movable = gapsFor(layout, card).length > 0;
      if (face.parentNode !== cell) cell.replaceChildren(face);
      face.dataset.slot = String(slot);
      face.classList.toggle("placed", placed.has(card));
      face.classList.toggle("movable", movable);
      face.ariaLabel =
        spoken(card) + (placed.has(card) ? ", placed" : "") + (movable ? ", can move" : "");
    }
  }

  /** The server does not say which ace left which gap, so any will do.
   * @param {Board} layout @param {number[]} pile @param {boolean} gathered */
  #dismissAces(layout, pile, gathered) {
    const gaps = [...layout.keys()].filter((slot) => !layout[slot]);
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
    const won = now.every((run) => run === FULL_ROW);
    for (const [row, start] of ROW_STARTS.entries()) {
      if (!won && (now[row] < FULL_ROW || before[row] === FULL_ROW)) continue;
      for (const [n, cell] of this.cells.slice(start, start + FULL_ROW).entries()) {
        hop(cell.children[0], 140 + 30 * n + (won ? 70 * row : 0));
      }
    }
  }

  #drawArrow() {
    const move = this.#suggested;
    const source = move && this.cells[this.layout?.indexOf(move.card) ?? -1];
    this.#arrow.hidden = !source;
    if (!source) return;
    const [[x, y], [toX, toY]] = [source, this.cells[move.to]].map(centre);
    const { left, top } = this.root.getBoundingClientRect();
    Object.assign(this.#arrow.style, {
      left: `${x - left}px`,
      top: `${y - top}px`,
      width: `${Math.hypot(toX - x, toY - y)}px`,
      rotate: `${Math.atan2(toY - y, toX - x)}rad`,
    });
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
  cell.replaceChildren(...(card ? [cardFace(any ? "2" : card, "card wanted")] : []));
}
