// Brings back what a closed tab held. Each tab keeps a copy of its store on the device, under an id of its own.
import { PREFIX, attempt, put, readStore, writeStore } from "./storage.js";

const COPY = "tab:";
const COPY_KEPT_MS = 24 * 3600 * 1000; // on a shared tablet, last week's game is no longer anyone's
const ROLL_CALL_MS = 1000;
const OWN_ID = "numdino-tab";
const PAGE = location.pathname.split("/").pop();
let tabId = null;

function copyTab(open = true) {
  // Pupils' results in the teacher's hands must go with her tab. Keys with "@" are another child's.
  const texts = Object.fromEntries(Object.entries(readStore("tab", [""])).filter(([key]) => !/^(teacher:|@)/.test(key)));
  // Each text goes back only to the page that wrote it, so a start page left open takes nobody's game.
  const before = readCopies().find(([id]) => id === tabId)?.[1];
  const pageOf = (key) => (before?.texts[key] === texts[key] && before.pages?.[key]) || PAGE;
  const pages = Object.fromEntries(Object.keys(texts).map((key) => [key, pageOf(key)]));
  writeStore("device", { [COPY + tabId]: asText({ version: 1, open, time: Date.now(), texts, pages }) });
}

const asText = (copy) => (Object.keys(copy.texts).length ? JSON.stringify(copy) : null);

function readCopies() {
  const copies = [];
  for (const [key, text] of Object.entries(readStore("device", [COPY]))) {
    attempt(() => {
      const copy = JSON.parse(text);
      if (copy.version === 1) copies.push([key.slice(COPY.length), { ...copy, texts: { ...copy.texts } }]);
    });
  }
  return copies.sort(([, a], [, b]) => b.time - a.time);
}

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

export async function openTab() {
  let [channel, id] = [null, null];
  // Where storage is blocked there is nothing to bring back.
  if (!attempt(() => ([id, channel] = [sessionStorage.getItem(OWN_ID), new BroadcastChannel("numdino-tabs")]))) return;
  channel.addEventListener("message", ({ data }) => data.rollCall && channel.postMessage({ here: tabId }));
  const open = await stillOpen(channel, readCopies().filter(([, copy]) => copy.open).map(([other]) => other));
  // A duplicated tab starts with the id of its original.
  tabId = id && !open.has(id) ? id : Math.random().toString(36).slice(2);
  attempt(() => sessionStorage.setItem(OWN_ID, tabId));
  for (const [other, copy] of readCopies()) {
    if (other === tabId || open.has(other)) continue;
    if (Date.now() - copy.time > COPY_KEPT_MS) copy.texts = {};
    const own = readStore("tab", [""]);
    for (const [key, text] of Object.entries(copy.texts)) {
      if (copy.pages?.[key] === PAGE && !(key in own) && writeStore("tab", { [key]: text })) delete copy.texts[key];
    }
    attempt(() => put("device", PREFIX + COPY + other, asText({ ...copy, open: false })));
  }
  copyTab();
  addEventListener("numdino:stored", ({ detail }) => detail.store === "tab" && copyTab());
  addEventListener("pagehide", () => copyTab(false));
}
