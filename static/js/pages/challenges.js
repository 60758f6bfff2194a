// `/challenges/`: the form that makes one.
import { explain, post } from "../api.js";
import { pageOf } from "../challenge/buttons.js";
import { find } from "../dom.js";

const form = find("#new-challenge", document, HTMLFormElement);
const [button, problem] = [find("button", form), find("#problem")];
const release = () => button.removeAttribute("aria-busy");

/** @param {SubmitEvent} event */
form.onsubmit = async (event) => {
  event.preventDefault();
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  problem.hidden = true;
  const { opponent, variant } = Object.fromEntries(new FormData(form));
  try {
    const wanted = { opponent: String(opponent).trim() || null, variant };
    location.assign(pageOf(await post("/api/challenges", wanted)));
  } catch (error) {
    release();
    problem.textContent = explain(error);
    problem.hidden = false;
  }
};

addEventListener("pageshow", release);
