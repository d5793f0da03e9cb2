// Keeps the loading picture up until the page can be used, and says so when that will never be.
(() => {
  const cover = document.querySelector(".page-loading");
  const isStatic = document.body.dataset.voila === "voici";
  const find = (selector) => document.querySelector(selector);
  const jupyter = window.numdinoJupyter;
  const VIEW_PATIENCE_MS = 20000;
  let [startedAt, late] = [null, null];

  const trouble = () => window.numdinoTranslate(find("#page-trouble").content.firstElementChild.cloneNode(true));
  addEventListener("numdino:cell-failed", ({ target }) => target.after(trouble()));
  addEventListener("DOMContentLoaded", () => document.querySelectorAll("main .page-trouble").forEach(window.numdinoTranslate));

  // Our views are blank until the kernel has answered them.
  const isBlank = (output) =>
    (output.matches('[data-awaits="widget"]') && !output.querySelector(".jupyter-widgets")) ||
    output.querySelector(".nd-view")?.matches(":not(.nd-ready)");

  function check() {
    const hasTrouble = document.readyState !== "loading" && find("main .page-trouble");
    if (jupyter.hasFailed() && !hasTrouble) return giveUp();
    if (hasTrouble || (find(".nd-ready") && jupyter.hasRun)) cover.remove();
    if (!jupyter.hasStarted()) return;
    // No view is drawn while the page asks who is here.
    if (startedAt === null || find(".nd-who")) startedAt = performance.now();
    const blank = [...document.querySelectorAll(".page-output:not([hidden])")].find(isBlank);
    if (!blank) {
      late?.remove();
      cover.remove();
      stopWatching();
    } else if (performance.now() - startedAt > VIEW_PATIENCE_MS && late?.nextSibling !== blank) {
      // It may still come, and then this goes again.
      blank.before((late ??= trouble()));
    }
  }

  function stopWatching() {
    clearInterval(timer);
    clearTimeout(slow);
    changes.disconnect();
  }

  function giveUp() {
    stopWatching();
    cover.removeAttribute("role");
    cover.removeAttribute("aria-label");
    cover.replaceChildren(trouble());
  }

  addEventListener("numdino:busy", () => startedAt !== null && (startedAt = performance.now()));
  const timer = setInterval(check, 100);
  const changes = new MutationObserver(check);
  changes.observe(document.body, { subtree: true, attributeFilter: ["class"] });
  // A slow network may still get there, so offer a way out and go on waiting.
  const slow = setTimeout(() => cover.append(trouble().querySelector("button")), 60000);

  // A script that another one waits for, such as the typesetter, gets more tries before that one hears of it.
  function scriptFailed(event) {
    const { src, onload, onerror, triesLeft = 3 } = event.target;
    if (!onerror || !triesLeft) return cover.isConnected && giveUp();
    event.stopPropagation();
    const again = Object.assign(document.createElement("script"), { src, onload, onerror, triesLeft: triesLeft - 1 });
    setTimeout(() => document.head.append(again), 1000);
  }
  addEventListener("error", (event) => event.target instanceof HTMLScriptElement && scriptFailed(event), true);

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

  // The back button can bring this page back from memory, without its kernel.
  addEventListener("pageshow", (event) => event.persisted && !isStatic && location.reload());
})();
