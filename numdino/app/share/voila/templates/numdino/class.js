// A pupil's side of a live class. It sends nothing unless the link holds a class code.

const code = (new URLSearchParams(location.search).get("class") ?? "").replace(/[\s-]/g, "").toUpperCase().slice(0, 40);
const page = decodeURIComponent(location.pathname.split("/").pop()).replace(/\.ipynb$/, "");

// Each child who joins a class has a shelf: a prefix in the storage. The first has the one that is used without a class.
const OWN_SHELF = "numdino-shelf";
const prefixOf = (shelf) => (shelf ? `numdino:@${shelf + 1}:` : "numdino:");
function ownerOf(shelf) {
  const owner = kept(() => JSON.parse(localStorage.getItem(`${prefixOf(shelf)}pupil`)));
  return owner?.animal || owner?.day ? owner : null;
}
if (!code) {
  // When her class is over, her tab goes on with her own work.
  const shelf = Number(kept(() => sessionStorage.getItem(OWN_SHELF)));
  if (page !== "teacher" && ownerOf(shelf)) window.numdinoPrefix = prefixOf(shelf);
  return;
}

const KEY = `numdino:class:${code}`;
const KEPT_MS = 30 * 24 * 3600 * 1000;
const IDLE_MS = 60000;
const PAUSE_OUTLASTS_SERVER_MS = 30000;
const root = document.documentElement;

// What this device keeps: the class's id, and for each child who has used it her secret, picture and work.

function kept(action) {
  try {
    return action();
  } catch {
    return null; // Storage may be switched off or full. The class then lasts as long as the page.
  }
}
const newChild = () => ({
  secret: [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join(""),
  id: null, number: null, count: 0, entries: {}, went: null,
});
function stored() {
  const found = kept(() => JSON.parse(localStorage.getItem(KEY)));
  return found?.version === 1 && found.children?.[found.last]?.entries ? found : null;
}
let record = stored() ?? { version: 1, class: null, last: 0, children: [newChild()] };
// Not under our prefix, which would bring it back in the next tab: there she is asked who is here.
const SEAT = `numdino-seat:${code}`;
const chosen = kept(() => sessionStorage.getItem(SEAT));
const seat = record.children[chosen] ? Number(chosen) : record.last;
const me = () => record.children[seat];
// Another tab may have written meanwhile.
function change(action) {
  const [found, { shelf }] = [stored(), me()];
  if (found?.children[seat]?.secret === me().secret && found.children[seat].count >= me().count) record = found;
  me().shelf = shelf;
  action(me());
  record.used = Date.now();
  kept(() => localStorage.setItem(KEY, JSON.stringify(record)));
}
// A class that was never closed would stay for ever.
for (const [key, text] of kept(() => Object.entries(localStorage)) ?? []) {
  const isOld = key !== KEY && key.startsWith("numdino:class:") && kept(() => Date.now() - JSON.parse(text).used > KEPT_MS);
  if (isOld) localStorage.removeItem(key);
}

// A record from before there were shelves goes by her seat.
const shelfOf = (child, place) => child.shelf ?? (child.id === null ? null : place);
const shelves = new Set([0, ...(kept(() => Object.keys(localStorage)) ?? []).map((key) => (/^numdino:@(\d+):/.exec(key)?.[1] ?? 1) - 1)]);
const isInClass = (shelf) => record.children.map(shelfOf).includes(shelf);
function freeShelf() {
  let shelf = 0;
  while (isInClass(shelf) || (shelf ? shelves.has(shelf) : ownerOf(0))) shelf += 1;
  return shelf;
}
me().shelf = shelfOf(me(), seat) ?? freeShelf();
const prefix = (window.numdinoPrefix = prefixOf(me().shelf));

// Her work

const isWork = (key) => /^(result:|progress:|question:|pupil$|course:.*:(exercise|prediction):)/.test(key);
let isIn = true;

// What she did in a lesson before she joined comes along, and no other old work.
function bringAlong(lesson) {
  const earlier = (kept(() => Object.entries(localStorage)) ?? [])
    .filter(([key]) => key.startsWith(prefix + lesson))
    .map(([key, text]) => [key.slice(prefix.length), text])
    .filter(([key]) => isWork(key) && !(key in me().entries));
  if (!earlier.length) return;
  change((child) => Object.assign(child, { entries: { ...Object.fromEntries(earlier), ...child.entries }, count: child.count + 1 }));
  hurry();
}

function note(key, text) {
  // Starting again on this device takes nothing away from the teacher.
  if (!isIn || text === null || !isWork(key)) return;
  const lesson = /^course:.*?:(?=exercise:|prediction:)/.exec(key)?.[0];
  if (lesson) bringAlong(lesson);
  change((child) => {
    delete child.entries[key];
    child.entries[key] = text;
    child.count += 1;
  });
  hurry();
}
addEventListener("numdino:stored", ({ detail: { store, key, text } }) => {
  // Only wiping the device removes this key.
  if (key === "pupil" && text === null) return leave("wiped");
  if (store === "device") note(key, text);
});

// Under this key a hand-in finds her id, so that the teacher counts her once, and a game finds her animal.
function introduce(name) {
  const { id, number, shelf } = me();
  const shares = (seat && record.children[0].id) || undefined;
  const text = JSON.stringify({ version: 1, id, name, animal: words?.names[number][0], number, day: Date.now(), shares });
  kept(() => localStorage.setItem(`${prefixOf(shelf)}pupil`, text));
  if (name || shares) note("pupil", text);
}

let touched = Date.now();
function touch() {
  const wasIdle = Date.now() - touched > IDLE_MS;
  touched = Date.now();
  if (wasIdle) hurry();
}
for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, touch, { capture: true, passive: true });

