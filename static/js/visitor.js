// Who is signed in, as the header shows it. Each page tells the other tabs whom it was served to.
import { noteSession } from "./api.js";
import { find } from "./dom.js";
import { forgetGamesInHand } from "./offline/in-hand.js";
import { isKept } from "./offline/installed.js";
import { load, save, watch } from "./storage.js";

/** An account's tag outlasts a change of name, and is never another's.
 * @typedef {{name: string, tag: string}} Visitor */

/** @type {Visitor} */
export const GUEST = { name: "", tag: "" };

/** An error page has none, since it cannot know who asks. */
const link = document.querySelector(".visitor");

/** @param {Document} page @returns {Visitor} */
export function visitorOn(page) {
  const account = page.querySelector(".visitor");
  const name = account?.querySelector("bdi")?.textContent ?? "";
  return { name, tag: account?.getAttribute("data-tag") ?? "" };
}

/** @returns {Visitor} */
const lastVisitor = () => load("visitor") ?? GUEST;

/** The tag of the account that is signed in, or "" for a guest. */
export const shownTag = () => visitorOn(document).tag;

/** The name of the account that the page was served to, "" for a guest, or null if it cannot know. */
export const servedTo = link && !isKept() ? visitorOn(document).name : null;

export function shareVisitor() {
  if (!link) return;
  if (servedTo === null) showVisitor(lastVisitor());
  else noteVisitorOn(document);
  watch("visitor", () => {
    const [last, shown] = [lastVisitor(), visitorOn(document)];
    if (last.tag !== shown.tag || last.name !== shown.name) showVisitor(last);
  });
}

/** @param {Document} page fresh from the server */
export function noteVisitorOn(page) {
  const [visitor, last] = [visitorOn(page), lastVisitor()];
  if (last.tag && last.tag !== visitor.tag) forgetGamesInHand();
  save("visitor", visitor.tag ? visitor : null);
  noteSession(!!visitor.tag || !!page.querySelector(".visitor[data-guest]"));
}

/** Signing in leads back to the page's present address. @param {Visitor} visitor */
export function showVisitor({ name, tag } = visitorOn(document)) {
  if (!link) return;
  const here = encodeURIComponent(location.pathname + location.search).replaceAll("%2F", "/");
  const signIn = find(".sign-in");
  signIn.hidden = !!name;
  signIn.setAttribute("href", `/accounts/login/?next=${here}`);
  link.setAttribute("data-tag", tag);
  find("bdi", link).textContent = name;
}
