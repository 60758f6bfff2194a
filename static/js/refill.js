// Bringing the `data-live` parts of a page up to date. The server draws them again.
import { getHtml } from "./api.js";
import { find, findAll } from "./dom.js";
import { showLocalTimes } from "./times.js";

/** This page as the server draws it now, or null if it cannot be had. */
export async function freshPage() {
  const html = await getHtml(location.href);
  return html === null ? null : new DOMParser().parseFromString(html, "text/html");
}

/** @param {Document} fresh */
export function refill(fresh) {
  for (const part of findAll("[data-live]")) replace(part, find(`#${part.id}`, fresh));
  showLocalTimes();
}

/** The focus stays on the control that had it. @param {Element} part @param {Element} replacement */
export function replace(part, replacement) {
  const held = part.contains(document.activeElement) ? document.activeElement : null;
  part.replaceWith(replacement);
  const twin = findAll("a, button", replacement).find((control) => control.isEqualNode(held));
  twin?.focus({ preventScroll: true });
}
