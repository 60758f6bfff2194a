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
