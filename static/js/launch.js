// Buttons that start something on the server, and then go to its page.
import { explain, PATIENCE_MS } from "./api.js";
import { toast } from "./toast.js";

/** The button stays busy until the page is left.
 * @param {HTMLElement} button @param {() => Promise<string | null>} start gives the address,
 * or null if the player calls it off */
export async function launch(button, start) {
  if (button.ariaBusy) return;
  const release = () => button.removeAttribute("aria-busy");
  button.ariaBusy = "true";
  try {
    const address = await start();
    if (!address) return release();
    location.assign(address);
    setTimeout(release, PATIENCE_MS); // The page may never come.
    addEventListener("pageshow", release); // The Back button can bring the page back as it was.
  } catch (error) {
    release();
    toast(explain(error), "error");
  }
}
