// The staff's list of invitations.
import { copy } from "../clipboard.js";
import { findAll } from "../dom.js";

for (const button of findAll("[data-copy]")) {
  button.addEventListener("click", () => copy(button.dataset.copy ?? "", "Link copied."));
}
