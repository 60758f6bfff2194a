// The buttons of challenges, on whichever page they stand.
import { post } from "../api.js";
import { ask } from "../dialog.js";
import { launch } from "../launch.js";

const BLOCKING = {
  title: "Block this player?",
  text: "Their challenges to you are declined, and they can send no more. You can unblock them under Challenges.",
  yes: "Block",
  danger: true,
};

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { plays, rematches, posts, asks, because = "", blocks, player, challenge } = button.dataset;
  if (plays)
    launch(button, async () => `/games/${(await post(`/api/challenges/${plays}/play`)).id}/`);
  if (rematches)
    launch(button, async () => pageOf(await post(`/api/challenges/${rematches}/rematch`)));
  if (posts && (!asks || (await ask({ title: asks, text: because, yes: "Yes" }))))
    change(button, posts);
  if (blocks !== undefined && (await ask(BLOCKING)))
    change(button, "/api/blocks", { player, challenge });
});

/** @param {{code: string}} challenge */
export function pageOf({ code }) {
  return `/challenges/${code}/`;
}

/** Then the page is drawn afresh. @param {HTMLElement} button @param {string} path @param {object} [body] */
function change(button, path, body) {
  launch(button, () => post(path, body).then(() => location.pathname + location.search));
}
