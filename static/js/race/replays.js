// Every board of a finished race or challenge, side by side on one timeline.
/** @import {Racer} from "./types.js" */
import { analysisOfGame } from "../analysis/links.js";
import { explain, get } from "../api.js";
import { BoardView } from "../board.js";
import { element, find, icon, write } from "../dom.js";
import { formatTime, marked, ordinal, plural } from "../format.js";
import { positionOf } from "../rules.js";
import { evenly, Stepper } from "../stepper.js";
import { Timeline } from "../timeline.js";
import { nameOf } from "./labels.js";

const RETRY_MS = 3000;
const STEP_MS = 1000;

/** @typedef {{player: string, bot?: Racer["bot"], rank: number | null, game: string | null}} Entrant */

/**
 * @callback Loaded
 * @param {Timeline[]} timelines
 * @param {(steps: Map<number, number>) => void} showSteps takes some lanes off the common clock
 * @returns {void}
 */

/** @param {HTMLElement} root @param {Entrant[]} entrants @param {Loaded} [loaded] */
export async function startReplays(root, entrants, loaded) {
  const boards = find(".boards", root);
  try {
    const replays = await Promise.all(entrants.map(({ game }) => get(`/api/games/${game}/replay`)));
    const timelines = replays.map((replay) => new Timeline(replay));
    const lanes = entrants.map((entrant, n) => lane(entrant, timelines[n]));
    boards.replaceChildren(...lanes.map(({ figure }) => figure));
    const stepper = control(find(".timeline", root), lanes);
    loaded?.(timelines, (steps) => {
      const times = [...steps].map(([n, step]) => timelines[n].frames[step].at_ms);
      stepper.seek(Math.floor(Math.min(...times) / STEP_MS));
      for (const [n, step] of steps) lanes[n].showStep(step, false);
    });
  } catch (error) {
    boards.replaceChildren(element("p", { class: "notice warning" }, explain(error)));
    setTimeout(startReplays, RETRY_MS, root, entrants, loaded);
  }
}

/** @param {Entrant} entrant @param {Timeline} timeline */
function lane(entrant, timeline) {
  const [cards, counters] = [element("div"), element("span", { class: "muted small" })];
  const name = entrant.bot ? marked(entrant.player, true) : entrant.player;
  const board = new BoardView(cards, { label: `Board of ${name}`, aids: false });
  const label = `Analyse the board of ${name}`;
  const analyse = element(
    "a",
    { class: "button small square", title: "Analyse" },
    icon("analyse", label),
  );
  const caption = element(
    "figcaption",
    {},
    element(
      "span",
      { class: `badge ${entrant.rank === 1 ? "gold" : ""}` },
      entrant.rank ? ordinal(entrant.rank) : "Unranked",
    ),
    element("a", { href: `/games/${entrant.game}/` }, nameOf(entrant)),
    counters,
    analyse,
  );
  let step = -1;
  return {
    figure: element("figure", {}, caption, cards),
    /** When the board last changed. Nobody wants to watch a clock run out. */
    end: timeline.frames.findLast(({ action }) => action?.type !== "time_out")?.at_ms ?? 0,
    /** @param {number} ms @param {boolean} playing */
    show(ms, playing) {
      this.showStep(timeline.stepAt(ms), playing);
    },
    /** @param {number} to @param {boolean} playing */
    showStep(to, playing) {
      const from = step;
      step = to;
      if (step === from) return;
      const { board: layout, score, moves } = timeline.frames[step];
      board.show(positionOf(layout), playing ? timeline.effect(from, step) : "none");
      analyse.href = analysisOfGame(entrant.game ?? "", step);
      write(counters, `${score} placed · ${plural(moves, "move")}`);
    },
  };
}

/** @param {HTMLElement} bar @param {ReturnType<typeof lane>[]} lanes */
function control(bar, lanes) {
  const seconds = Math.ceil(Math.max(1, ...lanes.map((each) => each.end)) / STEP_MS);
  const stepper = new Stepper(bar, (_, { ms }) => {
    for (const each of lanes) each.show(ms, stepper.playing);
    write(find(".time", bar), formatTime(ms));
    return formatTime(ms);
  });
  bar.hidden = false;
  stepper.load(evenly(seconds, STEP_MS), seconds);
  return stepper;
}
