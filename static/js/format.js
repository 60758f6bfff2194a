/** A duration as "4:07" or "1:04:07", or as "3 days" for a game that was left lying.
 * @param {number} ms */
export function formatTime(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  const pad = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds)}`;
}

/** "4:07.3", where tenths can decide. @param {number} ms */
export function formatTenths(ms) {
  const time = formatTime(ms);
  return time.includes(":") ? `${time}.${Math.floor(ms / 100) % 10}` : time;
}

/** "1 move", "2 moves". @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "9 placed after 14 moves". @param {{score: number, moves: number}} game */
export function howFar({ score, moves }) {
  return `${score} placed after ${plural(moves, "move")}`;
}

/** "row 2, column 5". @param {number} slot @param {number} columns */
export function placeOf(slot, columns) {
  return `row ${Math.floor(slot / columns) + 1}, column ${(slot % columns) + 1}`;
}

/** "1st", "12th", "1,023rd". @param {number} rank */
export function ordinal(rank) {
  const digit = rank % 100 < 14 ? rank % 100 : rank % 10;
  return rank.toLocaleString("en") + (["st", "nd", "rd"][digit - 1] ?? "th");
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A name for use in a sentence, which a right-to-left one would else reorder. This does for plain
 * text what `<bdi>` does for markup. @param {string} name */
export function isolated(name) {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** The same with a bot's mark, where there can be no badge. @param {string} name @param {unknown} bot */
export function marked(name, bot) {
  return bot ? `${isolated(name)} (bot)` : isolated(name);
}
