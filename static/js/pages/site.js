// What every page does: the header, dialogs, copy buttons, messages, settings and unsent moves.
import "../presses.js";
import { copy, share } from "../clipboard.js";
import { sendUnsentMoves } from "../courier.js";
import { embedded, find, findAll } from "../dom.js";
import { showDrops } from "../dropped.js";
import { followInbox } from "../inbox.js";
import { prepareForOffline } from "../offline/installed.js";
import { changeSettings, followAccount, settings } from "../settings.js";
import { keysWith } from "../storage.js";
import { showLocalTimes } from "../times.js";
import { expire } from "../toast.js";
import { servedTo, shareVisitor, shownTag } from "../visitor.js";

showLocalTimes();
findAll(".toast").forEach(expire);
shareVisitor();
if (servedTo !== null) followAccount(servedTo, embedded("kept-settings") ?? {});
sendUnsentMoves();
showDrops();
prepareForOffline();
deliverLessons();
addEventListener("online", deliverLessons);
followInbox();

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-opens], [data-copy]");
  if (!(button instanceof HTMLElement)) return;
  const { opens, copy: text, copied, shares } = button.dataset;
  if (opens === "settings") showSettings();
  if (opens) find(`#${opens}`, document, HTMLDialogElement).showModal();
  if (text) (shares === undefined ? copy : share)(text, copied);
});

/** Only a browser that has had lessons fetches the script for this. */
async function deliverLessons() {
  if (!keysWith("lessons:").length) return;
  (await import("../learn/progress.js").catch(() => null))?.deliver(shownTag());
}

function showSettings() {
  const { elements } = find("#settings form", document, HTMLFormElement);
  for (const [name, value] of Object.entries(settings)) {
    const field = elements.namedItem(name);
    if (field instanceof RadioNodeList) field.value = String(value);
    else if (field instanceof HTMLInputElement) field.checked = !!value;
  }
}

find("#settings").addEventListener("change", ({ target }) => {
  const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
  changeSettings({ [name]: type === "radio" ? value : checked });
});
