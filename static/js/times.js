// Moments in the reader's own zone. The server marks them with its `local_time` tag.
import { findAll } from "./dom.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const SHAPES = {
  clock: { hour: "numeric", minute: "2-digit" },
  weekday: { weekday: "long", hour: "numeric", minute: "2-digit" },
  minute: { day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" },
  day: { dateStyle: "medium" },
  month: { month: "long", year: "numeric" },
};

/** In the site's English, by the reader's clock of 12 or 24 hours.
 * @param {string | number} instant @param {string} shape */
export function localTime(instant, shape) {
  const { hourCycle } = new Intl.DateTimeFormat([], SHAPES.clock).resolvedOptions();
  return new Date(instant).toLocaleString("en-GB", { ...SHAPES[shape], hourCycle });
}

export function showLocalTimes() {
  for (const time of findAll("time[data-as]"))
    time.textContent = localTime(time.getAttribute("datetime") ?? "", time.dataset.as ?? "");
}
