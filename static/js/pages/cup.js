// The cup's pages: the buttons that deal, and standings that keep up.
import { post } from "../api.js";
import { launch } from "../launch.js";
import { freshPage, refill } from "../refill.js";

/** As often as a large cup is counted. */
const REFRESH_MS = 60_000;

async function refresh() {
  if (document.hidden || !document.querySelector("[data-live]:not(:has([aria-busy]))")) return;
  const fresh = await freshPage();
  if (fresh) refill(fresh);
}

setInterval(refresh, REFRESH_MS);
// The player's own game may have gone on in another tab, or since the Back button's copy was made.
addEventListener("visibilitychange", refresh);

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-week]");
  if (!(button instanceof HTMLElement)) return;
  const { deal, week } = button.dataset;
  launch(button, async () => {
    const dealt = post("/api/cup/play", { deal: Number(deal), week });
    dealt.catch(() => setTimeout(refresh)); // It may have closed.
    return `/games/${(await dealt).id}/`;
  });
});
