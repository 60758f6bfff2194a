// The list of legal moves. They keep their order, so that no answer moves a row from under a finger.
/** @import {Move} from "../types.js" */
/** @import {Mark, Spot} from "./types.js" */

import { unseen, withCards } from "../card-text.js";
import { element, icon } from "../dom.js";
import { legalMoves, stepOf } from "../rules.js";
import { isBest } from "./marks.js";
import { figure, inFull, verdict } from "./words.js";

/** @typedef {{play: (move: Move) => void, show: (mark: Mark) => void, point: (move: Move | null) => void}} Hands */

/** @param {HTMLElement} panel @param {HTMLElement} list @param {Hands} hands */
export function createChoices(panel, list, hands) {
  /** Rows last from one position to the next, and so keep the focus. @type {ReturnType<typeof row>[]} */
  const rows = [];

  /** @param {Spot} spot @param {boolean} marked */
  return function show(spot, marked) {
    const moves = legalMoves(spot.game.board).sort((a, b) => a.to - b.to);
    const focused = list.contains(document.activeElement);
    while (rows.length < moves.length) {
      rows.push(row(hands));
      list.append(rows[rows.length - 1].item);
    }
    for (const { item } of rows.splice(moves.length)) item.remove();
    for (const [n, move] of moves.entries()) rows[n].fill(spot, move, marked);
    if (focused && !list.querySelector(":focus:not([hidden])"))
      (rows.at(-1)?.play ?? panel).focus({ preventScroll: true });
  };
}

/** @param {Hands} hands */
function row(hands) {
  const play = element("button", { type: "button" });
  const line = element("button", { class: "button quiet small", type: "button" });
  const item = element("li", {}, play, line);
  play.onpointerleave = play.onblur = () => hands.point(null);

  /** @param {Spot} spot @param {Move} move @param {boolean} marked */
  function fill(spot, move, marked) {
    const step = stepOf({ type: "move", ...move });
    const mark = marked ? spot.marks.get(step) : undefined;
    const child = spot.children.find((each) => each.step === step);
    const [name, best] = [inFull(spot, step), !!mark && isBest(spot, mark)];
    const score = element(
      "span",
      { class: "figure", "aria-hidden": "true" },
      mark ? figure(mark) : "",
    );
    const tried = child
      ? element("small", { class: "tried" }, child.inGame ? "in the game" : "tried")
      : "";
    const about = element(
      "small",
      {},
      unseen(best ? ", best: " : ", "),
      mark ? verdict(spot, mark) : "",
    );
    score.toggleAttribute("data-best", best);
    play.replaceChildren(
      score,
      element("span", {}, element("b", {}, ...withCards(name)), " ", tried, about),
    );
    play.onclick = () => hands.play(move);
    play.onpointermove = ({ pointerType }) => pointerType === "mouse" && hands.point(move);
    play.onfocus = () => play.matches(":focus-visible") && hands.point(move);

    line.hidden = !mark || mark.line.length < 2;
    line.replaceChildren(icon("eye"), "Line", unseen(` of ${name}`));
    line.onclick = () => mark && hands.show(mark);
  }

  return { item, play, fill };
}
