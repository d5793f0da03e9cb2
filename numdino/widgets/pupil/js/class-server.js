// Messages to the class server, which app/classes/handlers.py describes.
import { readRecord } from "../../base/js/record.js";
import { changePupil, dropRecord, erasePupil, here, knownPupils } from "../../base/js/pupils.js";
import { parsed, readText, writeKeys } from "../../base/js/storage.js";

const ANSWER_MS = 10_000;
const WAITING_MS = 30_000;
const TABLET_ROOM = 1_000_000; // characters of other pupils' records, a fifth of what a browser gives

export const classServer = { address: "" };

// The server's answer, its refusal, or a refusal of our own if there is neither.
export async function postToClass(message, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), message.wait ? WAITING_MS : ANSWER_MS);
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(message), signal: stop.signal };
    const answer = await (await fetch(`${classServer.address}pupil`, request)).json();
    return answer.refused || answer.class ? answer : { refused: "unreachable" };
  } catch {
    return { refused: "unreachable" };
  } finally {
    clearTimeout(timer);
  }
}

export const currentClass = (pupil) => (pupil?.classes[0]?.hasLeft ? undefined : pupil?.classes[0]);

export function loginOf({ code, secret, card, id, isOnTablet }) {
  return isOnTablet ? { code, tablet: tabletFor(code)?.key, pupil: id } : { code, secret, card };
}

// The classes for which this is a class tablet, the last used first: `code`, `key`, and the last known `name` and `pupils`.

const tablets = () => parsed(readText("device", "tablet"))?.classes ?? [];
const otherTablets = (code) => tablets().filter((one) => one.code !== code);
const keepTablets = (classes) => writeKeys("device", { tablet: classes.length ? JSON.stringify({ version: 1, classes }) : null });
export const tabletFor = (code) => tablets().find((one) => !code || one.code === code);
export const keepTablet = (tablet) => keepTablets([{ ...tabletFor(tablet.code), ...tablet }, ...otherTablets(tablet.code)]);
export const forgetTablet = (code) => keepTablets(otherTablets(code));

// She is on this device only because she picked her picture from a class.
export const isTabletCopy = (pupil) => pupil.classes.length > 0 && pupil.classes.every((joined) => joined.isOnTablet);

// Work that other pupils did here while the server was away does not wait until they come back.
export async function sendOthersWork() {
  for (const pupil of knownPupils()) {
    const joined = currentClass(pupil);
    if (!pupil.hasUnsent || !joined?.isWelcomed || pupil.area === here()?.area) continue;
    const entries = readRecord(pupil.area);
    const { refused } = await postToClass({ ...loginOf(joined), entries });
    const isAll = Object.entries(readRecord(pupil.area)).every(([name, text]) => entries[name] === text);
    if (!refused && isAll) changePupil(pupil.area, (one) => (one.hasUnsent = false));
    else if (isTabletCopy(pupil) && ["removed", "closed"].includes(refused)) erasePupil(pupil);
  }
  dropSentCopies();
}

function dropSentCopies() {
  let size = 0;
  for (const pupil of knownPupils().sort((a, b) => b.used - a.used)) {
    if (!isTabletCopy(pupil) || pupil.hasUnsent || pupil.area === here()?.area) continue;
    const own = Object.entries(readRecord(pupil.area)).flat().join("").length;
    size += own;
    if (own && size > TABLET_ROOM) dropRecord(pupil);
  }
}
