// `/account/tokens/`: a new token is shown once, and neither a reload nor Back brings it again.
import "./forms.js";

// A reload then asks for the list, and does not send the form again.
history.replaceState(null, "", location.href);
addEventListener("pagehide", () => document.getElementById("new-token")?.remove());
