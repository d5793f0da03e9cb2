// Finds out who is here before a page begins, and again when someone taps an element with `data-who`.
import { _, element, picture } from "../../base/js/dialog.js";
import { IN_APP, cardsOf, changePupil, erasePupil, hasWork, here, isBlank, knownPupils, newPupil, pupilIn, randomHex, savePupil, setHere, settleWith } from "../../base/js/pupils.js";
import { ROOT, reloadWithStores } from "../../base/js/storage.js";
import { CARD_PATTERN, carryClassOnLinks, readClassLink, retryWithCode, showInAddress } from "./class-link.js";
import { classServer, currentClass, forgetTablet, isTabletCopy, keepTablet, postToClass, tabletFor } from "./class-server.js";
import { attendClass, followWork, forgetClass, lastTouch, passOnClass, stopAttending, tellRefusal } from "./in-class.js";
import { markAsPupils, offerProgressFiles, upgradeStorage } from "./progress-file.js";
import { ask, askCard, choosePicture, chooseWho, face, faceOf, goButton, pictureName, quietButton, tell, welcome } from "./screens.js";
import { showStrip } from "./strip.js";

const TAB_IS_HERS_MS = 3 * 3600 * 1000; // after her last page, so that tomorrow's first child is asked
const TABLET_IS_HERS_MS = 5 * 60 * 1000; // after her last tap, as the next child may just pick it up
const UNUSED_KEPT_MS = 24 * 3600 * 1000;

const isProjector = () => new URLSearchParams(location.search).get("projector") === "1";
const hasServer = () => Boolean(classServer.address) && !isProjector();
const classOf = (pupil, code) => pupil.classes.find((joined) => joined.code === code);
const realPupils = () => knownPupils().filter((pupil) => !isBlank(pupil));
const freshPupil = () => knownPupils().find(isBlank) ?? savePupil(newPupil());

// Makes it her current class. What she already has of that class stays, such as her secret.
function enterClass(pupil, fields) {
  changePupil(pupil.area, (one) => {
    const known = one.classes.find((joined) => (fields.card && joined.card === fields.card) || (fields.code && joined.code === fields.code));
    one.classes = [{ secret: randomHex(16), ...known, ...fields, hasLeft: false }, ...one.classes.filter((joined) => joined !== known)];
  });
  return pupilIn(pupil.area);
}

// A card

async function pupilWithCard({ code, card }) {
  const holder = knownPupils().find((pupil) => pupil.classes.some((joined) => joined.card === card));
  if (holder) return enterClass(holder, { card });
  const secret = randomHex(16);
  const answer = !CARD_PATTERN.test(card) ? { refused: "unknown-card" } : hasServer() ? await postToClass({ code, card, secret }) : {};
  if (/^(unknown|closed|removed)/.test(answer.refused)) return void (await tellRefusal(answer.refused, { card }));
  code = answer.class?.code ?? code;
  const joined = knownPupils().find((pupil) => pupil.ids.includes(answer.pupil?.id));
  if (joined) return enterClass(joined, { code, card, secret, isOnTablet: false });
  // She may have worked here before she had her card.
  const earlier = realPupils().filter((pupil) => !cardsOf(pupil).length && !(code && classOf(pupil, code)) && !isTabletCopy(pupil));
  const isAlone = earlier.length === 1 && realPupils().length === 1 && !earlier[0].classes.length;
  const chosen = isAlone || !earlier.length ? earlier[0] : (await chooseWho(earlier.map(faceOf), { title: _("Whose card is this?") })).pupil;
  return enterClass(chosen ?? freshPupil(), { code, card, secret });
}

// With a class server, in-class.js welcomes her.
async function welcomeWithoutServer(pupil) {
  const sentence = _("Your teacher will know that your hand-ins are yours.");
  const { isShe } = await welcome({ number: null, sentence, canDecline: hasWork(pupil) && _("The work here is someone else's") });
  const she = isShe ? pupil : passOnClass(pupil);
  changePupil(she.area, (one) => {
    one.classes[0].isWelcomed = true;
    if (knownPupils().length > 1) one.picture ??= freePicture(one);
  });
  return she;
}

// A pupil with no picture is shown with the first.
const takenPictures = (but) => knownPupils().filter(({ area }) => area !== but?.area).map((pupil) => pupil.picture ?? 0);
const freePicture = (pupil) => [...Array(200).keys()].find((number) => !takenPictures(pupil).includes(number)) ?? 0;

// A class tablet

