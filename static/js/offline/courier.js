// Every page sends the games that were finished offline, and tells what became of them.
/** @import {State} from "../types.js" */
import { plural } from "../format.js";
import { watch } from "../storage.js";
import { notice, toast } from "../toast.js";
import { shownTag } from "../visitor.js";
import { adopt, deliver, unsent } from "./delivery.js";
import * as games from "./games.js";

/** A server that comes back sends no word of it. */
const RETRY_MS = 5000;
const NEWS = "offline-games";

const announcer = new BroadcastChannel(NEWS);
/** @type {Map<string, HTMLElement>} */
const notices = new Map();
let retry = 0;

/** Hear of each game that this tab or another has sent.
 * @param {(key: string, state: State) => void} listener */
export function onSent(listener) {
  new BroadcastChannel(NEWS).onmessage = ({ data }) => listener(data.key, data.state);
}

async function send() {
  clearTimeout(retry);
  adopt(shownTag());
  showRefusals();
  if (!unsent(shownTag()).length) return;
  let sent = 0;
  // One tab sends for all.
  await navigator.locks.request(NEWS, { ifAvailable: true }, async (lock) => {
    if (!lock) return;
    await deliver(shownTag(), (key, state) => {
      sent++;
      announcer.postMessage({ key, state });
    });
  });
  if (sent) toast(`${plural(sent, "offline game")} joined your history.`);
  clearTimeout(retry);
  retry = setTimeout(send, RETRY_MS);
}

/** A refused game is kept until its player has read why. */
function showRefusals() {
  const refused = games.gamesOf(shownTag()).filter(({ refusal }) => refusal);
  for (const [key, shown] of notices) {
    if (!refused.some((game) => game.key === key) && notices.delete(key)) shown.remove();
  }
  for (const { key, refusal } of refused.filter(({ key }) => !notices.has(key))) {
    const text = `A game that you played offline could not join your history. ${refusal}`;
    notices.set(
      key,
      notice(text, () => games.forget(key)),
    );
  }
}

// The server drew the list without those games. The lock comes free once all of them are sent.
if (location.pathname === "/history/")
  onSent(() => navigator.locks.request(NEWS, () => location.reload()));
games.onChange(send);
watch("visitor", send);
addEventListener("online", send);
send();
