// Shows a view's markup and carries out its orders. static_files.py joins the files in this folder into one module.
import { offerBackups } from "./backup.js";
import { openChannel } from "./channel.js";
import { failure } from "./dialog.js";
import { listen } from "./input.js";
import { followKeys, keepFocus } from "./keys.js";
import { morph } from "./morph.js";
import { chime, pause, say, sayNow, unlockSound } from "./sound.js";
import { PREFIX, STORES, canStore, isWanted, readStore, saveFile, wipeStores, writeStore } from "./storage.js";
import { openTab } from "./tabs.js";
import { followFingers, hold } from "./touch.js";
import { heardKernel, watchKernel } from "./watch.js";

const inApp = "voila" in document.body.dataset;
const tabOpened = openTab();
followFingers();
followKeys();
offerBackups();

function keep(orders) {
  if (orders.wipe) wipeStores();
  for (const name in STORES) writeStore(name, orders[name]);
  if (orders.link && inApp) {
    const url = new URL(location);
    for (const [name, value] of Object.entries(orders.link)) url.searchParams.set(name, value);
    history.replaceState(null, "", url);
  }
}

// Returns what shows an update. `extras` are the view's own scripts, which view.py describes.
function openView(el, channel, extras, signal) {
  let [root, latest, parts, timer] = [null, null, [], null];
  el.classList.add("nd-bridge");
  listen(el, channel.send, signal);
  el.addEventListener("click", ({ target }) => target.closest(".nd-failed .nd-go") && location.reload(), { signal });

  const adopt = () => {
    root = el.closest(".nd-view");
    if (!root) return;
    const unlock = (event) => event.isTrusted && latest.sound && unlockSound(latest.lang);
    for (const type of ["touchend", "click"]) root.addEventListener(type, unlock, { capture: true, signal });
    addEventListener("numdino:say", ({ detail }) => latest.sound && sayNow(detail), { signal });
    const act = (button, name, arg) => channel.send({ type: "act", act: name, arg }).then(hold(button));
    parts = extras.map((extra) => extra({ root, act, signal }));
  };
  // ipywidgets builds the Box around us, and the other widgets in it, in its own time.
  const settle = (before, tries = 0) => {
    clearTimeout(timer);
    if (signal.aborted) return;
    if (!root) adopt();
    if (!root?.isConnected || !(latest.failed || parts.every((part) => part(latest)))) {
      timer = setTimeout(settle, tries < 100 ? 16 : 200, before, tries + 1);
      return;
    }
    if (latest.lang) (root.matches(".nd-screen") && inApp ? document.documentElement : root).lang = latest.lang;
    keepFocus(root, el, before);
    root.classList.add("nd-ready");
  };
  return (update) => {
    // As a page opens nothing takes the focus: a ring around one choice would look like advice.
    const active = document.activeElement;
    const isOurs = root?.contains(active) || (active === document.body && root?.matches(".nd-screen"));
    const before = isOurs && root.matches(".nd-ready") && update.html !== latest.html ? active : null;
    latest = update;
    morph(el, update.failed ? failure(inApp).outerHTML : update.html);
    settle(before);
  };
}

// One for each view in the kernel. JupyterLab may show it in several places.
export default function openBridge(model, extras) {
  const stop = new AbortController();
  const channel = openChannel(model, stop.signal);
  const prefixes = model.get("prefixes");
  const shows = new Set();
  let [waitingFor, cancel] = [null, null];

  model.on("msg:custom", (update, buffers) => {
    heardKernel();
    if (!("html" in update)) return;
    // Stored before it is shown, so that nothing is seen as done which a reload would undo.
    channel.receive(update).forEach(keep);
    if (update.early) return;
    if (update.chime) chime(update.chime);
    if (update.say) say(update.say);
    if (update.download) saveFile(update.download, buffers[0]);
    const { wait } = update;
    if (wait?.id !== waitingFor) {
      cancel?.();
      waitingFor = wait?.id ?? null;
      cancel = wait && pause(wait, () => channel.send({ type: "time", id: wait.id }));
    }
    // It may call something saved that was just refused. The channel has asked for another.
    if (!update.canStore || canStore()) for (const show of shows) show(update);
    watchKernel(channel.ping, model.get("launch") || null);
  });
  const tell = ({ key, newValue, storageArea }) => {
    if (key && storageArea === localStorage && isWanted(key, prefixes)) {
      channel.send({ type: "stored", key: key.slice(PREFIX.length), text: newValue });
    }
  };
  addEventListener("storage", tell, { signal: stop.signal });

  return {
    render(el) {
      const hide = new AbortController();
      const show = openView(el, channel, extras, hide.signal);
      shows.add(show);
      tabOpened.then(() => {
        const [device, tab] = [readStore("device", prefixes), readStore("tab", prefixes)];
        channel.send({ type: "hello", url: location.href, languages: navigator.languages, inApp, device, tab });
      });
      return () => {
        hide.abort();
        shows.delete(show);
      };
    },
    close() {
      stop.abort();
      cancel?.();
    },
  };
}
