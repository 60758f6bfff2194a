// Which variant Deal deals. The page has several controls for it, and the browser remembers it.
/** @import {Choice} from "../protocol.js" */
import { embedded, findAll, write } from "../dom.js";
import { load, save } from "../storage.js";

/** @type {Choice[]} */
const VARIANTS = embedded("variants");
const controls = /** @type {HTMLInputElement[]} */ (findAll("[data-variant]"));

/** @param {string} name */
export const named = (name) => VARIANTS.find((variant) => variant.name === name) ?? VARIANTS[0];

/** The server reads the address, unless this is the service worker's copy of the page. */
const address = new URLSearchParams(location.search);
const asked = embedded("asked") ?? address.get("variant") ?? (address.has("seed") ? "" : null);

/** A press that came before this script wins, then what the address asks for, then the last choice. */
const pressed = controls.find((control) => control.checked && !control.defaultChecked);
let choice = named(pressed?.value ?? asked ?? load("variant"));

export const chosen = () => choice;

/** @param {() => void} onChange */
export function listenForChoice(onChange) {
  for (const control of controls) {
    control.onchange = () => {
      choice = named(control.value);
      remember();
      show();
      onChange();
    };
  }
  show();
}

export function remember() {
  save("variant", choice.name);
}

function show() {
  for (const control of controls) {
    if (control.type === "radio") control.checked = control.value === choice.name;
    else control.value = choice.name;
  }
  for (const line of findAll("[data-about]")) write(line, choice.about);
  for (const part of findAll("[data-needs-levels]")) part.hidden = !choice.has_difficulty;
}
