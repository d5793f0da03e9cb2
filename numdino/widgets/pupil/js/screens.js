// The screens that fill the window while a page finds out who is here. All are spoken, and none needs reading.
import { N_, _, element, pageLanguage, picture, showDialog } from "../../base/js/dialog.js";
import { typedName } from "../../base/js/record.js";
import { say, sayNow, unlockSound } from "../../base/js/sound.js";
import { parsed, readText } from "../../base/js/storage.js";

// In the order of pupils/pupil.py.
const ANIMALS = { fox: N_("Fox"), rabbit: N_("Rabbit"), frog: N_("Frog"), cat: N_("Cat"), bear: N_("Bear"), pig: N_("Pig"), dog: N_("Dog"), panda: N_("Panda") };
const THINGS = { star: N_("Star"), apple: N_("Apple"), fish: N_("Fish"), balloon: N_("Balloon"), car: N_("Car"), flower: N_("Flower"), duck: N_("Duck"), boat: N_("Boat"), butterfly: N_("Butterfly") };
const partsOf = (number) => [ANIMALS, THINGS].map((table) => Object.entries(table)[(number ?? 0) % Object.keys(table).length]);

export function pictureName(number) {
  const [[, animal], [, thing]] = partsOf(number);
  const again = Math.floor(number / 72);
  return `${_(animal)} & ${_(thing)}${again ? ` ${again + 1}` : ""}`;
}

export const face = (number) => element("span.nd-face", {}, ...partsOf(number).map(([name]) => picture(name)));
export const nameOf = (pupil) => pupil.classes[0]?.givenName || typedName(pupil.area);
export const labelOf = (pupil) => nameOf(pupil) || pictureName(pupil.picture);

function hasSound() {
  const asked = new URLSearchParams(location.search).get("sound");
  return asked ? asked !== "0" : parsed(readText("device", "sound"))?.on !== false;
}

export const speak = (text) => hasSound() && say({ text, lang: pageLanguage() });
export const speakNow = (text) => hasSound() && sayNow({ text, lang: pageLanguage() });

export const choice = (selector, value, ...content) => element(`button.${selector}`, { type: "button", chosen: value }, ...content);
export const goButton = (label = _("Let's go")) => Object.assign(choice("nd-go", "go", picture("go"), element("span", {}, label)), { type: "submit" });
export const quietButton = (value, label, icon) => choice(`nd-quiet-choice.nd-to-${value}`, value, ...(icon ? [picture(icon)] : []), element("span", {}, label));

// Resolves with the value of the `choice` that she takes. Escape gives null where the screen `canClose`.
export function ask({ name, title, spoken = title, above, canClose = false, isQuiet = false }, ...content) {
  const round = (icon, label, properties) => element(`button.nd-corner.nd-${icon}`, { type: "button", title: label, ...properties }, picture(icon));
  const corners = [hasSound() && round("repeat", _("Say it again"), { onclick: () => speak(spoken) }), canClose && round("close", _("Close"), { chosen: null })];
  const form = element("form", {}, ...[above, element("h2", { tabIndex: -1 }, title), ...content].filter(Boolean));
  const dialog = showDialog(`who.nd-who-${name}`, title, element("div.nd-corners", {}, ...corners.filter(Boolean)), form);
  // A ring around one picture would look like advice.
  form.querySelector("h2").focus({ preventScroll: true });
  if (!isQuiet) speak(spoken);
  return new Promise((resolve) => {
    let answer;
    dialog.addEventListener("click", ({ target }) => {
      answer = target.closest("button")?.chosen;
      // Safari says at the first tap what it could not say before. A question that is answered need not be.
      if (answer !== undefined && name !== "welcome") speak("");
      if (hasSound()) unlockSound(pageLanguage());
      if (answer === undefined) return;
      dialog.close();
      resolve(answer);
    });
    form.addEventListener("submit", (event) => event.preventDefault());
    // Escape closes any dialog.
    dialog.addEventListener("close", () => {
      if (answer !== undefined || canClose) return resolve(null);
      document.body.append(dialog);
      dialog.showModal();
    });
  });
}

function cards(all) {
  return element(`div.nd-pupil-cards.nd-${all.length > 12 ? "many" : all.length > 4 ? "some" : "few"}`, {}, ...all);
}

const card = (value, number, label) => choice("nd-pupil-card", value, face(number), element("b", {}, label));

// The one screen that chooses. Each of `faces` has a `picture` and a `label`. It gives one of them, "new", or what `more` offers.
export function chooseWho(faces, { title = _("Who is here?"), note, canClose, isQuiet, canAdd = true, more = [] } = {}) {
  const another = choice("nd-pupil-card.nd-another", "new", picture("plus"), element("b", {}, _("Someone else")));
  return ask(
    { name: "choosing", title, spoken: `${title} ${_("Tap your picture.")}`, above: note && element("p.nd-class-name", {}, note), canClose, isQuiet },
    cards([...faces.map((one) => card(one, one.picture, one.label)), ...(canAdd ? [another] : [])]),
    ...more,
  );
}

export const faceOf = (pupil) => ({ pupil, picture: pupil.picture, label: labelOf(pupil) });

// Each animal once, with the first of its things that is not taken. Gives null if she goes back.
export function choosePicture(taken) {
  const animals = Object.keys(ANIMALS).length;
  const free = (number) => (taken.includes(number) && number + animals < 200 ? free(number + animals) : number);
  const numbers = [...Array(animals).keys()].map(free).sort((a, b) => a - b);
  return ask({ name: "pictures", title: _("Pick a picture for you."), canClose: true }, cards(numbers.map((number) => card(number, number, pictureName(number)))));
}

export const tell = (sentence) => ask({ name: "told", title: sentence, above: picture("asleep"), canClose: true }, goButton());

const codeField = (value) => element("input", { value, maxLength: 16, autocomplete: "off", autocapitalize: "characters", spellcheck: false });

// Gives the code on her card, or null if she has none.
export async function askCard() {
  const [title, field, go] = [_("Do you have a card from your teacher?"), codeField(""), goButton()];
  go.addEventListener("click", (event) => {
    if (field.value.trim()) return;
    event.stopPropagation();
    field.focus();
  });
  const screen = { name: "card", title, spoken: `${title} ${_("If not, tap the cross.")}`, above: picture("dino") };
  const answer = await ask(screen, element("label", {}, _("The code on your card"), field), go, quietButton("decline", _("I have no card"), "no"));
  return answer === "go" ? field.value : null;
}

// Gives the code that she has typed, or null.
export async function askCode(sentence, code) {
  const field = codeField(code);
  const answer = await ask({ name: "code", title: sentence, canClose: true }, element("label", {}, _("Class code or card"), field), goButton(_("Try again")));
  return answer && field.value.trim() ? field.value : null;
}

// Gives whether it `isShe`, and the `name` that she has typed.
export async function welcome({ number, name = "", sentence, asksName, canDecline }) {
  const title = number === null ? _("This is your card.") : _("You are {name}.", { name: name || pictureName(number) });
  const field = element("input", { value: name, maxLength: 40, autocomplete: "off" });
  const answer = await ask(
    { name: "welcome", title, spoken: `${title} ${sentence}`, above: number === null ? picture("dino") : face(number) },
    element("p.nd-sees", {}, picture("easel"), sentence),
    asksName && element("label", {}, _("Your name, if you like"), field),
    goButton(),
    canDecline && quietButton("decline", canDecline, "no"),
  );
  return { isShe: answer === "go", name: asksName ? field.value.trim() : "" };
}