// The tablet with its class as the server has it now, or as it last had it. Null if it is a class tablet no more.
async function freshTablet({ code, key }) {
  const { refused, class: found, pupils } = await postToClass({ code, tablet: key });
  if (refused === "closed" || (refused === "unknown" && !tabletFor(code).pupils)) {
    (refused === "closed" ? forgetClass : forgetTablet)(code);
    showInAddress({});
    await tell(refused === "closed" ? _("The class is over.") : _("No class has this link for a class tablet."));
    return null;
  }
  if (refused) return tabletFor(code);
  keepTablet({ code, name: found.name, pupils });
  const isGone = (pupil) => isTabletCopy(pupil) && !pupil.hasUnsent && classOf(pupil, code) && !pupils.some(({ id }) => pupil.ids.includes(id));
  for (const pupil of knownPupils()) if (isGone(pupil) && pupil.area !== here()?.area) erasePupil(pupil);
  return tabletFor(code);
}

// A child who cannot read picks the big button, and looks again.
async function isNewInClass() {
  const screen = { name: "new", title: _("Is your picture not there? Ask your teacher."), above: picture("easel") };
  return (await ask(screen, goButton(_("Look again")), quietButton("join", _("I am new in this class")))) === "join";
}

async function chooseFromClass({ code, name, pupils = [] }, canClose, isQuiet) {
  const faces = pupils.map((one) => ({ ...one, label: one.name || pictureName(one.picture) })).sort((a, b) => a.picture - b.picture);
  for (;;) {
    const chosen = await chooseWho(faces, { note: name, canClose, isQuiet });
    if (!chosen) return null;
    if (chosen === "new" && pupils.some((one) => one.name) && !(await isNewInClass())) continue;
    if (chosen === "new") return enterClass(freshPupil(), { code });
    // Among thirty pictures a finger may miss, so she sees and hears whom she has picked.
    const { isShe } = await welcome({ number: chosen.picture, name: chosen.name, sentence: _("Your teacher sees your work."), canDecline: _("That is not me") });
    if (!isShe) continue;
    const known = knownPupils().find((pupil) => pupil.ids.includes(chosen.id));
    const pupil = known ?? savePupil(newPupil({ ids: [chosen.id], picture: chosen.picture }));
    const hasOwnLogin = classOf(pupil, code)?.isWelcomed && !classOf(pupil, code).isOnTablet;
    return enterClass(pupil, hasOwnLogin ? { code } : { code, id: chosen.id, givenName: chosen.name, isOnTablet: true, isWelcomed: true });
  }
}

// Any other device

async function chooseOnDevice(code, canClose) {
  for (;;) {
    const pupils = knownPupils().filter((pupil) => !isTabletCopy(pupil) && (!isBlank(pupil) || (canClose && pupil.area === here()?.area)));
    const canLeave = canClose && hasServer() && currentClass(here());
    const chosen = await chooseWho(pupils.map(faceOf), { canClose, more: canLeave ? [quietButton("leave", _("Leave the class"))] : [] });
    if (chosen === "leave") return askToLeave();
    if (chosen !== "new") return chosen?.pupil;
    // Where one pupil has a card, the next may be her classmate, who would otherwise work outside the class.
    const typed = !code && IN_APP && hasServer() && pupils.some((pupil) => cardsOf(pupil).length) && (await askCard());
    if (typed) return new Promise(() => retryWithCode(typed)); // The page is left.
    // A class gives her a picture.
    const number = code ? null : await choosePicture(pupils.map((pupil) => pupil.picture ?? 0));
    if (!code && number === null) continue;
    for (const { area } of pupils) changePupil(area, (pupil) => (pupil.picture ??= 0));
    return savePupil(newPupil({ picture: number }));
  }
}

// A child who cannot read picks the big button, and stays.
async function askToLeave() {
  const sees = element("p.nd-sees", {}, picture("easel"), _("Your teacher sees your work."));
  const screen = { name: "leaving", title: _("Stay in the class?"), above: face(here().picture), canClose: true };
  if ((await ask(screen, sees, goButton(_("Stay")), quietButton("leave", _("Leave the class")))) !== "leave") return;
  // She keeps her secret, so that she is the same pupil if she comes back.
  changePupil(here().area, (pupil) => (pupil.classes[0].hasLeft = true));
  showInAddress({});
  stopAttending();
}

