// Speech and chimes. Only voices on the device speak: the others send the words to a server.

const voice = window.speechSynthesis;
const CHIMES = { right: [660, 880], dinosaur: [196, 147], end: [523, 659, 784, 1047] };
let audio = null;

function localVoice(lang) {
  const own = (voice?.getVoices() ?? []).filter((v) => v.localService && v.lang.toLowerCase().split(/[-_]/)[0] === lang);
  const regional = own.find((v) => navigator.languages.includes(v.lang.replace("_", "-")));
  return own.find((v) => v.default) ?? regional ?? own[0];
}

let unsaid = null;
function say({ text, lang }) {
  if (!voice) return;
  voice.cancel();
  const speaker = localVoice(lang);
  // Browsers list their voices a moment after the page loads.
  unsaid = speaker || !text ? null : { text, lang };
  if (!speaker || !text) return;
  const utterance = new SpeechSynthesisUtterance(text);
  Object.assign(utterance, { voice: speaker, lang: speaker.lang, rate: 0.9 });
  voice.speak(utterance);
}
voice?.addEventListener?.("voiceschanged", () => unsaid && say(unsaid));

// Safari lets a page speak and chime only once it has done so inside a tap.
function unlockSound(lang) {
  if (audio) return;
  audio = window.AudioContext ? new AudioContext() : {};
  const speaker = localVoice(lang);
  if (speaker && !voice.speaking) voice.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice: speaker }));
}

function chime(name) {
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
function pause({ seconds, afterSpeech }, then) {
  let patience = afterSpeech ? 30 : 0;
  const check = () => (voice?.speaking && patience-- > 0 ? (timer = setTimeout(check, 150)) : then());
  let timer = setTimeout(check, seconds * 1000);
  return () => clearTimeout(timer);
}
