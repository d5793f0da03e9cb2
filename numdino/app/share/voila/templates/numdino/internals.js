// Every reach of a page's scripts into Voilà, Voici, JupyterLite, ipywidgets and anywidget, whose versions
// pyproject.toml bounds. Each names the test that fails without it.
window.numdinoJupyter = (() => {
  const isStatic = document.body.dataset.voila === "voici";
  const config = () => JSON.parse(document.querySelector("#jupyter-config-data")?.textContent ?? "null");
  const state = {
    hasRun: !isStatic,
    // Voilà starts without a widget manager when the page's kernel is gone.
    // test_a_lesson_that_fails_says_so_without_a_traceback
    hasFailed: () => (document.readyState !== "loading" && !config()) || Boolean(window.jupyterapp && !isStatic && !window.jupyterapp.widgetManager),
    hasStarted: () => state.hasRun && Boolean(window.jupyterapp),
  };

  // Voilà and Voici call these, and Voici the last one when it has run the cells. tests/publishing/test_site.py
  window.voila_heartbeat = window.voila_finish = window.update_loading_text = () => {};
  window.display_cells = () => {
    state.hasRun = true;
    const error = document.querySelector('[cell-index] .jp-Cell-outputArea > div > [data-mime-type$="jupyter.error"]');
    error?.closest("[cell-index]").dispatchEvent(new Event("numdino:cell-failed", { bubbles: true }));
  };

  // anywidget gives a widget's script two seconds to load, and no second try. A busy tablet can need more.
  // test_the_game_starts_although
  const deadline = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => deadline(ms === 2000 ? 120000 : ms);

  // JupyterLite would replace our service worker with one that shares files, which these pages do not have.
  // It goes on when it is refused, but waits for ever where the browser offers none, as on plain http.
  // test_once_opened_it_works_offline, test_over_plain_http
  function takeServiceWorkers() {
    const workers = navigator.serviceWorker;
    const refusal = { register: () => Promise.reject(new Error("not needed")) };
    Object.defineProperty(navigator, "serviceWorker", { value: refusal, configurable: true });
    return workers;
  }

  // JupyterLite starts its worker only once Voici has loaded. It is given one that is already running, and which
  // then loads its script: see python-worker.js. test_a_game_is_played_and_survives_a_reload
  function useAsKernel(worker) {
    const RealWorker = Worker;
    window.Worker = function (url, options) {
      if (!String(url).includes("pyodide-kernel-extension")) return new RealWorker(url, options);
      window.Worker = RealWorker;
      worker.postMessage(String(url));
      return worker;
    };
  }

  if (isStatic) return Object.assign(state, { takeServiceWorkers, useAsKernel });

  // Voilà always starts a typesetter. Given an empty script in place of its own large one, it still makes these calls.
  // test_the_game_page_fetches_no_typesetter
  if (document.body.dataset.typesets === "0") {
    const nothing = () => {};
    window.MathJax = { Hub: { Config: nothing, Configured: nothing, Queue: nothing, Register: { StartupHook: nothing } } };
  }

  // ipywidgets polls two seconds for a widget, and reports "model not found" for good if it came during the last
  // nap. On a busy tablet that nap is long, so look once more. test_the_game_starts_although
  function lookTwice(manager) {
    const look = manager.get_model.bind(manager);
    manager.get_model = (id) => look(id).catch((error) => (manager.has_model(id) ? look(id) : Promise.reject(error)));
  }

  // Jupyter waits ever longer before it connects again, gives up after seven tries, and tells no widget when it is
  // back, or that the kernel is only busy. test_fell_asleep_clears_when_the_line_is_back, test_a_busy_page
  function keepConnected(kernel) {
    kernel.connectionStatusChanged.connect((_, status) => {
      if (status === "connected") dispatchEvent(new Event("numdino:reconnected"));
    });
    addEventListener("numdino:unanswered", async () => {
      const isBusy = () => kernel.connectionStatus === "connected" && kernel.status === "busy";
      if (kernel.connectionStatus === "connected" && !isBusy()) return;
      const reply = await fetch(`${config().baseUrl}api/kernels/${kernel.id}`, { cache: "no-store", redirect: "manual" }).catch(() => null);
      // A kernel that died at work, or whose line did, stays "busy". So the server must vouch for it.
      if (reply?.ok && isBusy()) dispatchEvent(new Event("numdino:busy"));
      if (reply?.ok && kernel.connectionStatus !== "connected" && !kernel.isDisposed) kernel.reconnect().catch(() => {});
    });
  }

  // Voilà sets `jupyterapp` just before its first look for a widget.
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
      if (!app.widgetManager?.has_model) return;
      lookTwice(app.widgetManager);
      keepConnected(app.widgetManager.kernel);
    },
  });

  // Voilà frees the kernel on `beforeunload`, which iPads never send, and only once it has started.
  // tests/app/server/test_kernel_pool.py
  let isFreed = false;
  addEventListener("beforeunload", () => (isFreed = Boolean(window.jupyterapp)));
  addEventListener("pagehide", () => {
    if (isFreed || !config()) return;
    const form = new FormData();
    form.set("_xsrf", /\b_xsrf=([^;]*)/.exec(document.cookie)?.[1] ?? "");
    navigator.sendBeacon(`${config().baseUrl}voila/api/shutdown/${config().kernelId}`, form);
  });
  return state;
})();
