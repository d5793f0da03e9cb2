// Speech and chimes. Only voices on the device speak: the others send the words to a server.

const voice = window.speechSynthesis;
const CHIMES = { right: [660, 880], low: [196, 147], end: [523, 659, 784, 1047] };
let audio = null;

// Apple's systems list joke voices, and robotic ones, among the real ones.
const JOKES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good News|Hysterical|Jester|Organ|Pipe Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const ROBOTS = /^(Eddy|Flo|Fred|Grandma|Grandpa|Junior|Kathy|Ralph|Reed|Rocko|Sandy|Shelley)\b|\.eloquence\.|\.speech\.synthesis\.voice\./;

function localVoice(lang) {
  const all = voice?.getVoices() ?? [];
  const own = all.filter((v) => v.localService && v.lang.toLowerCase().split(/[-_]/)[0] === lang && !JOKES.test(v.name));
  // Safari calls every voice the default.
  const hasDefault = all.filter((v) => v.default).length === 1;
  const merit = (v) =>
    4 * (hasDefault && Boolean(v.default)) +
    2 * !(ROBOTS.test(v.name) || ROBOTS.test(v.voiceURI)) +
    navigator.languages.includes(v.lang.replace("_", "-"));
  return own.sort((a, b) => merit(b) - merit(a))[0];
}

// The last sentence, until it is heard. Browsers list their voices late, and drop speech before the first tap.
let unheard = null;
let catchingUp = null;

function setUnheard(sentence) {
  unheard = sentence;
  // The button that repeats it then asks to be tapped.
  document.documentElement.toggleAttribute("data-unheard", Boolean(sentence && !audio && localVoice(sentence.lang)));
}

export function say({ text, lang }) {
  if (!voice) return;
  // What the first tap sets off waits for the instruction that she missed.
  const follows = text && catchingUp;
  const isSaid = text === catchingUp;
  catchingUp = null;
  if (isSaid) return;
  if (!follows) voice.cancel();
  const speaker = localVoice(lang);
  setUnheard(text && !(speaker && audio) ? { text, lang } : null);
  if (!speaker || !text) return;
  const utterance = new SpeechSynthesisUtterance(text);
  Object.assign(utterance, { voice: speaker, lang: speaker.lang, rate: 0.9, onstart: () => setUnheard(null) });
  utterance.onend = () => text === catchingUp && (catchingUp = null);
  voice.speak(utterance);
}
// For a sentence that is only true now, and must not wait for her first tap.
export const sayNow = (sentence) => audio && say(sentence);
voice?.addEventListener?.("voiceschanged", () => unheard && say(unheard));

// Safari lets a page speak and chime only once it has done so inside a tap.
export function unlockSound(lang) {
  // A touch that scrolled the page unlocks nothing.
  if (audio || navigator.userActivation?.isActive === false) return;
  audio = window.AudioContext ? new AudioContext() : {};
  const [speaker, missed] = [localVoice(lang), unheard];
  if (!speaker) return;
  if (missed) {
    say(missed);
    catchingUp = missed.text;
  } else if (!voice.speaking) voice.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice: speaker }));
}

export function chime(name) {
  if (audio?.state !== "running") return void audio?.resume?.();
  CHIMES[name].forEach((frequency, step) => {
    const start = audio.currentTime + step * 0.12;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

// A pause that also lets the sentence end, within reason: some voices never report their end.
export function pause({ seconds, afterSpeech }, then) {
  let patience = afterSpeech ? 30 : 0;
  // While the teacher pauses her class, the computer does not play on unseen.
  const isHeld = () => document.documentElement.matches(".nd-paused") || (voice?.speaking && patience-- > 0);
  const check = () => (isHeld() ? (timer = setTimeout(check, 150)) : then());
  let timer = setTimeout(check, seconds * 1000);
  return () => clearTimeout(timer);
}
