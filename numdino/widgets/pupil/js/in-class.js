// Keeps the record of the pupil who is here the same as her class has it, and carries out the teacher's orders.
import { N_, _ } from "../../base/js/dialog.js";
import { changePupil, erasePupil, hasWork, here, knownPupils, newPupil, savePupil, setHere } from "../../base/js/pupils.js";
import { isEntry, isLater, mergeRecord, readRecord, writeName } from "../../base/js/record.js";
import { filterKeys, reloadWithStores } from "../../base/js/storage.js";
import { goToPage, isThisPage, readClassLink, retryWithCode, showInAddress } from "./class-link.js";
import { currentClass, forgetTablet, isTabletCopy, loginOf, postToClass, sendOthersWork, tabletFor } from "./class-server.js";
import { askCard, askCode, nameOf, tell, welcome } from "./screens.js";
import { offerHomework, showPause, showStrip } from "./strip.js";

const IDLE_MS = 60_000;
const FIRST_ANSWER_MS = 4000; // then her page begins with what this device has
const PAUSE_OUTLASTS_SERVER_MS = 30_000;
const ENDINGS = {
  closed: N_("The class is over. Your work stays on this device."),
  removed: N_("You are no longer in the class."),
  full: N_("This class is full."),
};
const TROUBLES = { "no-room": /too-big|server-full/, broken: /disk-full|damaged|newer|no-access/ };

const pageName = () => decodeURIComponent(location.pathname.split("/").pop()).replace(/\.ipynb$/, "").slice(0, 255);
const line = { touched: Date.now(), hurry() {}, run: null };
export const lastTouch = () => line.touched;
const rest = (ms) => new Promise((resume) => ((line.hurry = resume), setTimeout(resume, ms)));
const changeClass = (pupil, fields) => changePupil(pupil.area, (one) => one.classes[0] && Object.assign(one.classes[0], fields));

export function followWork() {
  addEventListener("numdino:work", ({ detail: { area, from } }) => {
    if (from === "class") return;
    if (from !== "tab") changePupil(area, (pupil) => (pupil.hasUnsent = true));
    if (area !== here()?.area) return;
    showStrip(line.run?.isAnswered ? "sending" : undefined);
    line.hurry();
  });
  const touch = () => {
    if (Date.now() - line.touched > IDLE_MS) setTimeout(() => line.hurry());
    line.touched = Date.now();
  };
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, touch, { capture: true, passive: true });
  document.addEventListener("visibilitychange", () => line.hurry());
}

// Resolves when her page may begin. `hasJustCome` says that she has opened her card, or picked her picture.
export function attendClass({ hasJustCome = false } = {}) {
  return new Promise((begin) => {
    const run = { begin, hasJustCome, timer: setTimeout(begin, FIRST_ANSWER_MS), heard: Date.now(), seen: "", theirs: {} };
    line.run = run;
    line.hurry();
    exchangeMessages(run).then(() => {
      if (line.run === run) stopAttending();
      begin();
    });
  });
}

export function stopAttending() {
  line.run = null;
  line.hurry();
  showPause(false);
  offerHomework(null);
  showStrip(null);
}

// `run.theirs` holds the entries that the server is known to have.
const unsentEntries = (run, { area }) => filterKeys(readRecord(area), (name, text) => isEntry(name, text) && isLater(text, run.theirs[name]));
const isEmpty = (entries) => !Object.keys(entries).length;

async function exchangeMessages(run) {
  while (line.run === run && currentClass(here())) {
    const pupil = here();
    const joined = currentClass(pupil);
    const entries = run.seen ? unsentEntries(run, pupil) : {};
    // A tab in the background is not where she is.
    if (document.hidden && run.seen && isEmpty(entries)) {
      await rest(1000);
      continue;
    }
    const [stop, wait] = [new AbortController(), Boolean(run.isAnswered) && isEmpty(entries)];
    let isHurried = false;
    line.hurry = () => wait && ((isHurried = true), stop.abort());
    const idle = Math.max(0, Math.floor((Date.now() - line.touched) / 1000));
    const login = { ...loginOf(joined), may_have_card: !joined.isWelcomed && !run.hasNoCard && !tabletFor(joined.code) };
    const answer = await postToClass({ ...login, picture: pupil.picture, entries, page: pageName(), idle, seen: run.seen, wait }, stop);
    if (isHurried || line.run !== run) continue;
    if (answer.refused === "has-cards") {
      if (await goesOnByCard(run, pupil)) return;
    } else if (answer.refused) {
      if (await takeRefusal(run, pupil, answer.refused)) return;
    } else if (joined.isWelcomed) await takeAnswer(run, pupil, entries, answer);
    else await greet(run, pupil, answer);
  }
}

// With the class link alone, a pupil who is on her teacher's list would be in the class twice.
async function goesOnByCard(run, pupil) {
  clearTimeout(run.timer);
  // She may leave this page, and scan her card.
  changePupil(pupil.area, (one) => one.classes.shift());
  const typed = await askCard();
  if (typed) retryWithCode(typed);
  else changePupil(pupil.area, (one) => one.classes.unshift(pupil.classes[0]));
  run.hasNoCard = !typed;
  return Boolean(typed);
}

