// Shows a view's markup and carries out its orders. static_files.py joins the files in each `js` folder into one module.
import { openChannel } from "./channel.js";
import { failure } from "./dialog.js";
import { listen } from "./input.js";
import { followKeys, keepFocus } from "./keys.js";
import { morph } from "./morph.js";
import { IN_APP, cardsOf, here, isKnown, whoIsHere, wipePupils } from "./pupils.js";
import { followOtherTabs, mergeRecord, readRecord } from "./record.js";
import { chime, pause, say, unlockSound } from "./sound.js";
import { ROOT, STORES, canStore, filterKeys, readStore, saveFile, viewKey, writeStore } from "./storage.js";
import { copyTab, openTab, tabId } from "./tabs.js";
import { followFingers, hold } from "./touch.js";
import { heardKernel, watchKernel } from "./watch.js";

const LONG_WAIT_MS = 60_000;

followFingers();
followKeys();
followOtherTabs();

// `area` is that of the pupil whom the view showed. She may have been wiped since.
function keep({ area, work, link, wipe, ...stores }) {
  if (wipe) return wipePupils();
  if (area && !isKnown(area)) return;
  for (const name in STORES) writeStore(name, area, stores[name]);
  if (area && Object.keys(stores.tab).length) copyTab(area);
  if (area) mergeRecord(area, work, "view");
  if (link && IN_APP) {
    const url = new URL(location);
    for (const [name, value] of Object.entries(link)) url.searchParams.set(name, value);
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
    if (latest.lang) (root.matches(".nd-screen") && IN_APP ? document.documentElement : root).lang = latest.lang;
    keepFocus(root, el, before);
    root.classList.add("nd-ready");
  };
  return (update) => {
    // As a page opens nothing takes the focus: a ring around one choice would look like advice.
    const active = document.activeElement;
    const isOurs = root?.contains(active) || (active === document.body && root?.matches(".nd-screen"));
    const before = isOurs && root.matches(".nd-ready") && update.html !== latest.html ? active : null;
    latest = update;
    morph(el, update.failed ? failure(IN_APP).outerHTML : update.html);
    settle(before);
  };
}

// One for each view in the kernel. JupyterLab may show it in several places.
export default function openBridge(model, extras) {
  const stop = new AbortController();
  const channel = openChannel(model, stop.signal);
  const prefixes = model.get("prefixes");
  const shows = new Set();
  const wantedWork = (entries) => filterKeys(entries, (name) => ["name@", ...model.get("work_keys")].some((key) => name.startsWith(key)));
  let [waitingFor, cancel, area, oldPupils] = [null, null, null, null];

  model.on("msg:custom", (update, buffers) => {
    heardKernel();
    if (!("html" in update)) return;
    // Stored before it is shown, so that nothing is seen as done which a reload would undo.
    channel.receive(update).forEach(keep);
    oldPupils ??= update.oldPupils;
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
  const on = (type, handle) => addEventListener(type, handle, { signal: stop.signal });
  on("storage", ({ key, newValue, storageArea }) => {
    const own = key?.startsWith(ROOT) && storageArea === localStorage && viewKey(area, key.slice(ROOT.length));
    if (own && prefixes.some((prefix) => own.startsWith(prefix))) channel.send({ type: "stored", key: own, text: newValue });
  });
  on("numdino:work", ({ detail }) => {
    const entries = detail.area === area && detail.from !== "view" ? wantedWork(detail.entries) : {};
    if (Object.keys(entries).length) channel.send({ type: "work", area, entries });
  });

  // An answer may be lost on the way, and is then asked for again.
  const readOld = async (stores) => {
    for (oldPupils = null; !oldPupils; ) await channel.send({ type: "old", ...stores });
    return oldPupils;
  };
  const aboutPupil = async () => {
    const start = performance.now();
    await whoIsHere({ server: model.get("class_server"), readOld });
    // The kernel may have been ended while the page waited for someone to come.
    if (performance.now() - start > LONG_WAIT_MS) watchKernel(channel.ping, model.get("launch") || null);
    const pupil = here();
    await openTab(pupil.area);
    area = pupil.area;
    const { ids, picture, device, classes } = pupil;
    return { pupil: { ids, picture, device, cards: cardsOf(pupil), name: classes[0]?.givenName ?? "", tab: tabId }, work: wantedWork(readRecord(area)) };
  };
  const sayHello = async (isAgain) => {
    const about = model.get("is_for_pupil") ? await aboutPupil() : {};
    const [device, tab] = [readStore("device", area, prefixes), readStore("tab", area, prefixes)];
    channel.send({ type: "hello", url: location.href, languages: navigator.languages, inApp: IN_APP, isAgain, area, device, tab, ...about });
  };
  on("numdino:pupil", () => area && sayHello(true));

  return {
    render(el) {
      const hide = new AbortController();
      const show = openView(el, channel, extras, hide.signal);
      shows.add(show);
      sayHello(false);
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
