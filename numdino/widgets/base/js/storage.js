// The browser's two stores, under our own prefix. Either may be switched off or full.

const PREFIX = "numdino:";
const STORES = { device: () => localStorage, tab: () => sessionStorage };

function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

const isWanted = (key, prefixes) => prefixes.some((prefix) => key.startsWith(PREFIX + prefix));

function readStore(name, prefixes) {
  const found = {};
  attempt(() => {
    for (const [key, text] of Object.entries(STORES[name]())) {
      if (isWanted(key, prefixes)) found[key.slice(PREFIX.length)] = text;
    }
  });
  return found;
}

function writeStore(name, changes) {
  return attempt(() => {
    for (const [key, text] of Object.entries(changes)) {
      if (text === null) STORES[name]().removeItem(PREFIX + key);
      else STORES[name]().setItem(PREFIX + key, text);
      window.dispatchEvent(new CustomEvent("numdino:stored", { detail: { store: name, key, text } }));
    }
  });
}

const canStore = () =>
  attempt(() => {
    sessionStorage.setItem("numdino-test", "1");
    sessionStorage.removeItem("numdino-test");
  });

function wipeStores() {
  for (const name in STORES) {
    writeStore(name, Object.fromEntries(Object.keys(readStore(name, [""])).map((key) => [key, null])));
  }
}

function saveFile({ name, type }, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
