import { element, find } from "./dom.js";
import { load, save } from "./storage.js";

/** How long anything that the player waits for may go unanswered. */
export const PATIENCE_MS = 12_000;

const SESSION = "has-session";
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** A refusal by the server, or no answer at all. The message is fit to show. */
export class ApiError extends Error {
  /** @param {string} reason @param {string} message @param {number} status */
  constructor(reason, message, status) {
    super(message);
    this.reason = reason;
    this.status = status;
  }
}

/** @param {string} path @param {HeadersInit} [headers] */
export function get(path, headers) {
  return request(path, { headers });
}

/** A request that has to wait for the solver is told so every few seconds, and asks again.
 * @param {string} path @param {object} [body] */
export async function post(path, body = {}) {
  /** @type {HTMLElement | undefined} */
  let sign;
  try {
    for (let wait = 1; ; wait = 3) {
      const headers = {
        "Content-Type": "application/json",
        "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
        Prefer: `respond-async, wait=${wait}`,
      };
      const options = { method: "POST", headers, body: JSON.stringify(body) };
      const answer = await inTurn(() => request(path, options));
      if (answer.reason !== "waiting") return answer;
      sign?.remove();
      sign = showWait(answer.message);
    }
  } finally {
    sign?.remove();
  }
}

/** Scripts cannot see the session's cookie. @param {boolean} exists */
export function noteSession(exists) {
  save(SESSION, exists || null);
}

/** The HTML at an address, or null if it cannot be had now. @param {string} path */
export function getHtml(path) {
  return fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
}

/** What to tell the player about a failed request. Any other error is a bug. @param {unknown} error */
export function explain(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/** Each POST that comes with no session makes a guest, and the browser keeps only the last. So they
 * take turns until one is answered: across tabs, or within this one where there are no locks.
 * @param {() => Promise<any>} send */
async function inTurn(send) {
  if (load(SESSION)) return send();
  const sendIfFirst = async () => {
    if (load(SESSION)) return null;
    const answer = await send();
    noteSession(true);
    return answer;
  };
  turn =
    globalThis.navigator?.locks?.request(SESSION, sendIfFirst) ??
    turn.then(sendIfFirst, sendIfFirst);
  return (await turn) ?? send();
}

/** @param {string} path @param {RequestInit} options @returns {Promise<any>} */
async function request(path, options) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(path, { ...options, signal }).catch(() => null);
  if (!response) {
    const trouble = signal.aborted ? "did not answer" : "cannot be reached";
    throw new ApiError("offline", `The server ${trouble}. Try again.`, 0);
  }
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const message = answer?.message ?? "The server could not answer. Try again in a moment.";
  throw new ApiError(answer?.reason ?? "unavailable", message, response.status);
}

/** An open dialog covers the toasts, so there it goes into the dialog. @param {string} text */
function showWait(text) {
  const sign = element("p", { class: "toast", role: "status" }, text);
  (document.querySelector("dialog[open] .stack") ?? find(".toasts")).append(sign);
  sign.scrollIntoView({ block: "nearest" });
  return sign;
}
