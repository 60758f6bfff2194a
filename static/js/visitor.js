// The header's link to the account. Each page tells the other tabs whom it was served to.
import { element, icon } from "./dom.js";
import { forgetGamesInHand } from "./offline/in-hand.js";
import { isKept } from "./offline/installed.js";
import { load, save, watch } from "./storage.js";

/** An error page has none, since it cannot know who asks. */
const link = document.querySelector(".site-nav .visitor");

/** @param {Document} page */
export const nameOn = (page) => page.querySelector(".site-nav .visitor bdi")?.textContent ?? "";

/** The name of the account that is signed in, or "" for a guest. */
export const shownName = () => nameOn(document);

/** The name of the account that the page was served to, "" for a guest, or null if it cannot know. */
export const servedTo = link && !isKept() ? shownName() : null;

export function shareVisitor() {
  if (!link) return;
  const last = load("visitor") ?? "";
  if (servedTo === null) showVisitor(last);
  else save("visitor", servedTo || null);
  if (last && last !== shownName()) forgetGamesInHand();
  watch("visitor", (key) => {
    const name = load(key) ?? "";
    if (name !== shownName()) showVisitor(name);
  });
}

/** Signing in leads back to the page's present address. @param {string} name or "" for a guest */
export function showVisitor(name = shownName()) {
  if (!link) return;
  const here = encodeURIComponent(location.pathname + location.search).replaceAll("%2F", "/");
  link.classList.toggle("sign-in", !name);
  link.setAttribute("href", name ? "/account/" : `/accounts/login/?next=${here}`);
  link.replaceChildren(...(name ? [icon("user"), " ", element("bdi", {}, name)] : ["Sign in"]));
}
