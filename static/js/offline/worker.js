// The service worker. It keeps a few pages as a stranger gets them, with every file that they need,
// and never anything that depends on who asks. games/views/worker.py serves it, after `SITE`.
/** @import {WorkerScope} from "./types.js" */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));

const CACHE = `site-${SITE.release}`;
const STATIC = SITE.folder.replace(/v-\w+\/$/, "");
/** How long the server has to answer before a kept page shows: on opening the site, and within it. */
const OPENING_MS = 100;
const PATIENCE_MS = 4000;
/** Half of what HTTP/1.1 allows. The rest is the game's. */
const FILES_AT_ONCE = 3;

/** How each kind of file names others. @type {Record<string, RegExp>} */
const NAMES = {
  html: new RegExp(`(?:src|href)="(${STATIC}[^"]+)"`, "g"),
  javascript: /"(\.\.?\/[^"]+\.\w+)"/g,
  css: /(?:@import |url\()"(?!data:)([^"#]+)"/g,
};

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  // Nor a HEAD, by which a page asks whether the server is there.
  if (request.method !== "GET" || address.origin !== location.origin) return;
  if (address.pathname.startsWith(STATIC)) event.respondWith(file(request));
  else if (request.mode === "navigate") event.respondWith(page(request, address));
});

/** All of a release is kept, or none of it. */
async function install() {
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  const paths = [...SITE.pages, ...SITE.files.map((name) => SITE.folder + name)];
  const addresses = new Set(paths.map((path) => new URL(path, location.origin).href));
  try {
    for (let done = 0; done < addresses.size; ) {
      const batch = [...addresses].slice(done, done + FILES_AT_ONCE);
      const named = await Promise.all(batch.map((address) => keep(address, cache)));
      for (const address of named.flat()) addresses.add(address);
      done += batch.length;
    }
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** @param {string} address @param {Cache} cache @returns {Promise<string[]>} the files it names */
async function keep(address, cache) {
  const isPage = SITE.pages.includes(new URL(address).pathname);
  const answer = await fetch(address, { credentials: isPage ? "omit" : "same-origin" });
  if (!answer.ok || answer.redirected || !isAsAsked(answer)) throw new Error(`No ${address}`);
  const kind = Object.keys(NAMES).find((each) =>
    answer.headers.get("Content-Type")?.includes(each),
  );
  const text = kind ? await answer.clone().text() : "";
  if (isPage && !text.includes(SITE.folder)) throw new Error(`${address} is of another release`);
  await cache.put(address, isPage ? marked(text, answer) : answer);
  const names = kind ? text.replace(/\/\*\*.*?\*\//gs, "").matchAll(NAMES[kind]) : [];
  return [...names].map(([, name]) => new URL(name, address).href);
}

/** So that the page knows that it was not served to anyone. @param {string} html @param {Response} answer */
function marked(html, answer) {
  const headers = new Headers(answer.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  return new Response(html.replace("<html", "<html data-kept"), { headers });
}

/** Open pages go on as they are, and may yet ask for files of the release before. */
async function takeOver() {
  const older = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {URL} address */
async function page(request, { pathname, search }) {
  const live = fetch(request).catch(() => null);
  const copy = await kept(/^\/games\/\w+\/$/.test(pathname) ? "/" : pathname);
  if (!copy) return (await live) ?? (await kept("/offline/")) ?? Response.error();
  const isFromOutside =
    !request.referrer.startsWith(location.origin) && request.cache === "default";
  const isOpening = isFromOutside && pathname + search === "/" && isVersioned(SITE.folder);
  const timeUp = new Promise((resolve) =>
    setTimeout(resolve, isOpening ? OPENING_MS : PATIENCE_MS),
  );
  const answer = await Promise.race([live, timeUp.then(() => null)]);
  // A proxy answers for a server that is down, with a 502 or the like.
  return answer && answer.status < 502 ? answer : copy;
}

/** A file without a version may have been edited, so the server is asked first.
 * @param {Request} request */
async function file(request) {
  const copy = isVersioned(request.url) && (await caches.match(request, { ignoreVary: true }));
  if (copy) return copy;
  const answer = await fetch(request).catch(() => null);
  if (answer?.ok && isAsAsked(answer)) return answer;
  return (await kept(request.url)) ?? Response.error();
}

/** @param {string} address */
function kept(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

/** @param {string} address */
function isVersioned(address) {
  return address.includes(`${STATIC}v-`);
}

/** Asked for another version of a file, the server gives its own, but not to keep.
 * @param {Response} answer */
function isAsAsked({ url, headers }) {
  return !isVersioned(url) || !!headers.get("Cache-Control")?.includes("immutable");
}
