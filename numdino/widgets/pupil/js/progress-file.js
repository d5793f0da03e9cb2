// Brings work onto this device: from a progress file, and from the keys that earlier releases stored.
import { FILE_FORMAT, FILE_VERSION, addMerge, holdsTexts, isPupilOfFile, isSamePupil, saveBackup, savePupils } from "../../base/js/backup.js";
import { _, element, showDialog } from "../../base/js/dialog.js";
import { here, isBlank, knownPupils, newPupil, pupilIn, setHere } from "../../base/js/pupils.js";
import { STORES, attempt, filterKeys, isShared, parsed, readKeys, readText, removalOf, writeAllOrNothing, writeKeys } from "../../base/js/storage.js";
import { chooseWho, faceOf, nameOf } from "./screens.js";

const LARGEST_FILE = 20_000_000; // more than both stores can hold
const isOldKey = (key) => !isShared(key) && !/^(pupil:|of:|work:|place:|tablet$|here$)/.test(key);

// Gives, for each pupil of a file, the known pupil who she is, or else a new one. It fills in `changes`.
function planMerge(changes, saved, { chosen } = {}) {
  const known = knownPupils();
  const blanks = known.filter(isBlank);
  return saved.map((one, place) => {
    const pupil = chosen ?? known.find((other) => isSamePupil(one, other)) ?? blanks.shift() ?? newPupil({ made: Date.now() + place });
    addMerge(changes, pupil, one);
    return pupil;
  });
}

// `readOld` asks the kernel: see pupils/old_browser.py.
export async function upgradeStorage(readOld) {
  const readAll = () => ({ device: readKeys("device", isOldKey), tab: readKeys("tab", isOldKey) });
  const old = readAll();
  const has = (texts) => Object.keys(texts).length > 0;
  if (!has(old.device) && !has(old.tab)) return;
  let shelf = null;
  attempt(() => (shelf = sessionStorage.getItem("numdino-shelf")));
  // Another tab has done the device's part. This tab's game then comes back from its copy.
  const isDone = () => !has(readAll().device) && knownPupils().length > 0;
  const saved = isDone() ? [] : await readOld(old);
  const changes = { device: removalOf(old.device), tab: removalOf(old.tab) };
  const pupils = planMerge(changes, isDone() ? [] : saved);
  if (!writeAllOrNothing(changes)) return;
  const atThisTab = pupils.find((pupil, place) => shelf !== null && saved[place].area === Number(shelf) + 1);
  if (atThisTab) writeKeys("tab", { here: atThisTab.area });
  if (pupils.some((pupil) => pupil.classes.length)) markAsPupils();
}

// widgets/pupil/role.py reads it.
export function markAsPupils() {
  if (!readText("device", "role")) writeKeys("device", { role: JSON.stringify({ version: 1, role: "pupil" }) });
}

// Version 1 held both stores as they were, with the teacher's entries.
async function pupilsOfVersion1(data, changes, readOld) {
  if (!holdsTexts(data.device) || !holdsTexts(data.tab)) return null;
  for (const name in STORES) Object.assign(changes[name], filterKeys(data[name], (key) => isShared(key) && readText(name, key) === null));
  return readOld({ device: filterKeys(data.device, isOldKey), tab: filterKeys(data.tab, isOldKey) });
}

// All or nothing. Returns what stood in the way, if anything did.
async function restoreFile(file, readOld) {
  const data = file.size > LARGEST_FILE ? null : parsed(await file.text());
  const version = data?.format === FILE_FORMAT && data.version;
  if (version > FILE_VERSION) return _("That file is from a newer version. Nothing was changed.");
  const changes = { device: {}, tab: {} };
  const saved = version === 1 ? await pupilsOfVersion1(data, changes, readOld) : version === FILE_VERSION && data.pupils;
  if (!Array.isArray(saved) || !saved.every(isPupilOfFile)) return _("That is not a whole progress file from Number Dinosaur. Nothing was changed.");
  // Without a card or a class, nothing says whether the work that is already here is hers too.
  const others = knownPupils().filter((pupil) => !isBlank(pupil));
  const isStranger = saved.length === 1 && others.length && !others.some((pupil) => isSamePupil(saved[0], pupil));
  const answer = isStranger && (await chooseWho(others.map(faceOf), { title: _("Whose file is this?"), canClose: true }));
  if (answer === null) return "";
  const pupils = planMerge(changes, saved, { chosen: answer?.pupil && pupilIn(answer.pupil.area) });
  if (!writeAllOrNothing(changes)) return _("This browser's storage is full or switched off. Nothing was changed.");
  document.querySelector(".nd-backup")?.close();
  const next = pupils.length > 1 ? (await chooseWho(pupils.map(faceOf), { canAdd: false })).pupil : pupils[0];
  // In JupyterLab the views stay, and take her entries from their next greeting.
  setHere(next ?? here(), { isChanged: true });
  return "";
}

function showRestore(readOld) {
  const problem = element("p.nd-problem");
  problem.setAttribute("role", "alert");
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  chooser.addEventListener("change", async () => {
    if (!chooser.files.length) return;
    problem.textContent = await restoreFile(chooser.files[0], readOld);
    chooser.value = "";
  });
  const title = _("Bring back work from a file");
  const dialog = showDialog(
    "backup",
    title,
    element("h2", {}, title),
    element("p", {}, _("The work in the file is added to the work that is here.")),
    element("button.nd-button.nd-primary", { onclick: () => chooser.click() }, _("Choose the file")),
    chooser,
    problem,
    element("button.nd-button", { onclick: () => dialog.close() }, _("Close")),
  );
}

export function offerProgressFiles(readOld) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest?.("[data-save], [data-restore]");
    if (!button) return;
    const handIn = button.closest(".nd-hand-in")?.querySelector("textarea")?.value;
    if (button.dataset.save === "here") savePupils([here()], { label: nameOf(here()), handIn });
    else if (button.dataset.save) saveBackup();
    else showRestore(readOld);
  });
  // The link to a new Binder session asks for the file that the old one saved.
  const url = new URL(location);
  if (!url.searchParams.has("restore")) return;
  url.searchParams.delete("restore");
  history.replaceState(null, "", url);
  showRestore(readOld);
}