// The line to the server

let [knows, trouble, heard, hurry] = [null, "", Date.now(), () => {}];
const rest = (ms) => new Promise((resume) => ((hurry = resume), setTimeout(resume, ms)));
document.addEventListener("visibilitychange", () => ((knows = null), hurry()));

async function attend() {
  while (isIn) {
    const { secret, number, count, entries } = me();
    const hasNews = !knows || knows.count < count;
    // A tab in the background is not where she is.
    if (document.hidden && (!knows || !hasNews)) {
      await rest(1000);
      continue;
    }
    const stop = new AbortController();
    let isHurried = false;
    hurry = () => hasNews || ((isHurried = true), stop.abort());
    const idle = Math.max(0, Math.floor((Date.now() - touched) / 1000));
    const message = { secret, code, class: record.class, number, page, idle, count, knows, entries: hasNews ? entries : null };
    const answer = await post("pupil", message, stop);
    if (isHurried || !isIn) continue;
    words ??= await loadWords();
    trouble = answer.refused ?? "";
    knows = trouble ? null : answer;
    if (!trouble) obey(answer);
    else if (["closed", "removed", "full"].includes(trouble) || (trouble === "unknown" && !record.class)) leave(trouble);
    else if (Date.now() - heard > PAUSE_OUTLASTS_SERVER_MS) pause(false);
    showStrip();
    if (trouble) await rest(trouble === "too-big" ? 10000 : 1000);
  }
}

let hasGreeted = chosen !== null;
let asksNames = false;

function obey({ id, number, orders, class: classId }) {
  heard = Date.now();
  const [isNew, went] = [me().id === null, me().went];
  if (isNew || me().number !== number || went !== (orders.sent ?? "")) {
    change((child) => {
      Object.assign(child, { id, number, went: orders.sent ?? "" });
      record.class = classId;
    });
  }
  if (isNew) introduce("");
  kept(() => sessionStorage.setItem(OWN_SHELF, me().shelf));
  if (me().wasWelcomed) bringAlong(`course:${page}:`);
  const isSent = went !== null && went !== me().went;
  // Only to a page of this app.
  const link = /^[^/\\:?]+\.ipynb(\?|$)/.test(orders.link ?? "") && new URL(orders.link, location);
  if (link && (isSent || (isNew && page === "start" && !orders.link.startsWith("start.")))) {
    carry(link);
    const lang = new URLSearchParams(location.search).get("lang");
    if (lang && !link.searchParams.has("lang")) link.searchParams.set("lang", lang);
    if (link.href !== location.href) return location.assign(link);
  }
  const isAsked = orders.names && !asksNames && !ownerOf(me().shelf)?.name && !me().wasAsked;
  asksNames = Boolean(orders.names);
  if (words && !hasGreeted && me().wasWelcomed) askWho();
  else if (words && (!me().wasWelcomed || isAsked)) welcome();
  hasGreeted = true;
  pause(Boolean(orders.paused));
}

