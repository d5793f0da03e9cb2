// Keeps the loading picture up until the page can be used, and says so when that will never be.
(() => {
  const cover = document.querySelector(".page-loading");
  const isStatic = document.body.dataset.voila === "voici";
  const find = (selector) => document.querySelector(selector);
  const VIEW_PATIENCE_MS = 3000;
  let hasRun = !isStatic;
  let drawnAt = null;

  // Voilà and Voici call these.
  window.voila_heartbeat = window.voila_finish = window.update_loading_text = () => {};
  window.display_cells = () => {
    hasRun = true;
    for (const cell of document.querySelectorAll("[cell-index]")) {
      if (cell.querySelector('.jp-Cell-outputArea > div > [data-mime-type$="jupyter.error"]')) {
        cell.after(trouble());
        break;
      }
    }
  };

  const trouble = () => find("#page-trouble").content.cloneNode(true);

  function isDrawn() {
    const isEmpty = (output) => !output.querySelector(".jupyter-widgets");
    const outputs = [...document.querySelectorAll('[data-awaits="widget"]')];
    return hasRun && window.jupyterapp && !outputs.some(isEmpty);
  }

  function check() {
    if (find(".nd-ready") && hasRun) return uncover();
    if (document.readyState !== "loading" && find("main .page-trouble")) return uncover();
    // The page was cut short, or its kernel is gone.
    if (document.readyState !== "loading" && !find("#jupyter-config-data")) return giveUp();
    if (window.jupyterapp && !isStatic && !window.jupyterapp.widgetManager) return giveUp();
    if (!isDrawn()) return;
    // A view that fills the screen is blank until the kernel has answered it.
    drawnAt ??= performance.now();
    if (!find(".page-screen") || performance.now() - drawnAt > VIEW_PATIENCE_MS) uncover();
  }

  function stopWatching() {
    clearInterval(timer);
    clearTimeout(slow);
    changes.disconnect();
  }

  function uncover() {
    stopWatching();
    cover.remove();
  }

  function giveUp() {
    stopWatching();
    cover.removeAttribute("role");
    cover.removeAttribute("aria-label");
    cover.replaceChildren(trouble());
  }

  const timer = setInterval(check, 100);
  const changes = new MutationObserver(check);
  changes.observe(document.body, { subtree: true, attributeFilter: ["class"] });
  // A slow network may still get there, so offer a way out and go on waiting.
  const slow = setTimeout(() => cover.append(trouble().querySelector("button")), 60000);
  addEventListener(
    "error",
    (event) => event.target instanceof HTMLScriptElement && cover.isConnected && giveUp(),
    true,
  );

  // Links keep the visitor's language, and on the static site lead to its .html pages.
  function mend(event) {
    const link = event.target.closest?.(".page-home a, .page-prose a, .jp-RenderedHTMLCommon a");
    if (!link?.getAttribute("href") || link.origin !== location.origin) return;
    if (link.pathname === location.pathname) return;
    const target = new URL(link.href);
    if (isStatic) target.pathname = target.pathname.replace(/\.ipynb$/, ".html");
    const lang = new URLSearchParams(location.search).get("lang");
    if (lang && !target.searchParams.has("lang")) target.searchParams.set("lang", lang);
    link.href = target;
  }
  for (const type of ["pointerdown", "click"]) addEventListener(type, mend, true);

  // anywidget gives a widget's script two seconds to load, and no second try. A busy tablet can need more.
  const deadline = AbortSignal.timeout?.bind(AbortSignal);
  if (deadline) AbortSignal.timeout = (ms) => deadline(ms === 2000 ? 120000 : ms);

  if (isStatic) {
    // JupyterLite would leave a worker in the browser, to share files that these pages do not have. It goes
    // on when it is refused one, but waits for ever where the browser offers none, as on plain http.
    const refusal = { register: () => Promise.reject(new Error("not needed")) };
    Object.defineProperty(navigator, "serviceWorker", { value: refusal });
    return;
  }
  // ipywidgets polls two seconds for a widget, and reports "model not found" for good if it came during the last
  // nap. On a busy tablet that nap is long, so look once more. Voilà sets `jupyterapp` just before the first look.
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
      const manager = app.widgetManager;
      if (!manager?.has_model) return;
      const look = manager.get_model.bind(manager);
      manager.get_model = (id) => look(id).catch((error) => (manager.has_model(id) ? look(id) : Promise.reject(error)));
    },
  });

  // Voilà frees the kernel on `beforeunload`, which iPads never send, and only once it has started.
  let isFreed = false;
  addEventListener("beforeunload", () => (isFreed = Boolean(window.jupyterapp)));
  addEventListener("pagehide", () => {
    const config = JSON.parse(find("#jupyter-config-data")?.textContent ?? "null");
    if (isFreed || !config) return;
    const form = new FormData();
    form.set("_xsrf", /\b_xsrf=([^;]*)/.exec(document.cookie)?.[1] ?? "");
    navigator.sendBeacon(`${config.baseUrl}voila/api/shutdown/${config.kernelId}`, form);
  });
  // The back button can bring this page back from memory, without its kernel.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
