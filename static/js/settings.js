// The settings in force. Stylesheets read them as data attributes of <html>.
// A guest's stay in the browser. An account's are also kept by the server, each by itself, so
// that changes on two devices add up.
import { ApiError, post } from "./api.js";
import { load, save, watch } from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  deck: "traditional",
  cloth: "green",
  back: "rosette",
  fourColours: false,
  aids: true,
  clock: true,
  askFirst: true,
  keepRows: false,
  sound: false,
};

/**
 * @typedef {Partial<typeof DEFAULTS>} Choices
 * @typedef {object} Account stored while someone is signed in
 * @property {string} player
 * @property {Choices} unsent what the server has yet to hear
 * @property {Choices} guest the browser's own, which come back on signing out
 */

export const settings = { ...DEFAULTS };
let sending = Promise.resolve();

/** @returns {Account | null} */
const storedAccount = () => load("account");

/** @param {Choices} changes */
export function changeSettings(changes) {
  enforce({ ...settings, ...changes });
  const account = storedAccount();
  if (!account) return;
  save("account", { ...account, unsent: { ...account.unsent, ...changes } });
  syncSettings();
}

/** Take up the settings of whoever the page was served to.
 * @param {string} player "" for a guest @param {Choices} kept by the server */
export function followAccount(player, kept) {
  const before = storedAccount();
  if (!player && !before) return;
  const guest = before?.guest ?? { ...settings };
  // What the account has never chosen, it takes from the guest who signs in.
  const brought = only(guest, (name) => !(name in kept) && guest[name] !== DEFAULTS[name]);
  const unsent = before?.player === player ? before.unsent : brought;
  save("account", player ? { player, unsent, guest } : null);
  enforce(player ? { ...kept, ...unsent } : guest);
  if (Object.keys(unsent).length) syncSettings();
}

/** Send the unsent changes, and hear of other devices'. One at a time, so that the last one stands. */
export function syncSettings() {
  sending = sending.then(exchange);
  return sending;
}

async function exchange() {
  const sent = storedAccount();
  if (!sent) return;
  try {
    const kept = await post("/api/settings", { ...sent.unsent, player: sent.player });
    const account = storedAccount();
    if (account?.player !== sent.player) return;
    const unsent = only(account.unsent, (name) => account.unsent[name] !== sent.unsent[name]);
    save("account", { ...account, unsent });
    enforce({ ...kept, ...unsent });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error; // Else they stay unsent until the next time.
  }
}

/** @param {Choices} choices @param {(name: keyof Choices) => boolean} test @returns {Choices} */
function only(choices, test) {
  const entries = Object.entries(choices);
  return Object.fromEntries(entries.filter(([name]) => test(/** @type {keyof Choices} */ (name))));
}

/** @param {Choices} choices */
function enforce(choices) {
  apply(choices);
  save("settings", settings);
}

/** @param {Choices | null} choices */
function apply(choices) {
  Object.assign(document.documentElement.dataset, Object.assign(settings, DEFAULTS, choices));
}

apply(load("settings"));
watch("settings", () => apply(load("settings")));
addEventListener("online", syncSettings);
addEventListener("visibilitychange", () => document.hidden || syncSettings());
