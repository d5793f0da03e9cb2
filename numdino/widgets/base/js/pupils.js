// The pupils whom this device knows, and the one who is at this tab. Each is kept as `pupil:AREA`, with:
//   area     her part of the storage
//   device   the name under which this browser writes her entries. It never leaves with her.
//   ids      the ids that a class or a hand-in may know her by, the likeliest first
//   picture  a number, or null before she has picked one or a class has given her one
//   classes  those that she has joined, the current one first: `code`, her `secret` and `card`, or `isOnTablet`
//   used     when she was last here
import { readRecord, workKey } from "./record.js";
import { STORES, isShared, keyIn, parsed, readKeys, readText, readUnder, reloadWithStores, removalOf, writeKeys } from "./storage.js";

export const IN_APP = "voila" in document.body.dataset;
const tabState = { area: null, pupil: null, settled: null, isSettled: false, settle: null };

export const randomHex = (bytes) => [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const isPupil = (data) => data?.version === 1 && Array.isArray(data.ids) && Array.isArray(data.classes);
export const knownPupils = () => Object.values(readUnder("device", "pupil:")).map(parsed).filter(isPupil).sort((a, b) => a.made - b.made);

export function pupilIn(area) {
  const data = parsed(readText("device", `pupil:${area}`));
  return isPupil(data) ? data : null;
}

// She is not stored yet.
export function newPupil(fields = {}) {
  const [area, device, now] = [randomHex(4), randomHex(4), Date.now()];
  return { version: 1, area, device, ids: [randomHex(16)], picture: null, classes: [], made: now, used: now, ...fields };
}

export const pupilKeys = (pupil) => ({ [`pupil:${pupil.area}`]: JSON.stringify(pupil) });

export function savePupil(pupil) {
  writeKeys("device", pupilKeys(pupil));
  return pupil;
}

// Read afresh, as another tab may have changed her.
export function changePupil(area, change) {
  const pupil = pupilIn(area);
  if (!pupil) return;
  const before = JSON.stringify(pupil);
  change(pupil);
  if (JSON.stringify(pupil) !== before) savePupil(pupil);
}

export const hasWork = (pupil) => Object.keys(readRecord(pupil.area)).length > 0;
// Nothing tells her from the next child to come.
export const isBlank = (pupil) => pupil.picture === null && !pupil.classes.length && !hasWork(pupil);
export const cardsOf = (pupil) => pupil.classes.filter((joined) => joined.card && joined.isWelcomed).map((joined) => joined.card);

function eraseKeys(isGone) {
  for (const name in STORES) writeKeys(name, removalOf(readKeys(name, isGone)));
}

export function erasePupil({ area }) {
  if (area === tabState.area) tabState.pupil = null;
  eraseKeys((key) => key === `pupil:${area}` || key.startsWith(keyIn(area, "")) || key.startsWith(workKey(area, "")));
}

// Her entries will be written under a new name, so that none replaces a fuller one that is kept elsewhere.
export function dropRecord({ area }) {
  changePupil(area, (pupil) => (pupil.device = randomHex(4)));
  eraseKeys((key) => key.startsWith(workKey(area, "")));
}

// Who is here

export const here = () => pupilIn(tabState.area ?? readText("tab", "here"));

// Whether work can be kept for her. Someone may have cleared the browser's storage while she was here.
export function isKnown(area) {
  if (!pupilIn(area) && tabState.pupil?.area === area) savePupil({ ...tabState.pupil, device: randomHex(4) });
  return Boolean(pupilIn(area));
}

// `settle` takes what `whoIsHere` was given, calls `setHere`, and resolves when her page may begin.
export const settleWith = (settle) => (tabState.settle = settle);

export async function whoIsHere(page) {
  await (tabState.settled ??= tabState.settle(page));
  tabState.isSettled = true;
  return here();
}

// The views of a page that has begun show the last pupil's work. `isChanged` starts them again for the same pupil too.
export function setHere({ area }, { isChanged = false } = {}) {
  const isOther = area !== tabState.area;
  changePupil(area, (pupil) => (pupil.used = Date.now()));
  writeKeys("tab", { here: area });
  Object.assign(tabState, { area, pupil: pupilIn(area) });
  if (!tabState.isSettled || !(isOther || isChanged)) return;
  if (IN_APP) reloadWithStores();
  else dispatchEvent(new Event("numdino:pupil"));
}

// Everything of the pupils goes. The teacher's entries stay.
export function wipePupils() {
  eraseKeys((key) => !isShared(key) || key === "sound" || key === "language");
  const next = savePupil(newPupil());
  writeKeys("tab", { [keyIn(next.area, "wiped")]: "true" });
  const url = new URL(location);
  url.searchParams.delete("class");
  history.replaceState(null, "", url);
  setHere(next);
}
