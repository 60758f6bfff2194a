// Sounds are off until asked for. A first win is when a player hears of them, and only then.
import { changeSettings, settings } from "../settings.js";
import { load, save } from "../storage.js";

/** The button can take its press back, for someone who finds that they prefer the quiet.
 * @param {HTMLElement} button */
export function offerSound(button) {
  if (settings.sound || load("sound-offered")) return;
  save("sound-offered", true);
  const name = () => (settings.sound ? "Turn sound off" : "Turn sound on");
  button.textContent = name();
  button.hidden = false;
  button.onclick = async () => {
    changeSettings({ sound: !settings.sound });
    button.textContent = name();
    if (settings.sound) (await import("../table/sounds.js").catch(() => null))?.playWin();
  };
}
