// The progress file: pupils with their records, cards and unfinished games. Saving one needs no kernel.
import { cardsOf, isBlank, knownPupils, pupilKeys } from "./pupils.js";
import { isEntry, newEntries, readRecord, workKey } from "./record.js";
import { filterKeys, keyIn, mapKeys, readText, readUnder, saveFile } from "./storage.js";
import { textsOfAllTabs } from "./tabs.js";

export const FILE_FORMAT = "numdino-progress";
export const FILE_VERSION = 2;

function pupilInFile({ area, ids, picture, classes }) {
  const device = filterKeys(readUnder("device", keyIn(area, "")), (key) => !key.startsWith("tab:"));
  const joined = classes.filter((one) => one.isWelcomed && !one.isOnTablet);
  return { ids, picture, classes: joined, record: readRecord(area), device, tab: textsOfAllTabs(area) };
}

// With `handIn` in it, the teacher's page reads the file as that hand-in.
export function savePupils(pupils, { label = "", handIn } = {}) {
  const name = [FILE_FORMAT, ...(label.match(/[\p{L}\p{N}]+/gu) ?? []), new Date().toISOString().slice(0, 10)].join("-");
  const data = { format: FILE_FORMAT, version: FILE_VERSION, handIn, pupils: pupils.map(pupilInFile) };
  saveFile({ name: `${name}.json`, type: "application/json" }, JSON.stringify(data, null, 1));
}

export const saveBackup = () => savePupils(knownPupils());

export const holdsTexts = (part) => part?.constructor === Object && Object.values(part).every((text) => typeof text === "string");

export function isPupilOfFile(one) {
  const isId = (id) => typeof id === "string" && /^[a-z0-9]{1,32}$/i.test(id);
  const isClass = (joined) => typeof joined?.code === "string" && isId(joined.secret) && (joined.card === undefined || isId(joined.card));
  const isListOf = (list, check) => Array.isArray(list) && list.every(check);
  const hasPicture = one?.picture === null || (Number.isInteger(one?.picture) && one.picture >= 0 && one.picture < 200);
  const hasTexts = hasPicture && [one.record, one.device, one.tab].every(holdsTexts);
  return hasTexts && isListOf(one.ids, isId) && one.ids.length > 0 && isListOf(one.classes, isClass) && Object.entries(one.record).every((entry) => isEntry(...entry));
}

export const isSamePupil = (a, b) => a.ids.some((id) => b.ids.includes(id)) || cardsOf(a).some((card) => cardsOf(b).includes(card));

// Adds to `changes` what merges `saved`, a pupil of a file, into `pupil`.
export function addMerge(changes, pupil, saved) {
  const { area } = pupil;
  const isNewClass = (one) => !pupil.classes.some((known) => known.code === one.code && known.card === one.card);
  pupil.ids = [...new Set(isBlank(pupil) ? saved.ids : [...pupil.ids, ...saved.ids])];
  Object.assign(pupil, { picture: pupil.picture ?? saved.picture, classes: [...pupil.classes, ...saved.classes.filter(isNewClass)], hasUnsent: true });
  const own = (texts) => filterKeys(mapKeys(texts, (key) => keyIn(area, key)), (key) => key.startsWith(keyIn(area, "")));
  const missing = filterKeys(own(saved.device), (key) => readText("device", key) === null);
  Object.assign(changes.device, pupilKeys(pupil), missing, mapKeys(newEntries(area, saved.record), (name) => workKey(area, name)));
  // This page has just dealt a game of its own, which must give way to her unfinished one.
  Object.assign(changes.tab, own(saved.tab));
}
