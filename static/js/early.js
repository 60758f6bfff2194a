// What cannot wait for the modules. This script blocks the page, so it does no more.

// The page is never painted in the wrong theme or layout first.
try {
  Object.assign(document.documentElement.dataset, JSON.parse(localStorage.settings ?? "{}"));
} catch {
  // Storage is blocked, and the defaults stand.
}

// On a slow link the page shows before its buttons work. A press is kept until they do.
{
  const loaded = new AbortController();
  /** @type {HTMLElement | null} */
  let pressed = null;
  let incomplete = false;

  /** @param {MouseEvent} event */
  const keepPress = (event) => {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest('button[type="button"]');
    if (!(button instanceof HTMLElement)) return;
    event.stopPropagation();
    if (event.detail > 1) return; // The first half of a double-click may have been on another page.
    pressed?.removeAttribute("aria-busy");
    pressed = button;
    pressed.ariaBusy = "true";
  };
  /** @param {Event} event */
  const noteLoss = ({ target }) => {
    incomplete ||= target instanceof HTMLScriptElement;
  };

  const options = { capture: true, signal: loaded.signal };
  addEventListener("click", keepPress, options);
  addEventListener("error", noteLoss, options);
  addEventListener("DOMContentLoaded", () => {
    loaded.abort();
    pressed?.removeAttribute("aria-busy");
    if (!incomplete) return pressed?.click();
    const notice = /** @type {HTMLTemplateElement} */ (document.getElementById("incomplete"));
    document.querySelector(".toasts")?.append(notice.content);
  });
}
