// Every board of a finished race, side by side on one timeline.
/** @import {Entrant} from "./types.js" */
import { explain, get } from "../api.js";
import { BoardView } from "../board.js";
import { element, find } from "../dom.js";
import { formatTime, ordinal, plural } from "../format.js";
import { Timeline } from "../timeline.js";
import { nameOf, write } from "./labels.js";

const TICK_MS = 40;
const RETRY_MS = 3000;
const ARROW_KEY_MS = 1000;

/** @param {HTMLElement} root @param {Entrant[]} entrants */
export async function startReplays(root, entrants) {
  const boards = find(".boards", root);
  try {
    const replays = await Promise.all(entrants.map(({ game }) => get(`/api/games/${game}/replay`)));
    const lanes = entrants.map((entrant, n) => lane(entrant, new Timeline(replays[n])));
    boards.replaceChildren(...lanes.map(({ figure }) => figure));
    control(find(".timeline", root), lanes);
  } catch (error) {
    boards.replaceChildren(element("p", { class: "notice warning" }, explain(error)));
    setTimeout(startReplays, RETRY_MS, root, entrants);
  }
}

/** @param {Entrant} entrant @param {Timeline} timeline */
function lane(entrant, timeline) {
  const [cards, counters] = [element("div"), element("span", { class: "muted small" })];
  const board = new BoardView(cards, { label: `Board of ${entrant.player}`, aids: false });
  const caption = element(
    "figcaption",
    {},
    element(
      "span",
      { class: `badge ${entrant.rank === 1 ? "gold" : ""}` },
      ordinal(entrant.rank ?? 0),
    ),
    element("a", { href: `/games/${entrant.game}/` }, nameOf(entrant)),
    counters,
  );
  let step = -1;
  return {
    figure: element("figure", {}, caption, cards),
    /** When the board last changed. Nobody wants to watch a clock run out. */
    end: timeline.frames.findLast(({ action }) => action?.type !== "time_out")?.at_ms ?? 0,
    /** @param {number} ms @param {boolean} playing */
    show(ms, playing) {
      const from = step;
      step = timeline.stepAt(ms);
      if (step === from) return;
      const { board: layout, score, moves } = timeline.frames[step];
      board.show(layout, playing ? timeline.effect(from, step) : "none");
      write(counters, `${score} placed · ${plural(moves, "move")}`);
    },
  };
}

/** @param {HTMLElement} bar @param {ReturnType<typeof lane>[]} lanes */
function control(bar, lanes) {
  const slider = find("input", bar, HTMLInputElement);
  const speed = find("select", bar, HTMLSelectElement);
  const toggle = find("button", bar);
  const end =
    Math.ceil(Math.max(1, ...lanes.map((each) => each.end)) / ARROW_KEY_MS) * ARROW_KEY_MS;
  let at = end;
  let timer = 0;

  /** @param {number} ms */
  function show(ms) {
    at = Math.min(ms, end);
    for (const each of lanes) each.show(at, !!timer);
    slider.value = String(at);
    slider.ariaValueText = formatTime(at);
    write(find(".time", bar), formatTime(at));
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    timer = 0;
    toggle.ariaLabel = playing ? "Pause the replay" : "Play the replay";
    find("use", toggle, SVGUseElement).setAttribute("href", playing ? "#icon-pause" : "#icon-play");
    if (!playing) return;
    if (at === end) show(0);
    let last = performance.now();
    timer = setInterval(() => {
      const now = performance.now();
      show(at + (now - last) * Number(speed.value));
      last = now;
      if (at === end) setPlaying(false);
    }, TICK_MS);
  }

  toggle.onclick = () => setPlaying(!timer);
  slider.oninput = () => {
    setPlaying(false);
    show(slider.valueAsNumber);
  };
  Object.assign(slider, { max: end, step: ARROW_KEY_MS });
  bar.hidden = false;
  show(end);
}
