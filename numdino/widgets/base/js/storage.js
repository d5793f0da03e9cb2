// The browser's two stores, under our own prefix. Either may be switched off or full.

export const ROOT = "numdino:";
// A class gives each child on one tablet a prefix of her own, which begins with the root.
export const PREFIX = window.numdinoPrefix ?? ROOT;
export const STORES = { device: () => localStorage, tab: () => sessionStorage };

// What a store has refused. It is offered again with each later write.
const refused = { device: new Map(), tab: new Map() };
let works = null;
let isLeaving = false;

export function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

export const isWanted = (key, prefixes) => prefixes.some((prefix) => key.startsWith(PREFIX + prefix));

export function readStore(name, prefixes) {
  const found = {};
  attempt(() => {
    for (const [key, text] of Object.entries(STORES[name]())) {
      if (isWanted(key, prefixes)) found[key.slice(PREFIX.length)] = text;
    }
  });
  return found;
}

export const put = (name, key, text) => (text === null ? STORES[name]().removeItem(key) : STORES[name]().setItem(key, text));

function checkStores() {
  for (const [name, changes] of Object.entries(refused)) {
    for (const [key, text] of changes) if (attempt(() => put(name, key, text))) changes.delete(key);
  }
  const takesMore = (name) => attempt(() => ["1".repeat(100), null].forEach((text) => put(name, "numdino-test", text)));
  const before = works;
  works = Object.keys(STORES).every((name) => !refused[name].size && (before || takesMore(name)));
  if (before !== null && works !== before) dispatchEvent(new Event("numdino:can-store"));
}

export function canStore() {
  if (works === null) checkStores();
  return works;
}

// Returns whether the store took all of it.
export function writeStore(name, changes) {
  const entries = Object.entries(changes);
  if (isLeaving || !entries.length) return !isLeaving;
  for (const [key, text] of entries) refused[name].set(PREFIX + key, text);
  checkStores();
  for (const [key, text] of entries) dispatchEvent(new CustomEvent("numdino:stored", { detail: { store: name, key, text } }));
  return entries.every(([key]) => !refused[name].has(PREFIX + key));
}

export function wipeStores() {
  for (const name in STORES) {
    refused[name].clear();
    writeStore(name, Object.fromEntries(Object.keys(readStore(name, [""])).map((key) => [key, null])));
    attempt(() => Object.keys(STORES[name]()).forEach((key) => key.startsWith(ROOT) && put(name, key, null)));
  }
}

// The kernel's views know nothing of what was just put there, and must not write over it.
export function reloadWithStores() {
  isLeaving = true;
  location.reload();
}

export function saveFile({ name, type }, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