// Gives null if she closes the screen.
async function choose(code, canClose, isQuiet = false) {
  const tablet = hasServer() && tabletFor(code) && (await freshTablet(tabletFor(code)));
  if (tablet) return chooseFromClass(tablet, canClose, isQuiet);
  code = hasServer() ? readClassLink().code : "";
  const pupil = !canClose && !realPupils().length ? freshPupil() : await chooseOnDevice(code, canClose);
  return pupil && code ? enterClass(pupil, { code }) : pupil;
}

// The pupil who is here beyond doubt, if there is one. `code` is that of the class that the link names.
function obviousPupil(code) {
  const fits = (pupil) => !code || classOf(pupil, code) || (!pupil.classes.length && !tabletFor(code));
  if (here() && fits(here()) && Date.now() - here().used < TAB_IS_HERS_MS) return here();
  if (isProjector()) return knownPupils().sort((a, b) => b.used - a.used)[0] ?? freshPupil();
  if (hasServer() && tabletFor(code)) return null;
  const [only = freshPupil(), second] = realPupils();
  return !second && fits(only) && !isTabletCopy(only) ? only : null;
}

async function findPupil(link) {
  const withCard = link.card && (await pupilWithCard(link));
  if (withCard) return { pupil: hasServer() || withCard.classes[0].isWelcomed ? withCard : await welcomeWithoutServer(withCard), hasJustCome: true };
  const code = hasServer() && !link.card ? link.code : "";
  const pupil = obviousPupil(code);
  if (!pupil) return { pupil: await choose(code, false), hasJustCome: true };
  const kept = link.secret && !classOf(pupil, code) ? { secret: link.secret, isWelcomed: true } : {};
  return { pupil: code ? enterClass(pupil, { code, ...kept }) : pupil };
}

// A picture that was picked, and never used.
function forgetUnusedPupils() {
  const isUnused = (pupil) => !pupil.classes.length && Date.now() - pupil.used > UNUSED_KEPT_MS && !hasWork(pupil);
  const unused = knownPupils().length > 1 ? knownPupils().filter(isUnused) : [];
  unused.forEach(erasePupil);
}

async function attend(options) {
  showStrip(null);
  if (hasServer() && currentClass(here())) await attendClass(options);
  else stopAttending();
}

// Someone alone has been shown as the fox without being asked.
async function pickFirstPicture(pupil) {
  const number = pupil.picture === null && !currentClass(pupil) ? await choosePicture(takenPictures(pupil)) : null;
  if (number === null) return;
  changePupil(pupil.area, (one) => (one.picture = number));
  setHere(pupil, { isChanged: true });
}

function offerChoice() {
  let isChoosing = false;
  const askWho = async (isQuiet) => {
    if (isChoosing) return;
    isChoosing = true;
    const pupil = await choose(readClassLink().code, true, isQuiet).finally(() => (isChoosing = false));
    if (!pupil) return;
    if (pupil.area === here()?.area) return pickFirstPicture(pupil);
    stopAttending();
    setHere(pupil);
    if (!IN_APP) attend();
  };
  document.addEventListener("click", ({ target }) => target.closest?.("[data-who]") && askWho(false));
  // Not in a lesson, where she may be working on paper. Tablets that lie on a shelf stay silent.
  const isPutDown = () => Date.now() - lastTouch() > TABLET_IS_HERS_MS && document.body.dataset.layout !== "article" && !document.querySelector("dialog[open]");
  setInterval(() => IN_APP && isPutDown() && hasServer() && currentClass(here())?.isOnTablet && askWho(true), 1000);
  // Another tab has wiped the device.
  addEventListener("storage", ({ key }) => key?.startsWith(`${ROOT}pupil:`) && !here() && IN_APP && reloadWithStores());
}

settleWith(async ({ server, readOld }) => {
  classServer.address = server;
  const link = readClassLink();
  if (link.tablet && link.code && hasServer()) keepTablet({ code: link.code, key: link.tablet });
  else if (link.code && tabletFor(link.code)) keepTablet({ code: link.code });
  if (link.code || link.card || tabletFor()) markAsPupils();
  // After a card the address names no class, so that her brother does not join it by picking his picture.
  showInAddress(link.card ? { card: link.card } : link);
  carryClassOnLinks();
  await upgradeStorage(readOld);
  forgetUnusedPupils();
  followWork();
  const { pupil, hasJustCome } = await findPupil(link);
  setHere(pupil);
  const joined = link.code && !link.card && classOf(pupil, link.code);
  if (joined && !joined.isOnTablet) showInAddress({ ...link, secret: joined.secret });
  await attend({ hasJustCome });
  offerChoice();
  offerProgressFiles(readOld);
});
