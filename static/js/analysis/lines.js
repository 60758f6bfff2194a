// The lines that have been tried, and the steps of the one that the player is on.
/** @import {Tree} from "./tree.js" */
/** @import {Spot} from "./types.js" */

import { unseen, withCards } from "../card-text.js";
import { spellOut } from "../cards.js";
import { element, find, icon } from "../dom.js";
import { isWon } from "../rules.js";
import { cost } from "./marks.js";
import { pathTo, stepsTo } from "./tree.js";
import { brief } from "./words.js";

const STEPS_NAMED = 3;

export class Lines {
  #tree;
  #onChange;
  #panel;
  #ends;
  #steps;
  /** What the two lists were last built from. @type {{ends: Spot[], line: Spot[]}} */
  #built = { ends: [], line: [] };

  /** @param {HTMLElement} panel @param {Tree} tree @param {() => void} onChange */
  constructor(panel, tree, onChange) {
    this.#tree = tree;
    this.#onChange = onChange;
    this.#panel = panel;
    this.#ends = find(".ends", panel);
    this.#steps = find(".steps", panel);
  }

  /** @param {boolean} marked */
  show(marked) {
    const { ends, line, here } = this.#tree;
    const focused = this.#panel.contains(document.activeElement);
    if (!same(ends, this.#built.ends)) this.#ends.replaceChildren(...ends.map(this.#end, this));
    if (!same(line, this.#built.line)) this.#steps.replaceChildren(...line.map(this.#step, this));
    this.#built = { ends, line };

    const followed = ends.findLast((end) => line.includes(end));
    for (const [n, end] of ends.entries())
      this.#ends.children[n].children[0].ariaCurrent = end === followed ? "true" : null;
    for (const [n, spot] of line.entries()) {
      const button = /** @type {HTMLElement} */ (this.#steps.children[n]);
      const lost = marked ? cost(spot) : 0;
      button.tabIndex = spot === here ? 0 : -1;
      button.ariaCurrent = spot === here ? "step" : null;
      button.ariaDescription = lost ? `cost ${lost}` : null;
      button.dataset.cost = lost ? `−${lost}` : "";
      button.classList.toggle("fork", (spot.parent?.children.length ?? 0) > 1);
    }
    const current = find("[aria-current]", this.#steps);
    this.#steps.scrollTop = within(this.#steps, current);
    if (focused && !this.#ends.contains(document.activeElement))
      current.focus({ preventScroll: true });
  }

  /** @param {Spot} end */
  #end(end) {
    const tree = this.#tree;
    const own = ownPart(end);
    const [first] = own;
    const named = own.slice(0, STEPS_NAMED).map(({ step }) => brief(step));
    const from = first.parent?.parent ? `After move ${first.parent.game.moves}` : "From the deal";
    const name = end.inGame
      ? "The game"
      : `${from}: ${named.join(" ")}${own.length > named.length ? "…" : ""}`;
    const result = isWon(end.game.board) ? "won" : `${end.game.score} placed`;
    const choose = element(
      "button",
      { type: "button" },
      element("span", {}, ...withCards(name)),
      element("small", {}, result),
    );
    choose.onclick = () => {
      const whereItWasLeft = pathTo(tree.here).findLast(({ inGame }) => inGame);
      tree.add(stepsTo(end));
      tree.go(end.inGame ? (whereItWasLeft ?? end) : first);
      this.#onChange();
    };
    if (end.inGame) return element("li", {}, choose);

    const label = spellOut(`Remove the line “${name}”`);
    const attributes = { class: "button quiet small square", type: "button", "aria-label": label };
    const remove = element("button", attributes, icon("close"));
    remove.onclick = () => {
      tree.remove(end);
      this.#onChange();
    };
    return element("li", {}, choose, remove);
  }

  /** @param {Spot} spot */
  #step(spot) {
    const { parent, step, game } = spot;
    const isMove = parent && step !== "reshuffle";
    const text = withCards(parent ? brief(step) : "Deal");
    const button = element(
      "button",
      { type: "button" },
      isMove ? unseen(`Move ${game.moves}: `) : "",
      ...text,
    );
    button.classList.toggle("gain", !!isMove && game.score > parent.game.score);
    button.onclick = () => this.#tree.go(spot);
    return button;
  }
}

/** A line from where it left an older one. @param {Spot} end */
function ownPart(end) {
  const path = pathTo(end).slice(1);
  const parts = (/** @type {Spot} */ spot) =>
    spot.parent?.children[0] !== spot || (spot.parent.inGame && !spot.inGame);
  return path.slice(Math.max(path.findLastIndex(parts), 0));
}

/** @param {Spot[]} a @param {Spot[]} b */
const same = (a, b) => a.length === b.length && a.every((spot, n) => spot === b[n]);

/** The least scroll of a box that shows an item. `scrollIntoView` would move the page too.
 * @param {HTMLElement} box @param {HTMLElement} item */
function within(box, { offsetTop, offsetHeight }) {
  const lowest = offsetTop + 2 * offsetHeight - box.clientHeight;
  return Math.min(Math.max(box.scrollTop, lowest), offsetTop - offsetHeight);
}
