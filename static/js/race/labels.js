// How racers are named, wherever they are shown.
/** @import {Entrant, Racer} from "./types.js" */
import { element, icon } from "../dom.js";
import { ENDINGS } from "../table/words.js";

/** Several racers can place every card, and only one of them wins. */
export const RACE_ENDINGS = { ...ENDINGS, won: "Finished" };

export const SPARE_SEAT = "Second seat";

/** A bot account comes and goes as a person does. @param {Pick<Entrant, "bot">} entrant */
export const isSitesBot = ({ bot }) => !!bot && bot !== "account";

/** A bot's name has a mark that no person can type. @param {Pick<Racer, "player" | "bot">} racer */
export function nameOf({ player, bot }) {
  const mark = bot ? [icon("bot", "Bot:")] : [];
  // Where room is short, "Novice Bot 2" may lose its "Bot" or more, and never its number.
  const [, strength, number] = (bot && player.match(/^(\w+) Bot( \d)?$/)) || [];
  const name = strength ? [strength, element("span", { class: "unit" }, " Bot")] : [player];
  const parts = [...mark, element("bdi", {}, ...name), number ?? ""];
  return element("span", { class: "racer", title: player }, ...parts);
}
