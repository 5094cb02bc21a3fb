// Leaves the page, as the server last drew it, where the service worker finds it with no network.

const STATIC = new URL("../../", import.meta.url).href;
const copy = document.documentElement.cloneNode(true);
copy.querySelectorAll(".messages, #problem, #tapped").forEach((passing) => passing.remove());
const loaded = new Promise((resolve) => (document.readyState === "complete" ? resolve() : addEventListener("load", resolve)));

async function store(drawn) {
  const cache = await caches.open("pad");
  const page = document.getElementById("refused").dataset.url;
  await loaded;
  const fetched = performance.getEntriesByType("resource").map(({ name }) => name.split("#")[0]);
  const files = new Set(fetched.filter((url) => url.startsWith(STATIC)));
  const held = (await cache.keys()).map(({ url }) => url);
  // The files first, so that a kept page always has them.
  await cache.addAll([...files].filter((url) => !held.includes(url)));
  copy.querySelector("#drawn").replaceWith(drawn.cloneNode(true));
  await cache.put(page, new Response(`<!doctype html>${copy.outerHTML}`, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await Promise.all(held.filter((url) => !files.has(url) && new URL(url).pathname !== page).map((url) => cache.delete(url)));
}

let stored = Promise.resolve();

// Plain http has no cache to leave it in.
export const keepForOffline = (drawn) => (stored = stored.then(() => store(drawn)).catch(() => {}));
