// The ways into a new race.
import { post } from "../api.js";
import { findAll } from "../dom.js";
import { launch } from "../launch.js";

/** @param {HTMLElement} button @param {string} path */
export function enterRace(button, path) {
  return launch(button, async () => `/races/${(await post(path)).code}/`);
}

export function listenForQuickRace() {
  for (const button of findAll("[data-quick]")) {
    button.onclick = () => enterRace(button, "/api/races/quick");
  }
}
