// The browser's two stores, under our own prefix. Either may be switched off or full.
// A view's keys belong to the pupil who is here, and are kept as `of:AREA:KEY`, apart from the shared ones.

export const ROOT = "numdino:";
export const STORES = { device: () => localStorage, tab: () => sessionStorage };
export const isShared = (key) => /^(damaged:)?(sound$|language$|role$|teacher:)/.test(key);
export const keyIn = (area, key) => (isShared(key) ? key : `of:${area ?? ""}:${key}`);

// What a store has refused. It is read in place of the store's own, and offered again with each later write.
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

export const mapKeys = (texts, change) => Object.fromEntries(Object.entries(texts).map(([key, text]) => [change(key), text]));
export const filterKeys = (texts, keep) => Object.fromEntries(Object.entries(texts).filter(([key, text]) => keep(key, text)));
export const removalOf = (texts) => Object.fromEntries(Object.keys(texts).map((key) => [key, null]));

export function readKeys(name, isWanted) {
  const found = {};
  attempt(() => {
    const store = STORES[name]();
    for (const whole of Object.keys(store)) {
      const key = whole.slice(ROOT.length);
      if (whole.startsWith(ROOT) && isWanted(key)) found[key] = store.getItem(whole);
    }
  });
  for (const [key, text] of refused[name]) if (isWanted(key)) found[key] = text;
  return filterKeys(found, (key, text) => text !== null);
}

// By the rest of each key.
export const readUnder = (name, prefix) => mapKeys(readKeys(name, (key) => key.startsWith(prefix)), (key) => key.slice(prefix.length));

export function readText(name, key) {
  let text = refused[name].get(key);
  if (text === undefined) attempt(() => (text = STORES[name]().getItem(ROOT + key)));
  return text ?? null;
}

export function parsed(text) {
  let data = null;
  attempt(() => (data = JSON.parse(text)));
  return data;
}

const put = (name, key, text) => (text === null ? STORES[name]().removeItem(ROOT + key) : STORES[name]().setItem(ROOT + key, text));

function checkStores() {
  for (const [name, changes] of Object.entries(refused)) {
    for (const [key, text] of changes) if (attempt(() => put(name, key, text))) changes.delete(key);
  }
  const takesMore = (name) => attempt(() => ["1".repeat(100), null].forEach((text) => put(name, "test", text)));
  const before = works;
  works = Object.keys(STORES).every((name) => !refused[name].size && (before || takesMore(name)));
  if (before !== null && works !== before) dispatchEvent(new Event("numdino:can-store"));
}

export function canStore() {
  if (works === null) checkStores();
  return works;
}

// null removes a key. Returns whether the store took all of it.
export function writeKeys(name, changes) {
  const entries = Object.entries(changes);
  if (isLeaving || !entries.length) return !isLeaving;
  for (const [key, text] of entries) refused[name].set(key, text);
  checkStores();
  return entries.every(([key]) => !refused[name].has(key));
}

// Makes all the changes, which are by store, or none of them. Returns whether it made them.
export function writeAllOrNothing(changes) {
  const steps = Object.keys(STORES).flatMap((name) => Object.entries(changes[name]).map(([key, text]) => [name, key, text]));
  const undo = [];
  const fits = attempt(() => {
    // Removals make room, so they go first.
    for (const [name, key, text] of steps.sort((a, b) => (b[2] === null) - (a[2] === null))) {
      undo.unshift([name, key, STORES[name]().getItem(ROOT + key)]);
      put(name, key, text);
    }
  });
  if (fits) for (const [name, key] of steps) refused[name].delete(key);
  else for (const step of undo) attempt(() => put(...step));
  return fits;
}

// The key as a view knows it, if it is a shared one or one of that area.
export function viewKey(area, key) {
  const prefix = keyIn(area, "");
  return key.startsWith(prefix) ? key.slice(prefix.length) : isShared(key) ? key : null;
}

export function readStore(name, area, prefixes) {
  const isWanted = (key) => prefixes.some((prefix) => viewKey(area, key)?.startsWith(prefix));
  return mapKeys(readKeys(name, isWanted), (key) => viewKey(area, key));
}

export const writeStore = (name, area, changes) => writeKeys(name, mapKeys(changes, (key) => keyIn(area, key)));

// The kernel's views know nothing of what was just stored, and must not write over it.
export function reloadWithStores() {
  isLeaving = true;
  location.reload();
}

export function saveFile({ name, type }, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