function leave(reason) {
  isIn = false;
  hurry();
  pause(false);
  if (reason === "removed") change(() => (record.children[seat] = newChild()));
  else if (reason) kept(() => localStorage.removeItem(KEY));
  const url = new URL(location);
  url.searchParams.delete("class");
  history.replaceState(null, "", url);
  showStrip();
  const sentence = words?.say[reason]?.replace("{code}", () => code);
  if (!sentence) dialog.close();
  else if (reason === "unknown") askCode(sentence);
  else ask(sentence, picture("asleep", "nd-k-large"), make("h2", "", sentence), goButton());
}

function carry(url) {
  if (isIn) url.searchParams.set("class", code);
  else url.searchParams.delete("class");
}
function mend({ target }) {
  const link = target.closest?.("a[href]");
  if (link?.origin !== location.origin || link.getAttribute("href").startsWith("#") || !link.pathname.endsWith(".ipynb")) return;
  const url = new URL(link.href);
  carry(url);
  link.href = url;
}
for (const type of ["pointerdown", "click"]) addEventListener(type, mend, true);

// What she sees

let words = null;
async function loadWords() {
  // A lesson's page has a language of its own, but she may read another better.
  const wishes = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
  const query = new URLSearchParams(wishes.map((wish) => ["lang", wish]));
  return fetch(`${SERVER}words?${query}`).then((response) => response.json()).catch(() => null);
}
function make(tag, className, ...content) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...content.filter(Boolean));
  return element;
}
function picture(name, className = "") {
  const src = `data:image/svg+xml,${encodeURIComponent(words.pictures[name])}`;
  return Object.assign(make("img", className), { src, alt: "", draggable: false });
}
function button(className, onclick, ...content) {
  return Object.assign(make("button", className, ...content), { onclick, type: "button" });
}
const nameOf = (child) => words.names[child.number][2];
const face = (child) => make("span", "nd-k-face", ...words.names[child.number].slice(0, 2).map((name) => picture(name)));
const goButton = () => make("button", "nd-k-go", picture("go"), words.say.go);

const strip = make("aside", "nd-k-strip");
const dialog = make("dialog", "nd-k-dialog");
const pauseScreen = make("dialog", "nd-k-dialog nd-k-paused");
document.body.prepend(strip, dialog, pauseScreen);
root.classList.add("nd-in-class");

function showStrip() {
  root.classList.toggle("nd-in-class", isIn);
  const state = JSON.stringify([isIn, trouble && trouble !== "too-big" ? "waiting" : trouble, me().number]);
  if (!words || strip.dataset.state === state) return;
  Object.assign(strip, { lang: words.lang }).dataset.state = state;
  strip.classList.toggle("nd-k-trouble", Boolean(trouble));
  const sentence = make("span", "nd-k-says", words.say[trouble === "too-big" ? trouble : trouble ? "waiting" : "sees"]);
  sentence.setAttribute("role", "status");
  const who = me().number !== null && button("nd-k-me", askWho, face(me()), make("b", "", nameOf(me())));
  strip.replaceChildren(...[who, picture(trouble ? "asleep" : "easel"), sentence].filter(Boolean));
}

function ask(label, ...content) {
  const form = Object.assign(make("form", "", ...content), { method: "dialog" });
  dialog.replaceChildren(form);
  Object.assign(dialog, { lang: words.lang, onclose: null }).setAttribute("aria-label", label);
  if (!dialog.open) dialog.showModal();
  // The pause stays on top.
  if (pauseScreen.open) pauseScreen.close();
  return form;
}

function sitDown(place) {
  change(() => (record.last = place));
  kept(() => sessionStorage.setItem(SEAT, place));
  if (place === seat) return dialog.close();
  isIn = false;
  location.reload();
}

function askCode(sentence) {
  const field = Object.assign(make("input", ""), { value: code, required: true, maxLength: 12, autocomplete: "off", spellcheck: false });
  const close = button("nd-k-leave", () => dialog.close(), words.say.close);
  const form = ask(sentence, make("h2", "", sentence), make("label", "", words.say.code, field), make("button", "nd-k-go", words.say.retry), close);
  form.onsubmit = () => {
    const url = new URL(location);
    url.searchParams.set("class", field.value);
    location.assign(url);
  };
}

