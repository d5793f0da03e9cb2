// Saves all that this browser holds of ours as a file, and brings it back. It needs no kernel.
import { element, sentence, showDialog } from "./dialog.js";
import { ROOT, STORES, attempt, put, reloadWithStores, saveFile } from "./storage.js";

const FORMAT = "numdino-progress";
const LARGEST_FILE = 20_000_000; // more than both stores can hold

export function saveBackup() {
  const data = { format: FORMAT, version: 1, device: {}, tab: {} };
  for (const name in STORES) {
    attempt(() => {
      for (const [key, text] of Object.entries(STORES[name]())) {
        const isCopyOfTab = /^numdino:(@[^:]*:)?tab:/.test(key);
        if (key.startsWith(ROOT) && !isCopyOfTab) data[name][key.slice(ROOT.length)] = text;
      }
    });
  }
  saveFile({ name: `${FORMAT}-${new Date().toISOString().slice(0, 10)}.json`, type: "application/json" }, JSON.stringify(data));
}

const holdsTexts = (part) => part?.constructor === Object && Object.values(part).every((text) => typeof text === "string");

// All or nothing. Returns what stood in the way, if anything did.
async function restoreBackup(file) {
  const data = file.size > LARGEST_FILE ? null : await file.text().then(JSON.parse).catch(() => null);
  if (data?.format === FORMAT && data.version > 1) return sentence("backup.newer");
  if (data?.format !== FORMAT || data.version !== 1 || !holdsTexts(data.device) || !holdsTexts(data.tab)) {
    return sentence("backup.unreadable");
  }
  const replaced = [];
  const fits = attempt(() => {
    for (const name in STORES) {
      for (const [key, text] of Object.entries(data[name])) {
        replaced.unshift([name, ROOT + key, STORES[name]().getItem(ROOT + key)]);
        put(name, ROOT + key, text);
      }
    }
  });
  if (fits) return null;
  for (const change of replaced) attempt(() => put(...change));
  return sentence("backup.full");
}

function showBackup({ saving }) {
  const problem = element("p.nd-problem");
  problem.setAttribute("role", "alert");
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  chooser.addEventListener("change", async () => {
    if (!chooser.files.length) return;
    problem.textContent = await restoreBackup(chooser.files[0]);
    chooser.value = "";
    if (!problem.textContent) reloadWithStores();
  });
  const dialog = showDialog(
    "backup",
    sentence("backup.title"),
    element("h2", {}, sentence("backup.title")),
    ...(saving ? [element("p", {}, sentence("backup.why")), element("button.nd-button.nd-primary", { onclick: saveBackup }, sentence("backup.save"))] : []),
    element("p", {}, sentence("backup.replaces")),
    element("button.nd-button", { onclick: () => chooser.click() }, sentence("backup.restore")),
    chooser,
    problem,
    element("button.nd-button", { onclick: () => dialog.close() }, sentence("backup.close")),
  );
}

export function offerBackups() {
  document.addEventListener("click", ({ target }) => target.closest?.("[data-backup]") && showBackup({ saving: true }));
  // The link to a new Binder session asks for the file that the old one saved.
  const url = new URL(location);
  if (!url.searchParams.has("restore")) return;
  url.searchParams.delete("restore");
  history.replaceState(null, "", url);
  showBackup({ saving: false });
}
