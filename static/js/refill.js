// Bringing the `data-live` parts of a page up to date. The server draws them again.
import { getHtml } from "./api.js";
import { find, findAll } from "./dom.js";
import { showLocalTimes } from "./times.js";

/** This page as the server draws it now, or null if it cannot be had. */
export async function freshPage() {
  const html = await getHtml(location.href);
  return html === null ? null : new DOMParser().parseFromString(html, "text/html");
}

/** The focus stays on the control that had it. @param {Document} fresh */
export function refill(fresh) {
  const focused = document.activeElement;
  for (const part of findAll("[data-live]")) {
    const held = part.contains(focused) ? focused : null;
    const replacement = find(`#${part.id}`, fresh);
    part.replaceWith(replacement);
    const twin = findAll("a, button", replacement).find((control) => control.isEqualNode(held));
    twin?.focus({ preventScroll: true });
  }
  showLocalTimes();
}
