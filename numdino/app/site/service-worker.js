// Answers from what the pages have kept (see site.js), so that they work with no network.

// School wifi can be connected and carry nothing.
const NETWORK_PATIENCE_MS = 4000;

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

async function answer(request) {
  // Link parameters are read in the browser, and do not change the file.
  const url = request.url.split(/[?#]/)[0];
  const kept = await caches.match(url, { ignoreVary: true });
  if (!kept && request.mode !== "navigate") return fetch(request);
  // On a home screen, the browser's own error page would have no way back.
  if (!kept) return fetch(request).catch(() => caches.match("_offline.html", { ignoreVary: true }));
  // The folders under files/ are named for what they hold, so these never change.
  if (url.startsWith(`${self.registration.scope}files/`)) return kept;
  // A page is asked for anew, so that a new build shows at once.
  const fresh = fetch(request, { cache: "no-cache" }).then((response) => (response.status < 500 ? response : kept));
  // A page that is renewing its copies must not be handed the old ones.
  if (request.mode !== "navigate" && request.cache === "no-cache") return fresh;
  const tooLate = new Promise((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), tooLate]);
}
