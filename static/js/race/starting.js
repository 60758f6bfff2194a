// The ways into a new race.
import { explain, post } from "../api.js";
import { findAll } from "../dom.js";
import { toast } from "../toast.js";

/** @param {HTMLElement} button @param {string} path @param {object} [body] */
export async function enterRace(button, path, body) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    location.assign(`/races/${(await post(path, body)).code}/`);
  } catch (error) {
    toast(explain(error), "error");
    button.ariaBusy = null;
  }
}

export function listenForQuickRace() {
  for (const button of findAll("[data-quick]")) {
    button.onclick = () => enterRace(button, "/api/races/quick");
    addEventListener("pageshow", () => button.removeAttribute("aria-busy"));
  }
}