// Until she has said that it is she, no work goes either way.
async function greet(run, pupil, { pupil: { picture, name }, orders }) {
  clearTimeout(run.timer);
  const hasEarlierWork = hasWork(pupil);
  const sentence = hasEarlierWork ? _("Your teacher sees your work, also what was done here before.") : _("Your teacher sees your work.");
  // By her name, her teacher can find her on the list.
  const asksName = (orders.names || run.hasNoCard) && !name;
  const answer = await welcome({ number: picture, name: name || nameOf(pupil), sentence, asksName, canDecline: hasEarlierWork && _("That work is someone else's") });
  const typed = answer.isShe || answer.name !== nameOf(pupil) ? answer.name : "";
  const she = answer.isShe ? pupil : passOnClass(pupil);
  changeClass(she, { isWelcomed: true, wasAsked: Boolean(orders.names) });
  if (typed && typed !== nameOf(she)) writeName(she, typed);
  run.hasJustCome = true;
  setHere(she);
}

// The class that `pupil` was about to join goes to a new pupil.
export function passOnClass(pupil) {
  changePupil(pupil.area, (one) => one.classes.shift());
  return savePupil(newPupil({ classes: [pupil.classes[0]] }));
}

async function takeAnswer(run, pupil, sent, answer) {
  const { orders, pupil: { id, picture, name } } = answer;
  const [joined, isFirst] = [currentClass(pupil), !run.isAnswered];
  if (answer.send_all) run.theirs = {};
  Object.assign(run.theirs, sent, answer.entries);
  Object.assign(run, { seen: answer.seen, heard: Date.now(), isAnswered: true });
  mergeRecord(pupil.area, answer.entries, "class");
  const hasUnsent = !isEmpty(unsentEntries(run, pupil));
  changePupil(pupil.area, (one) => Object.assign(one, { picture, hasUnsent, ids: [...new Set([id, ...one.ids])] }));
  changeClass(pupil, { id, code: answer.class.code, givenName: name, went: orders.sent ?? joined.went });
  const isAtHomework = isThisPage(orders.homework);
  offerHomework((isAtHomework || pageName() === "start") && orders.homework, isAtHomework);
  showStrip(hasUnsent ? "sending" : "sent");
  // A latecomer follows the class too.
  const isSent = Boolean(orders.sent) && orders.sent !== joined.went;
  const isAtStart = run.hasJustCome && pageName() === "start";
  run.hasJustCome = false;
  if ((isSent || isAtStart) && goToPage(orders.link)) return clearTimeout(run.timer);
  run.begin();
  if (isFirst) sendOthersWork();
  if (orders.names && !joined.wasAsked && !name && !nameOf(pupil)) askName(pupil, picture);
  // Time spent listening to the teacher is not time spent stuck.
  if (showPause(Boolean(orders.paused))) line.touched = Date.now();
}

async function askName(pupil, number) {
  changeClass(pupil, { wasAsked: true });
  const { name } = await welcome({ number, sentence: _("Your teacher sees your work."), asksName: true });
  if (name) writeName(pupil, name);
}

// Returns whether to give up.
async function takeRefusal(run, pupil, reason) {
  const joined = currentClass(pupil);
  const isUnknown = reason.startsWith("unknown");
  run.isAnswered = false;
  if (reason in ENDINGS || (isUnknown && !joined.id)) {
    clearTimeout(run.timer);
    await dropClass(pupil, reason);
    return true;
  }
  // This server has never had her class, or not yet again. Unless the link names it, that is nothing to worry her with.
  if (isUnknown && !readClassLink().code) return true;
  showStrip(Object.keys(TROUBLES).find((state) => TROUBLES[state].test(reason)) ?? "waiting");
  if (Date.now() - run.heard > PAUSE_OUTLASTS_SERVER_MS) showPause(false);
  run.begin();
  await rest(reason === "unreachable" ? 1000 : 5000);
  return false;
}

async function dropClass(pupil, reason) {
  const joined = currentClass(pupil);
  changePupil(pupil.area, (one) => one.classes.shift());
  stopAttending();
  showInAddress({});
  if (reason === "closed") forgetClass(joined.code);
  if (isTabletCopy(pupil)) erasePupil(pupil);
  await tellRefusal(reason, joined);
  if (!here()) reloadWithStores();
}

// The teacher has erased the class, and with it what a class tablet held of it.
export function forgetClass(code) {
  forgetTablet(code);
  for (const pupil of knownPupils()) if (isTabletCopy(pupil) && pupil.classes[0].code === code) erasePupil(pupil);
}

export async function tellRefusal(reason, { code, card }) {
  if (reason in ENDINGS) return tell(_(ENDINGS[reason]));
  const sentence = card ? _("There is no card {code}.", { code: card }) : _("No class has the code {code}.", { code });
  const typed = await askCode(sentence, card || code);
  if (typed) retryWithCode(typed);
}