// Those who were in other classes on this device, the latest first.
const earlierShelves = () =>
  [...shelves].filter((shelf) => !isInClass(shelf) && ownerOf(shelf)).sort((a, b) => (ownerOf(b).day ?? 0) - (ownerOf(a).day ?? 0));

function askEarlier() {
  const carryOn = (shelf) => {
    kept(() => localStorage.removeItem(`${prefix}pupil`));
    change((child) => Object.assign(child, { shelf, hasReturned: true }));
    introduce(ownerOf(shelf).name);
    isIn = false;
    location.reload();
  };
  const cards = earlierShelves().map((shelf) => {
    const { name, animal, day, number = words.names.findIndex(([first]) => first === animal) } = ownerOf(shelf);
    const when = day && make("small", "", new Date(day).toLocaleString(words.lang, { dateStyle: "medium", timeStyle: "short" }));
    return button("nd-k-card", () => carryOn(shelf), face({ number }), name || nameOf({ number }), when);
  });
  ask(words.say.who, make("h2", "", words.say.who), make("div", "nd-k-cards", ...cards), button("nd-k-leave", welcome, words.say.another));
  dialog.onclose = welcome;
}

function welcome() {
  const title = words.say["you-are"].replace("{name}", nameOf(me()));
  const name = Object.assign(make("input", ""), { maxLength: 40, autocomplete: "off", value: ownerOf(me().shelf)?.name ?? "" });
  const sees = make("p", "nd-k-sees", picture("easel"), words.say.sees);
  const isNew = !me().wasWelcomed && !me().hasReturned;
  const before = isNew && earlierShelves().length > 0 && button("nd-k-leave", askEarlier, words.say.before);
  ask(title, face(me()), make("h2", "", title), sees, asksNames && make("label", "", words.say.name, name), goButton(), before);
  dialog.onclose = () => {
    change((child) => Object.assign(child, { wasWelcomed: true, wasAsked: asksNames }));
    kept(() => sessionStorage.setItem(SEAT, seat));
    if (name.value.trim()) introduce(name.value.trim());
    bringAlong(`course:${page}:`);
  };
}

function askWho() {
  const cards = record.children.map(
    (child, place) =>
      child.number !== null && button("nd-k-card", () => sitDown(place), face(child), ownerOf(shelfOf(child, place))?.name || nameOf(child)),
  );
  const another = () => {
    const free = record.children.findIndex((child) => child.number === null);
    if (free < 0) change(() => record.children.push(newChild()));
    sitDown(free < 0 ? record.children.length - 1 : free);
  };
  ask(
    words.say.who,
    make("h2", "", words.say.who),
    make("div", "nd-k-cards", ...cards, button("nd-k-card nd-k-another", another, picture("plus"), words.say.another)),
    button("nd-k-leave", askToLeave, words.say.leave),
  );
}

// A child who cannot read picks the big button, and stays.
function askToLeave() {
  const sees = make("p", "nd-k-sees", picture("easel"), words.say.sees);
  ask(words.say.leave, button("nd-k-leave", () => leave(""), words.say.leave), face(me()), sees, goButton());
  dialog.querySelector(".nd-k-go").focus();
}

function pause(isPaused) {
  if (root.classList.contains("nd-paused") === (isPaused && Boolean(words))) return;
  root.classList.toggle("nd-paused");
  // Time spent listening to the teacher is not time spent stuck.
  touched = Date.now();
  if (!isPaused) return pauseScreen.close();
  window.speechSynthesis?.cancel();
  const scene = make("div", "nd-k-cards", picture("eye", "nd-k-large"), picture("easel", "nd-k-large"));
  pauseScreen.replaceChildren(scene, make("h2", "", words.say.paused));
  Object.assign(pauseScreen, { lang: words.lang }).setAttribute("aria-label", words.say.paused);
  pauseScreen.showModal();
  dispatchEvent(new CustomEvent("numdino:say", { detail: { text: words.say.paused, lang: words.lang } }));
}
// Escape closes any dialog.
pauseScreen.onclose = () => root.classList.contains("nd-paused") && !pauseScreen.open && pauseScreen.showModal();

attend();
