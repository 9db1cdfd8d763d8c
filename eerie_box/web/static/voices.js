// The browser's own voices, for a box that has no speech engine. Only those on this device are
// used: the others send their text away to be spoken.

import { complain, state } from "./state.js";

const OWN_LANGUAGE = "en-GB";
const NO_VOICE = "Neither the box nor this device has a voice, so only the cues will sound.";
const { speechSynthesis } = window;
let hasComplained = false;

/** Call it from a tap. A browser lists its voices only once asked, and a phone keeps silent
 * unless a tap began its first speech. */
export function wakeVoices() {
  hasComplained = false;
  const voice = voiceFor(OWN_LANGUAGE);
  if (voice) utter("", voice);
}

export function hush() {
  speechSynthesis?.cancel();
}

export function speak(sentences, volume = 1) {
  const view = state.now?.tale?.view;
  for (const sentence of sentences) {
    const isScenarios = view?.passages.some((passage) => passage.includes(sentence));
    const voice = (isScenarios && voiceFor(view.language)) || voiceFor(OWN_LANGUAGE);
    if (voice) {
      utter(sentence, voice, volume);
    } else if (!hasComplained) {
      hasComplained = true;
      complain(NO_VOICE);
    }
  }
}

/** One for the very dialect, or else for the language, or else any. */
function voiceFor(language) {
  const local = speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  const speaking = (tag) => {
    const speakers = local.filter(({ lang }) => `${plain(lang)}-`.startsWith(`${plain(tag)}-`));
    return speakers.find((voice) => voice.default) ?? speakers[0];
  };
  return speaking(language) ?? speaking(language.split("-")[0]) ?? local[0];
}

/** Android spells its tags as en_GB. */
function plain(tag) {
  return tag.toLowerCase().replaceAll("_", "-");
}

function utter(text, voice, volume = 1) {
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, volume }));
}
