// The speaker of a box that has none of its own.

import { newId, request } from "./api.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { askForSound } from "./live.js";
import { change, state } from "./state.js";
import { hush, speak, wakeVoices } from "./voices.js";
import { Weather } from "./weather.js";

const LOUDEST = 10;
const STEP_DECIBELS = 4;
const LETTERS_A_SECOND = 14;
/** The browser keeps under this whether sound is wanted. */
const CHOICE = "sound";
let ownChoice = null;
let audio = null;
let output = null;
let weather = null;
/** The command that is to be heard as soon as the sound is on. */
let greeting = null;
let isFirstStream = true;
let speech = { number: null, heard: 0, sources: [] };

// A browser lets a page be heard only once it is touched, and a locked iPhone silences it again.
for (const use of ["touchend", "click", "keydown"]) addEventListener(use, wake, { capture: true });
document.addEventListener("visibilitychange", () => document.hidden || wake());
// Only the tab in use is heard.
addEventListener("storage", ({ key }) => key === CHOICE && listenHere(false));

export function soundSwitch() {
  const props = { "aria-pressed": Boolean(audio), onclick: () => choose(!audio) };
  return state.hello.speaker && h("button.sound", props, "Sound");
}

/** Until this browser has said yes or no. */
export function soundOffer() {
  const no = h("button", { "aria-label": "Keep it silent", onclick: () => choose(false) }, "×");
  return state.hello.speaker && !choice() && h("p.offer", "The box can read aloud.", hearIt(), no);
}

/** For beside whatever does nothing but make a sound. */
export function silenceNote() {
  return state.hello.speaker && !audio && h("p.offer", "Sound is off here.", hearIt());
}

/** Have the box say a line. If the page is its speaker, that turns the sound on. */
export function sayAloud(line) {
  if (state.hello.speaker && !audio) choose(true, `say ${line}`);
  else if (!greeting) send(`say ${line}`);
}

function hearIt() {
  return h("button.link", { onclick: () => choose(true) }, "Hear it");
}

function choice() {
  try {
    return localStorage.getItem(CHOICE) ?? ownChoice;
  } catch {
    return ownChoice;
  }
}

/** Each "on" is unlike the last, or the other tabs would not be told of it. */
function remember(isWanted) {
  ownChoice = isWanted ? `on ${newId()}` : "off";
  try {
    localStorage.setItem(CHOICE, ownChoice);
  } catch {
    // storage is full or forbidden, so the choice lasts as long as the tab
  }
}

function choose(isWanted, first = "again") {
  remember(isWanted);
  greeting = isWanted && first;
  listenHere(isWanted);
}

/** Takes up the sound, if it was left on. */
function wake(event) {
  const isWanted = state.hello?.speaker && choice()?.startsWith("on");
  if (audio) {
    if (audio.state === "running") return;
    audio.resume();
    wakeVoices();
  } else if (isWanted && !event?.target.closest?.(".sound")) {
    remember(true);
    listenHere(true);
  }
}

function listenHere(isWanted) {
  if (isWanted !== Boolean(audio)) {
    // Otherwise an iPhone's silent switch mutes it, though not a video.
    if (navigator.audioSession) navigator.audioSession.type = isWanted ? "playback" : "auto";
    audio?.close();
    audio = isWanted ? new AudioContext() : null;
    output = audio && new GainNode(audio, { gain: gain() });
    output?.connect(audio.destination);
    weather = audio && new Weather(output);
    if (audio) wakeVoices();
    else hush();
    askForSound(isWanted);
  }
  change();
}

/** The volume's steps are those of the box's own speaker. */
function gain() {
  const volume = state.now?.volume ?? LOUDEST;
  return volume && 10 ** ((STEP_DECIBELS * (volume - LOUDEST)) / 20);
}

/** There is a new snapshot, in which the volume or the weather may have changed. */
export function followSound() {
  if (!audio) return;
  output.gain.setTargetAtTime(gain(), audio.currentTime, 0.02);
  weather.follow(Boolean(state.now.has_weather && state.now.tale?.view.mood.weather));
}

/** A stream has opened. If sound was just switched on, give it something to play. */
export function greet() {
  speech.number = null;
  if (greeting) send(greeting);
  greeting = null;
  if (isFirstStream && !document.hidden) wake();
  isFirstStream = false;
}

/** Falls silent now, and plays no more of this speech. */
export function cutSpeech() {
  speech.sources.forEach((source) => source.stop());
  hush();
  weather?.duckUntil(0);
  speech = { ...speech, sources: [], isCut: true };
}

/** The box lists every clip of its latest speech. A new speech cuts the last one short. */
export function takeSound({ speech: number, clips, says }) {
  if (!audio) return;
  if (number !== speech.number) {
    cutSpeech();
    speech = { number, heard: 0, sources: [], endsAt: 0, queue: Promise.resolve() };
  }
  if (speech.isCut) return;
  const [current, context] = [speech, audio];
  for (const clip of clips.slice(current.heard)) {
    // A clip that does not come is passed over: the words are on the page anyway.
    current.queue = current.queue.then(() => enqueue(context, current, clip)).catch(() => {});
  }
  current.heard = clips.length;
  if (says?.length) current.queue.then(() => speakAfterClips(context, current, says));
}

function speakAfterClips(context, current, sentences) {
  const wait = Math.max(0, current.endsAt - context.currentTime);
  setTimeout(() => {
    if (current !== speech || context !== audio) return;
    // A browser does not say how long it will take, so go by the length of the text.
    weather.duckUntil(context.currentTime + sentences.join(" ").length / LETTERS_A_SECOND);
    speak(sentences, gain());
  }, 1000 * wait);
}

async function enqueue(context, current, clip) {
  if (current !== speech) return;
  const buffer = await context.decodeAudioData(
    await (await request(`voice/${clip}`)).arrayBuffer(),
  );
  if (current !== speech || context !== audio) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  const start = Math.max(context.currentTime, current.endsAt);
  source.connect(output);
  source.start(start);
  current.endsAt = start + buffer.duration;
  weather.duckUntil(current.endsAt);
  current.sources.push(source);
}
