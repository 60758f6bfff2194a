// A JSON socket that notices a silent link and reconnects by itself.

/** @import {Message} from "./protocol.js" */
/** @import {Told} from "./types.js" */
/** @typedef {"online" | "offline" | "refused"} Link */

const PING_MS = 5000;
const LONGEST_WAIT_MS = 4000;

/**
 * A close code from 4400 to 4499 is a refusal: it is reported with its reason, and tried again only
 * when the player comes back to the tab.
 * @param {string} path
 * @param {{onMessage: (message: Told) => void, onLink?: (link: Link, reason: string) => void}} handlers
 */
export function connect(path, { onMessage, onLink = () => {} }) {
  const url = location.origin.replace("http", "ws") + path;
  const closed = new AbortController();
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {AbortController | undefined} */
  let probing;
  let failures = 0;
  let timer = 0;

  function open() {
    drop();
    socket = new WebSocket(url);
    let refusal = "";
    socket.onopen = () => onLink("online", "");
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(PING_MS, ping);
      /** @type {Told} */
      const message = JSON.parse(data);
      if (message.type === "rejected") refusal = message.message;
      if (message.type !== "pong") onMessage(message);
    };
    socket.onclose = ({ code }) => (code >= 4400 && code < 4500 ? refused(refusal) : lost());
    after(2 * PING_MS, ping);
  }

  /** Firefox delays a socket by up to a minute once others have failed. So while the server may be
   * away, it is asked over HTTP, and for a file, which needs no database. */
  async function probe() {
    drop();
    probing = new AbortController();
    const { signal } = probing;
    after(2 * PING_MS, lost);
    const asking = fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal });
    const answer = await asking.catch(() => null);
    if (signal.aborted) return;
    // A proxy answers for a server that is down, with a 502 or the like.
    if (answer && answer.status < 500) open();
    else lost();
  }

  function ping() {
    send({ type: "ping" });
    after(PING_MS, lost);
  }

  function lost() {
    drop();
    // The jitter keeps a restarted server from being hit by everyone at once.
    after(Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2), probe);
    onLink("offline", "");
  }

  /** @param {string} reason */
  function refused(reason) {
    drop();
    onLink("refused", reason);
  }

  function drop() {
    clearTimeout(timer);
    probing?.abort();
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  /** @param {number} ms @param {() => void} next */
  function after(ms, next) {
    clearTimeout(timer);
    timer = setTimeout(next, ms);
  }

  /** @param {Message} message @returns {boolean} whether the link was up */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  const { signal } = closed;
  addEventListener("online", probe, { signal });
  addEventListener("offline", lost, { signal });
  addEventListener("visibilitychange", () => document.hidden || socket || probe(), { signal });
  open();

  return {
    send,
    reconnect: open,
    close() {
      closed.abort();
      drop();
    },
  };
}
