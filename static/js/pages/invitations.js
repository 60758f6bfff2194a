// The staff's pages of invitations. It imports nothing: the site's packs expect the site's header.
for (const button of document.querySelectorAll(".results .copy")) {
  button.addEventListener("click", () => {
    /** @type {HTMLInputElement} */ (button.nextElementSibling).select();
    // Unlike the clipboard's own methods, this works over plain HTTP too.
    if (document.execCommand("copy")) button.textContent = "Copied";
  });
}

// A double-click on Save would make two links.
for (const button of document.querySelectorAll(".submit-row input")) {
  button.addEventListener("click", (event) => {
    if (/** @type {MouseEvent} */ (event).detail > 1) event.preventDefault();
  });
}
