// Asks for a review until it is done, and then loads the page that shows it.
import { explain, get } from "../api.js";
import { find, write } from "../dom.js";

const POLL_MS = 300;
const RETRY_MS = 3000;

const path = `/api/games/${find("[data-game]").dataset.game}/review`;
const bar = find("progress", document, HTMLProgressElement);
const status = find("#progress");

async function poll() {
  try {
    const { rounds, done, total } = await get(path);
    if (rounds) return location.reload();
    Object.assign(bar, { max: total, value: done });
    write(status, `${done} of ${total} searches done`);
    setTimeout(poll, POLL_MS);
  } catch (error) {
    write(status, `${explain(error)} This page keeps trying.`);
    setTimeout(poll, RETRY_MS);
  }
}

poll();
