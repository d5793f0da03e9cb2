// Brings back what a closed tab held. Each tab keeps a copy of a pupil's part of its store on the device, under an id of its own.
import { randomHex } from "./pupils.js";
import { ROOT, attempt, keyIn, parsed, readUnder, writeStore } from "./storage.js";

const COPY = "tab:";
const COPY_KEPT_MS = 24 * 3600 * 1000; // last week's game is no longer on her mind
const ROLL_CALL_MS = 1000;
const OWN_ID = "numdino-tab";
const PAGE = location.pathname.split("/").pop();
const openedTabs = new Map();
export let tabId = null;

const tabTexts = (area) => readUnder("tab", keyIn(area, ""));
const writeCopy = (area, id, copy) => writeStore("device", area, { [COPY + id]: Object.keys(copy.texts).length ? JSON.stringify(copy) : null });

export function copyTab(area) {
  const texts = tabTexts(area);
  // Each text goes back only to the page that wrote it, so a start page left open takes nobody's game.
  const before = readCopies(area).find(([id]) => id === tabId)?.[1];
  const pageOf = (key) => (before?.texts[key] === texts[key] && before.pages?.[key]) || PAGE;
  const pages = Object.fromEntries(Object.keys(texts).map((key) => [key, pageOf(key)]));
  writeCopy(area, tabId, { version: 1, open: true, time: Date.now(), texts, pages });
}

// The latest first.
function readCopies(area) {
  const copies = Object.entries(readUnder("device", keyIn(area, COPY))).map(([id, text]) => [id, parsed(text)]);
  const readable = copies.filter(([, copy]) => copy?.version === 1).map(([id, copy]) => [id, { ...copy, texts: { ...copy.texts } }]);
  return readable.sort(([, a], [, b]) => b.time - a.time);
}

// What she has in all her tabs, open or closed. Where they differ, this tab's comes first, and then the latest.
export const textsOfAllTabs = (area) => Object.assign({}, ...readCopies(area).reverse().map(([, copy]) => copy.texts), tabTexts(area));

// A tablet may end a tab without notice, so those that claim to be open are asked.
function stillOpen(channel, ids) {
  const answered = new Set();
  return new Promise((resolve) => {
    if (!ids.length) return resolve(answered);
    channel.addEventListener("message", ({ data }) => {
      answered.add(data.here);
      if (ids.every((id) => answered.has(id))) resolve(answered);
    });
    channel.postMessage({ rollCall: true });
    setTimeout(resolve, ROLL_CALL_MS, answered);
  });
}

// Not by `writeStore`, which takes nothing while the page is being loaded again.
function markClosed(area) {
  const key = ROOT + keyIn(area, COPY + tabId);
  attempt(() => {
    const copy = parsed(localStorage.getItem(key));
    if (copy) localStorage.setItem(key, JSON.stringify({ ...copy, open: false, time: Date.now() }));
  });
}

async function takeOverClosedTabs(area) {
  let [channel, id] = [null, null];
  const canAsk = attempt(() => ([id, channel] = [sessionStorage.getItem(OWN_ID), new BroadcastChannel("numdino-tabs")]));
  // Where storage is blocked there is nothing to bring back.
  if (!canAsk) return void (tabId ??= randomHex(6));
  const open = await stillOpen(channel, readCopies(area).filter(([, copy]) => copy.open).map(([other]) => other));
  channel.addEventListener("message", ({ data }) => data.rollCall && channel.postMessage({ here: tabId }));
  // A duplicated tab starts with the id of its original.
  tabId ??= id && !open.has(id) ? id : randomHex(6);
  attempt(() => sessionStorage.setItem(OWN_ID, tabId));
  for (const [other, copy] of readCopies(area)) {
    if (open.has(other)) continue;
    if (Date.now() - copy.time > COPY_KEPT_MS) copy.texts = {};
    const own = tabTexts(area);
    for (const [key, text] of Object.entries(copy.texts)) {
      const isForThisTab = other === tabId || copy.pages?.[key] === PAGE;
      if (isForThisTab && !(key in own) && writeStore("tab", area, { [key]: text }) && other !== tabId) delete copy.texts[key];
    }
    writeCopy(area, other, { ...copy, open: false });
  }
  copyTab(area);
  addEventListener("pagehide", () => markClosed(area));
}

export function openTab(area) {
  if (!openedTabs.has(area)) openedTabs.set(area, takeOverClosedTabs(area));
  return openedTabs.get(area);
}
