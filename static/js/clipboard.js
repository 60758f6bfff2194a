import { element } from "./dom.js";
import { toast } from "./toast.js";

/** Copy a text, and say so. @param {string} text @param {string} [done] */
export async function copy(text, done = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers withhold the clipboard over plain HTTP, as between friends on one network.
    if (!copySelection(text)) return toast(`Copy this by hand: ${text}`);
  }
  toast(done);
}

/** Pass a text on through the device's own sheet, or where there is none copy it.
 * @param {string} text @param {string} [copied] */
export async function share(text, copied) {
  if (!navigator.share) return copy(text, copied);
  await navigator.share({ text }).catch(async ({ name }) => {
    // With these, the player has closed the sheet, or has it open from an earlier press.
    if (name !== "AbortError" && name !== "InvalidStateError") await copy(text, copied);
  });
}

/** @param {string} text */
function copySelection(text) {
  const focused = document.activeElement;
  const field = element("textarea", { class: "visually-hidden", readonly: "" }, text);
  (focused?.parentElement ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
