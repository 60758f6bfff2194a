import { element, find } from "./dom.js";

/** Show a short message at the top of the page. @param {string} text @param {"error" | ""} [kind] */
export function toast(text, kind = "") {
  const shown = element("p", { class: `toast ${kind}` }, text);
  find(".toasts").replaceChildren(shown);
  expire(shown);
}

/** Remove a toast once there has been time to read it. @param {HTMLElement} shown */
export function expire(shown) {
  setTimeout(() => shown.remove(), 2500 + 60 * shown.textContent.length);
}
