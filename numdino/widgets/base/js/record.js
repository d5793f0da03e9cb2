// A pupil's record in this browser: each entry is kept as `work:AREA:NAME`. pupils/record.py describes entries and merging.
import { ROOT, filterKeys, mapKeys, parsed, readText, readUnder, writeKeys } from "./storage.js";

export const workKey = (area, name) => `work:${area}:${name}`;
export const readRecord = (area) => readUnder("device", workKey(area, ""));

export const isEntry = (name, text) => /^[^\0]{1,400}@[\w-]{1,40}$/.test(name) && /^\[-?\d{1,16},[ -\x7f]*$/.test(text);
const stepOf = (text) => parseInt(text.slice(1));

export function isLater(text, other) {
  if (!other) return true;
  const ahead = stepOf(text) - stepOf(other) || text.length - other.length;
  return ahead ? ahead > 0 : text > other;
}

export const newEntries = (area, entries) =>
  filterKeys(entries, (name, text) => isEntry(name, text) && isLater(text, readText("device", workKey(area, name))));

const announce = (detail) => dispatchEvent(new CustomEvent("numdino:work", { detail }));

// `from` is "view" for what the kernel wrote, which its views already have.
export function mergeRecord(area, offered, from) {
  const entries = newEntries(area, offered);
  if (!Object.keys(entries).length) return;
  writeKeys("device", mapKeys(entries, (name) => workKey(area, name)));
  announce({ area, entries, from });
}

export function followOtherTabs() {
  addEventListener("storage", ({ key, newValue }) => {
    const [, area, name] = new RegExp(`^${ROOT}work:(\\w+):(.*)`, "s").exec(key) ?? [];
    if (name && newValue) announce({ area, entries: { [name]: newValue }, from: "tab" });
  });
}

export function typedName(area) {
  const texts = Object.values(readUnder("device", workKey(area, "name@")));
  const latest = texts.reduce((best, text) => (isLater(text, best) ? text : best), null);
  return String(parsed(latest)?.[1]?.name ?? "").slice(0, 40);
}

export function writeName({ area, device }, name) {
  const step = Object.values(readRecord(area)).reduce((most, text) => Math.max(most, stepOf(text) || 0), 0) + 1;
  const escape = (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  mergeRecord(area, { [`name@${device}`]: JSON.stringify([step, { name }]).replace(/[^ -~]/g, escape) }, "name");
}
