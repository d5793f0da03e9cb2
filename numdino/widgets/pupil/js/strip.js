// The strip above a page, which shows who is here and whether her class has her work, and the teacher's pause.
import { N_, _, element, pageLanguage, picture, showDialog } from "../../base/js/dialog.js";
import { IN_APP, cardsOf, here, knownPupils } from "../../base/js/pupils.js";
import { canStore } from "../../base/js/storage.js";
import { goToPage } from "./class-link.js";
import { face, labelOf, speakNow } from "./screens.js";

const STRIP_STATES = {
  sent: ["yes", N_("Your teacher has your work.")],
  sending: ["up", N_("Sending your work…")],
  waiting: ["asleep", N_("Waiting for the class. Your work is kept.")],
  "not-kept": ["asleep", N_("Not sent, and this browser saves nothing. Keep this page open.")],
  "sent-only": ["yes", N_("Sent. This browser saves nothing, so keep this page's address.")],
  "no-room": ["asleep", N_("The class has no room for your work. Tell your teacher.")],
  broken: ["asleep", N_("The class cannot save work. Tell your teacher.")],
};
let [strip, stripState, homework, isAtHomework] = [null, null, null, false];

// `link` leads to the homework. Without one, the strip offers none. With `isHere`, it only says that this is it.
export function offerHomework(link, isHere = false) {
  [homework, isAtHomework] = [link, isHere];
  document.body.classList.toggle("nd-has-homework", Boolean(link));
}

const homeworkButton = () => element("button.nd-homework", { type: "button", onclick: () => goToPage(homework) }, picture("pencil"), element("b"));

// `state` is null outside a live class. A child's screen then has her picture in its own bar.
export function showStrip(state = stripState) {
  stripState = state;
  const pupil = here();
  const isWanted = state || (document.body.dataset.layout === "article" && pupil && (knownPupils().length > 1 || cardsOf(pupil).length));
  document.body.classList.toggle("nd-in-class", Boolean(state));
  document.body.classList.toggle("nd-shared", knownPupils().length > 1);
  document.body.classList.toggle("nd-has-strip", Boolean(IN_APP && pupil && isWanted));
  if (!IN_APP || !pupil || !isWanted) return strip?.remove();
  strip ??= element("aside.nd-strip", {}, element("button.nd-me", { type: "button" }), element("p.nd-strip-says"), homeworkButton());
  if (!strip.isConnected) document.body.prepend(strip);
  const [me, says, toHomework] = strip.children;
  toHomework.lastChild.textContent = _("Homework");
  toHomework.disabled = isAtHomework;
  const shownState = (!canStore() && { waiting: "not-kept", sent: "sent-only" }[state]) || state || "";
  const who = JSON.stringify([pupil.picture, labelOf(pupil), pageLanguage()]);
  if (me.dataset.who !== who) me.replaceChildren(face(pupil.picture), element("b", {}, labelOf(pupil)));
  if (me.dataset.who !== who || strip.dataset.state !== shownState) {
    const [icon, sentence] = STRIP_STATES[shownState] ?? [];
    // Only trouble is worth interrupting a screen reader for.
    says.setAttribute("aria-live", icon === "asleep" ? "polite" : "off");
    says.replaceChildren(...(icon ? [element("span", {}, _(sentence)), picture(icon)] : []));
  }
  Object.assign(me, { title: _("Who is here?") }).dataset.who = who;
  Object.assign(strip, { lang: pageLanguage() }).dataset.state = shownState;
}

const isPaused = () => document.documentElement.classList.contains("nd-paused");

function openPause() {
  const title = _("Look at your teacher.");
  const dialog = showDialog("who.nd-pause", title, element("form", {}, element("div", {}, picture("eye"), picture("easel")), element("h2", {}, title)));
  // Escape closes any dialog.
  dialog.addEventListener("close", () => isPaused() && !document.querySelector(".nd-pause") && openPause());
  return title;
}

// Returns whether that is a change.
export function showPause(isOn) {
  if (!IN_APP || isOn === isPaused()) return false;
  document.documentElement.classList.toggle("nd-paused", isOn);
  if (isOn) speakNow(openPause());
  else document.querySelector(".nd-pause")?.close();
  return true;
}
