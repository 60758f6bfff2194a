// What the player means to do: checked, asked about if risky, then given to the session.
/** @import {Action, Card, Game, HintKind, Session} from "../types.js" */
/** @import {Table} from "./table.js" */
import { label } from "../cards.js";
import { ask } from "../dialog.js";
import { plural } from "../format.js";
import { setOff, shake } from "../motion.js";
import { isMove, isUntouched, needs, predict } from "../rules.js";
import { settings } from "../settings.js";
import { DeuceOffer } from "./deuces.js";
import { playOut } from "./finish.js";
import { whyDead } from "./words.js";

/** A guest's game ranks on signing up, and a held pace may yet slow down. @param {Game} game */
const mayRank = ({ unranked }) => [null, "guest", "held"].includes(unranked);

/** Whether its result must be seen before the next action is made. @param {Action} action */
const isAwaited = (action) => !isMove(action) && action.type !== "hint";

/** @param {Table} table */
export function createIntents(table) {
  const { board } = table;
  const offer = new DeuceOffer(board, move);
  const say = (/** @type {string} */ text) => table.say(text);

  /** The game, if the player can act on it now. */
  function gameInPlay() {
    const { session, isLive } = table;
    const game = isLive && session && !session.pending.some(isAwaited) ? session.view : null;
    return game?.yours && game.status === "playing" ? game : null;
  }

  const active = () => gameInPlay()?.paused === false;

  /** @param {Action} action @param {Parameters<typeof ask>[0] | false} [question] */
  async function act(action, question) {
    const layout = String(board.layout);
    const asks = question && table.has("questions");
    if (asks && !(await ask({ no: "Keep playing", ...question }))) return;
    actOn(layout, action);
  }

  /** Another tab may have played on since the player chose. @param {string} layout @param {Action} action */
  function actOn(layout, action) {
    if (gameInPlay() && layout === String(board.layout)) table.act(action);
  }

  /** @param {Card} card @param {number} [to] */
  function move(card, to) {
    const game = gameInPlay();
    if (!game?.board) return;
    const from = game.board.indexOf(card);
    const gaps = board.gapsFor(card);
    to ??= gaps[0];
    if (to === from) return;
    if (!gaps.includes(to)) {
      shake(board.card(card));
      board.point(from);
      return say(needs(card));
    }
    /** @type {Action} */
    const action = { type: "move", card, to };
    if (settings.askFirst && predict(game, action).status === "stuck") {
      return act(action, {
        title: "This move ends the game",
        text: `After ${label(card)} nothing can move, and no reshuffle is left.`,
        yes: "Yes, move it",
      });
    }
    const layout = String(board.layout);
    setOff(board.card(card), board.cells[to], () => actOn(layout, action));
  }

  /** @param {number} slot */
  function tap(slot) {
    const layout = board.layout ?? [];
    const card = layout[slot];
    const offered = offer.gap;
    offer.close();
    if (card) {
      // A deuce has a choice of gaps: the one on offer, or else the one that is advised.
      const advised = board.gapsFor(card).find((gap) => gap === table.advisedGap(card));
      return move(card, card[0] === "2" ? (offered ?? advised) : undefined);
    }
    const wanted = board.wantedBy(slot);
    if (wanted.length === 1) move(wanted[0], slot);
    else if (!wanted.length) say(whyDead(layout[slot - 1]));
    else if (offered !== slot) offer.open(slot);
  }

  /** @param {HintKind} kind @param {Game} game @param {Session} session */
  function askForHint(kind, game, { connection, pending }) {
    if (!game.hints_allowed) return say("There are no hints until this deal opens to everyone");
    if (connection?.link === "offline") return say("A hint needs a connection");
    if (pending.some(({ type }) => type === "hint")) return say("");
    act(
      { type: "hint", kind },
      mayRank(game) && {
        title: "Take a hint?",
        text: "A hint marks this game as assisted, which ends its ranking.",
        yes: "Yes, show me",
      },
    );
  }

  /** The buttons, by their `data-act`.
   * @type {Record<string, (game: Game, session: Session) => unknown>} */
  const commands = {
    undo: ({ can_undo }) =>
      can_undo ? act({ type: "undo" }) : say("There is no move to take back"),

    reshuffle({ reshuffles_left, hint }) {
      if (!reshuffles_left) return say("No reshuffle is left");
      const early = board.legal.length > 0 && hint?.type !== "reshuffle";
      act(
        { type: "reshuffle" },
        early &&
          settings.askFirst && {
            title: "Reshuffle now?",
            text: `You can still move, and a reshuffle cannot be undone. ${plural(reshuffles_left, "reshuffle")} left.`,
            yes: "Yes, reshuffle",
          },
      );
    },

    finish: () => playOut(table, active),

    give_up: (game) =>
      act(
        { type: "give_up" },
        {
          title: "Give up this game?",
          text: isUntouched(game)
            ? "It ends here. A game without a move is not counted."
            : `It ends here, and your score of ${game.score} is saved.`,
          yes: "Yes, give up",
          danger: true,
        },
      ),

    hint(game, session) {
      const { coach } = table;
      const isOnShow = game.hint || coach?.rest.length;
      if (!isOnShow) return askForHint(coach?.kind ?? "idea", game, session);
      coach?.showMoves();
      say("");
    },

    other_hint: (game, session) =>
      askForHint(table.coach?.kind === "idea" ? "win" : "idea", game, session),

    pause: (game) =>
      act(
        { type: "pause" },
        mayRank(game) && {
          title: "Pause this game?",
          text: "Pausing hides the cards and stops the clock, which ends this game’s ranking.",
          yes: "Yes, pause",
        },
      ),

    resume: () => act({ type: "resume" }),
  };

  /** @param {string} name */
  function command(name) {
    offer.close();
    const game = gameInPlay();
    if (!game || !table.session) return;
    if (!game.paused || name === "resume" || name === "give_up")
      commands[name](game, table.session);
  }

  return { active, tap, drop: move, command, offer };
}
