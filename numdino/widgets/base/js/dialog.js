// What the browser says by itself, with or without a kernel.
/* global SENTENCES -- locales/scripts.json, which static_files.py puts before these files */
import { parsed, readText } from "./storage.js";

// As ChildView chooses it. A page has to speak before any view has.
export function pageLanguage() {
  const ofLesson = document.documentElement.dataset.lang?.replace("en", "");
  const wishes = [new URLSearchParams(location.search).get("lang"), ofLesson, parsed(readText("device", "language"))?.lang, ...navigator.languages];
  return wishes.map((wish) => String(wish).slice(0, 2).toLowerCase()).find((lang) => Object.hasOwn(SENTENCES, lang)) ?? "en";
}

// As in language.py.
export const _ = (english, values = {}) => (SENTENCES[pageLanguage()][english] ?? english).replace(/\{(\w+)\}/g, (whole, name) => values[name]);
export const N_ = (english) => english;

export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), { className: classes.join(" ") }, properties);
  made.append(...children);
  return made;
}

export const picture = (name) => element(`i.nd-pic.nd-p-${name}`);

export function showDialog(name, title, ...content) {
  const dialog = element(`dialog.nd-dialog.nd-${name}`, { lang: pageLanguage() }, ...content);
  dialog.setAttribute("aria-label", title);
  dialog.dataset.lmSuppressShortcuts = "true";
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const carryOnButton = () => element("button.nd-go", {}, picture("again"), element("span", {}, _("Carry on")));

// A child cannot read "reload", and a page on the home screen has no button for it.
export function failure(canReload) {
  const parts = [picture("asleep"), element("p", {}, _("This part could not be shown. Please reload the page.")), ...(canReload ? [carryOnButton()] : [])];
  const made = element("div.nd-failed", { lang: pageLanguage() }, ...parts);
  // Older Firefox has no property for it.
  made.setAttribute("role", "alert");
  return made;
}
