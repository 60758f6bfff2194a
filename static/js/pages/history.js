// History and profiles: the games still to be searched.
import { explain, get } from "../api.js";
import { write } from "../dom.js";
import { freshPage, refill } from "../refill.js";

const RETRY_MS = 5000;

/** The server works while it is asked. Between two askings, the page shows what it has found. */
async function catchUp() {
  const sign = document.querySelector("[data-searches]");
  if (!(sign instanceof HTMLElement)) return;
  try {
    await get(`/api/habits?variant=${sign.dataset.searches}`, { Prefer: "respond-async, wait=3" });
    const fresh = await freshPage();
    if (fresh?.getElementById("habits")) {
      refill(fresh);
      return catchUp();
    }
  } catch (error) {
    write(sign, `${explain(error)} This page keeps trying.`);
  }
  setTimeout(catchUp, RETRY_MS);
}

catchUp();
