import { explain, post } from "../api.js";
import { runCountdown } from "../daily/countdown.js";
import { followStandings } from "../standings.js";
import { toast } from "../toast.js";

runCountdown(followStandings().markStale);

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-start]");
  if (!(button instanceof HTMLElement) || button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    const { id } = await post("/api/games", {
      mode: button.dataset.start,
      seed: button.dataset.seed,
    });
    location.assign(`/games/${id}/`);
  } catch (error) {
    toast(explain(error), "error");
    button.ariaBusy = null;
  }
});
