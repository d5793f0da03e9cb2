// The one anywidget: shows a view's markup and carries out its orders. static_files.py joins the files in this folder.

function addStylesheets(stylesheets) {
  for (const [name, css] of Object.entries(stylesheets)) {
    let style = document.getElementById(`nd-sheet-${name}`);
    if (!style) document.head.append((style = Object.assign(document.createElement("style"), { id: `nd-sheet-${name}` })));
    if (style.textContent !== css) style.textContent = css;
  }
}

// While a dialog is open the rest of the view rests. The focus moves in, and back out to where it was.
// `before` is where it was before this update, or null if it was not ours to move.
function keepFocus(root, el, before) {
  const dialog = [...el.querySelectorAll(":scope > .nd-cover")].pop();
  for (const part of [...el.children, ...root.querySelectorAll(":scope > .nd-stage")]) {
    part.inert = Boolean(dialog) && part !== dialog && !part.matches(".nd-status, .nd-bar");
  }
  const now = document.activeElement;
  const usable = (target) => target?.isConnected && !target.closest("[inert]") && target.offsetParent !== null;
  const opened = dialog && dialog !== root.openDialog;
  if (opened && !root.openDialog) root.cameFrom = before;
  const closed = !dialog && root.openDialog;
  root.openDialog = dialog;
  if (!before || (!opened && now !== document.body && usable(now))) return;
  const choices = [
    closed && root.contains(root.cameFrom) && root.cameFrom,
    (dialog ?? el).querySelector("[data-focus]"),
    root.querySelector('.nd-tile[tabindex="0"]'),
    ...(dialog ?? el).querySelectorAll(".nd-task button:enabled"),
    dialog?.querySelector("button"),
  ];
  choices.find((target) => target && usable(target))?.focus({ preventScroll: true });
}

function obey(message, buffers) {
  if (message.wipe) wipeStores();
  for (const name in STORES) writeStore(name, message[name]);
  if (message.lost) watch.words = message.lost;
  if (message.chime) chime(message.chime);
  if (message.say) say(message.say);
  if (message.download) saveFile(message.download, buffers[0]);
  if (message.link && "voila" in document.body.dataset) {
    const url = new URL(location);
    for (const [name, value] of Object.entries(message.link)) url.searchParams.set(name, value);
    history.replaceState(null, "", url);
  }
}

function initialize({ model }) {
  const stop = new AbortController();
  let [waitingFor, cancel] = [null, null];
  addStylesheets(model.get("stylesheets"));
  model.on("msg:custom", (message, buffers) => {
    heardKernel();
    if (!("html" in message)) return;
    obey(message, buffers);
    const { wait } = message;
    if (wait?.id === waitingFor) return;
    cancel?.();
    waitingFor = wait?.id ?? null;
    // Repeated until it is answered: a tablet that dozes off may lose a message, and the game would stand still.
    const ring = () => {
      cancel = pause({ seconds: 5 }, ring);
      attempt(() => model.send({ type: "time", id: wait.id }));
    };
    cancel = wait && pause(wait, ring);
  });
  const tell = ({ key, newValue, storageArea }) => {
    if (key && storageArea === localStorage && isWanted(key, model.get("prefixes"))) {
      attempt(() => model.send({ type: "stored", key: key.slice(PREFIX.length), text: newValue }));
    }
  };
  window.addEventListener("storage", tell, { signal: stop.signal });
  return () => {
    stop.abort();
    cancel?.();
  };
}

function render({ model, el }) {
  const stop = new AbortController();
  const { signal } = stop;
  const send = (message, buffers) => attempt(() => model.send(message, undefined, buffers));
  const done = listen(el, send, signal);
  let [root, latest] = [null, null];
  el.classList.add("nd-bridge");

  // ipywidgets builds the Box around us, and the tiles in it, in its own time.
  const adopt = () => {
    root = el.closest(".nd-view");
    if (!root) return;
    // Or JupyterLab would take keys as commands: "x" cuts the cell.
    root.dataset.lmSuppressShortcuts = "true";
    forgiveDoubleTaps(root, signal);
    // A Button rewrites its own attributes whenever it changes.
    const observer = new MutationObserver(() => latest.tiles && nameTiles(root, latest.tiles));
    observer.observe(root, { subtree: true, attributeFilter: ["tabindex"] });
    signal.addEventListener("abort", () => observer.disconnect());
    root.addEventListener("click", () => latest.sound && unlockSound(latest.lang), { signal });
    root.addEventListener("focusin", ({ target }) => target.matches(".nd-tile") && rememberTile(root, target), { signal });
    root.addEventListener(
      "keydown",
      (event) => (event.key === "Escape" ? el.querySelector("[data-escape]")?.click() : followArrow(root, event)),
      { signal },
    );
  };
  const settle = (before) => {
    if (signal.aborted) return;
    if (!root) adopt();
    if (!root?.isConnected || (latest.tiles && !nameTiles(root, latest.tiles))) return void setTimeout(settle, 16, before);
    if (latest.lang) (root.matches(".nd-screen") && "voila" in document.body.dataset ? document.documentElement : root).lang = latest.lang;
    keepFocus(root, el, before);
    root.classList.add("nd-ready");
  };
  const show = (message) => {
    if (!("html" in message)) return;
    // As a page opens nothing takes the focus: a ring around one choice would look like advice.
    const active = document.activeElement;
    const isOurs = root?.contains(active) || (active === document.body && root?.matches(".nd-screen"));
    const before = isOurs && root.matches(".nd-ready") ? active : null;
    latest = message;
    morph(el, message.html);
    settle(before);
    if (message.gather && root) gather(root, message.gather);
    done(message.done);
    watchKernel(() => model.send({ type: "ping" }));
  };
  model.on("msg:custom", show);

  const prefixes = model.get("prefixes");
  (thisTab.opened ??= openTab()).then(() =>
    send({
      type: "hello",
      url: location.href,
      languages: navigator.languages,
      inApp: "voila" in document.body.dataset,
      canStore: canStore(),
      device: readStore("device", prefixes),
      tab: readStore("tab", prefixes),
    }),
  );
  return () => {
    stop.abort();
    model.off("msg:custom", show);
  };
}

export default { initialize, render };
