// `/daily/`: the countdown, the live leaderboard, and the buttons that deal.
import { post } from "../api.js";
import { runCountdown } from "../daily/countdown.js";
import { launch } from "../launch.js";
import { followStandings } from "../standings.js";

// The chart of scores follows the table.
const { markStale } = followStandings(() => markStale());
runCountdown(markStale);
// The player's own game may have gone on in another tab.
addEventListener("visibilitychange", markStale);

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-start]");
  if (!(button instanceof HTMLElement)) return;
  const { start: mode, day } = button.dataset;
  launch(button, async () => `/games/${(await post("/api/games", { mode, day })).id}/`);
});
