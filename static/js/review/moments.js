// A review's moments on the table: the player tries first, and then sees the line.
/** @import {Part} from "../types.js" */
/** @import {Review} from "./types.js" */
import { analysisOfGame } from "../analysis/links.js";
import { spellOut } from "../cards.js";
import { element, find, findAll, write } from "../dom.js";
import { placeOf, plural } from "../format.js";
import { movesOf } from "../line.js";
import { BrowserSession } from "../sessions/browser.js";
import { Table } from "../table/table.js";
import { isTheLine, judge, postMortem } from "./attempt.js";
import { Guide } from "./guide.js";
import { keepPlace, place } from "./place.js";

/** @typedef {ReturnType<typeof judge> | "shown"} Phase */

/** @type {Part[]} */
const WITHOUT = ["moves", "time", "signs", "give_up", "questions", "commentary"];

/** @param {HTMLElement} root @param {Review} review */
export function startMoments(root, { game, rules, moments }) {
  const table = new Table(find(".table", root), { without: WITHOUT, onStep: stepped });
  const tabs = findAll("[data-moment]", root);
  const [again, aim, slip, show, onward] = ["again", "aim", "slip", "show", "onward"].map((id) =>
    find(`#${id}`, root),
  );
  const count = element("dd"); // The table's own counts undos, which cost nothing here.
  find(".counters", root).append(element("div", {}, element("dt", {}, "Moves"), count));
  const solved = new Set(place(game).solved);

  let index = 0;
  let moment = moments[index];
  let guide = new Guide(moment);
  /** @type {Phase} */
  let phase = "trying";

  /** The moves on the board, without those taken back. */
  function made() {
    /** @type {string[]} */
    const steps = [];
    for (const step of /** @type {BrowserSession} */ (table.session).steps)
      step === "undo" ? steps.pop() : steps.push(step);
    return movesOf(steps);
  }

  /** @param {number} chosen */
  function choose(chosen) {
    const effect = chosen === index ? "move" : "none";
    index = chosen;
    moment = moments[index];
    guide = new Guide(moment);
    const analysis = analysisOfGame(game, moment.version);
    root.querySelector(".coach .analyse")?.setAttribute("href", analysis);
    start("trying", effect);
  }

  /** @param {Phase} next @param {"move" | "none"} [effect] */
  function start(next, effect = "move") {
    table.sit(new BrowserSession({ board: moment.board }, { endless: true }), { effect });
    table.coach = guide;
    table.dashboard.write("goal", moment.score);
    phase = next;
    render();
  }

  /** @param {Guide["draws"]} what */
  function reveal(what) {
    guide.draws = what;
    start("shown");
  }

  function stepped() {
    if (guide.draws === "slip") guide.draws = "line";
    if (phase !== "shown") phase = judge(moment, made());
    if (phase === "solved") keepPlace(game, { solved: [...solved.add(index)] });
    render();
  }

  function render() {
    const focused = document.activeElement;
    const isOver = phase === "solved" || phase === "shown";
    table.say("");
    root.dataset.phase = phase;
    count.replaceChildren(String(made().length), element("small", {}, `/${moment.line.length}`));
    tell(title(), words());
    for (const [n, tab] of tabs.entries()) {
      tab.ariaPressed = String(n === index);
      find(".solved", tab).hidden = !solved.has(n);
    }

    again.hidden = aim.hidden = isOver;
    again.classList.toggle("primary", phase !== "trying");
    again.ariaDisabled = String(!made().length);
    slip.hidden = phase !== "shown" || !moment.played;
    slip.ariaPressed = String(guide.draws === "slip");
    show.toggleAttribute("data-repeats", guide.rest.length > 1);
    write(find("span", show), showLabel());
    onward.hidden = !isOver;
    write(find("span", onward), index + 1 < moments.length ? "Next moment" : "Done");
    if (focused instanceof HTMLElement && !focused.offsetParent && root.contains(focused))
      (isOver ? show : table).focus();
  }

  function title() {
    const [goal, moves] = [`${moment.score} placed`, plural(moment.line.length, "move")];
    if (phase === "solved") return `Solved: ${goal}!`;
    return phase === "shown" ? `How to get ${goal}` : `Get ${goal} in ${moves}`;
  }

  function words() {
    const { line, score, reached, hint, why, slip } = moment;
    const hinted = guide.draws === "aim" ? [hint] : [];
    if (phase === "solved" && !isTheLine(moment, made()))
      return ["You found a way of your own, and there is another to see."];
    if (phase === "solved") return [`The idea: ${why}`, slip];
    if (phase === "shown") return [why, slip];
    if (phase === "failed") return [postMortem(moment, made()), ...hinted];
    if (phase === "late")
      return [`You got there, in ${made().length} moves. Can you do it in ${line.length}?`];
    const moves = `${plural(line.length, "move")} place${line.length > 1 ? "" : "s"}`;
    const who = root.dataset.yours === "true" ? "you" : "the player";
    const more = `${plural(score - reached, "more card")} than ${who} ever had in round ${moment.round}`;
    const which = moments.length > 1 ? `Moment ${index + 1} of ${moments.length}. ` : "";
    return [`From here, ${moves} ${more}.`, hinted[0] ?? `${which}Can you find the way?`];
  }

  function showLabel() {
    if (phase === "shown" && guide.rest.length) return "Next move";
    if (phase === "shown") return guide.draws === "slip" ? "The line" : "Show again";
    return phase === "solved" ? "See the line" : "Show me";
  }

  /** @param {string} heading @param {string[]} sentences */
  function tell(heading, sentences) {
    write(find("h2", root), heading);
    find(".words", root).replaceChildren(
      ...sentences.map((each) => element("span", {}, each, " ")),
    );
    const home = guide.draws === "aim" && `Its home is ${placeOf(moment.aim.home, rules.columns)}.`;
    const spoken = [heading.replace(/\w$/, "$&."), ...sentences, home || ""].join(" ");
    write(find('.coach [role="status"]', root), spellOut(spoken));
  }

  /** @param {number} chosen */
  function go(chosen) {
    history.replaceState(null, "", `#moment-${chosen + 1}`);
    choose(chosen);
  }

  for (const [n, tab] of tabs.entries()) tab.onclick = () => go(n);
  again.onclick = () => start("trying");
  aim.onclick = () => {
    guide.draws = "aim";
    start("trying"); // The aim is worded for the first board.
  };
  slip.onclick = () => reveal(guide.draws === "slip" ? "line" : "slip");
  show.onclick = () => {
    const [next] = guide.rest;
    next ? table.act({ type: "move", ...next }) : reveal("line");
  };
  onward.onclick = () => {
    if (index + 1 < moments.length) go(index + 1);
    else find("#rounds").focus();
  };

  const named = Number(location.hash.match(/^#moment-(\d)$/)?.[1]) - 1;
  choose(named in moments ? named : 0);
  bringIntoView(find(".coach", root), root);
}

/** A small phone has room for the words and the table, but not for the page's head as well.
 * @param {HTMLElement} first @param {HTMLElement} last */
function bringIntoView(first, last) {
  const hidden = last.getBoundingClientRect().bottom - innerHeight;
  if (!scrollY) scrollBy(0, Math.min(hidden, first.getBoundingClientRect().top));
}
