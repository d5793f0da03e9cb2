// The static site's part of a page: starts Python early, shows how far it is, and keeps the site for offline use.
(() => {
  const site = JSON.parse(document.querySelector("#site-data").textContent);
  const absolute = (path) => new URL(path, location).href;
  const cover = document.querySelector(".page-loading");
  if (location.protocol === "file:") {
    const advice = "This site needs a web server. To look at it, run “python3 -m http.server --bind 127.0.0.1” " +
      "in its folder, and open http://127.0.0.1:8000";
    cover.append(Object.assign(document.createElement("p"), { textContent: advice }));
    return;
  }
  // The site makes no PDF, so the teacher's plans and answers are printed by the browser.
  addEventListener("click", (event) => event.target.closest("[data-print]") && print(), true);
  const workers = window.numdinoJupyter.takeServiceWorkers();

  const python = new Worker(site.worker);
  const { port1, port2: progress } = new MessageChannel();
  const folders = { interpreter: absolute(site.interpreter), python: absolute(site.python) };
  const files = site.files.map(absolute);
  const device = { platform: navigator.platform, maxTouchPoints: navigator.maxTouchPoints };
  python.postMessage({ ...folders, files, packages: site.packages, env: site.env, device, progress }, [progress]);
  window.numdinoJupyter.useAsKernel(python);

  // Half of the bar is the bytes that have come. The other half is Python's three steps, and the cells.
  const bar = Object.assign(document.createElement("progress"), { className: "site-progress", value: 0 });
  bar.setAttribute("aria-label", cover.getAttribute("aria-label"));
  cover.append(bar);
  const trouble = document.querySelector("#page-trouble").content.firstElementChild;
  const fail = () => cover.replaceChildren(window.numdinoTranslate(trouble.cloneNode(true)));
  python.addEventListener("error", fail);
  // Python that is running and does not answer is at work. Plain http has no locks, so there it counts as running.
  let isRunning = true;
  addEventListener("numdino:unanswered", () => isRunning && dispatchEvent(new Event("numdino:busy")));
  port1.onmessage = ({ data }) => {
    if (data.failed) fail();
    else if (data.lock) navigator.locks.request(data.lock, () => (isRunning = false));
    else bar.value += data.step ? 1 / 8 : data.bytes / site.bytes / 2;
  };

  async function keepForOffline() {
    const scope = absolute("./");
    const loaded = performance.getEntriesByType("resource").map((entry) => entry.name.split("?")[0]);
    const own = [location.pathname, site.worker, ...site.scripts, ...site.keep].map(absolute);
    const wanted = new Set([...own, ...files, ...loaded.filter((url) => url.startsWith(`${scope}files/`))]);
    // Several sites can share a host, as on GitHub Pages, and so its caches.
    const prefix = `numdino ${scope} `;
    const cache = await caches.open(prefix + site.build);
    for (const request of await cache.keys()) wanted.delete(request.url);
    // All or nothing, so the last build stays until this one is whole.
    const mode = (url) => (url.startsWith(`${scope}files/`) ? "force-cache" : "no-cache");
    const copies = await Promise.all([...wanted].map((url) => copy(url, mode(url))));
    await Promise.all(copies.map(([url, response]) => cache.put(url, response)));
    for (const name of await caches.keys()) {
      if (name.startsWith(prefix) && name !== prefix + site.build) await caches.delete(name);
    }
    await workers.register("service-worker.js");
    await workers.ready;
    document.documentElement.dataset.offline = "ready";
  }

  async function copy(url, cache) {
    const response = await fetch(url, { cache });
    if (!response.ok) throw new Error(`${url} gave ${response.status}`);
    // Made anew, since a browser refuses a page that a host had redirected.
    return [url, new Response(await response.blob(), response)];
  }

  // After the page can be used, so as not to slow it. With no network or no room, the site stays as it was.
  new MutationObserver((_, observer) => {
    if (cover.isConnected) return;
    observer.disconnect();
    if (workers) keepForOffline().catch((error) => console.warn("Not kept for offline use:", error));
  }).observe(document.body, { childList: true });
})();
