// The speaker of a box that has none of its own.

import { request } from "./api.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { askForSound } from "./live.js";
import { change, state } from "./state.js";
import { hush, speak, wakeVoices } from "./voices.js";
import { Weather } from "./weather.js";

const LOUDEST = 10;
const STEP_DECIBELS = 4;
const LETTERS_A_SECOND = 14;
let audio = null;
let output = null;
let weather = null;
let owesGreeting = false;
let speech = { number: null, heard: 0, sources: [] };

export function soundSwitch() {
  return (
    state.hello.speaker &&
    h("button.sound", { "aria-pressed": Boolean(audio), onclick: toggle }, "Sound")
  );
}

function toggle() {
  audio?.close();
  audio = audio ? null : new AudioContext();
  output = audio && new GainNode(audio, { gain: gain() });
  output?.connect(audio.destination);
  weather = audio && new Weather(output);
  owesGreeting = Boolean(audio);
  if (audio) wakeVoices();
  else hush();
  askForSound(Boolean(audio));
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
  if (owesGreeting) send("again");
  owesGreeting = false;
}

/** The box lists every clip of its latest speech. A new speech cuts the last one short. */
export function takeSound({ speech: number, clips, says }) {
  if (!audio) return;
  if (number !== speech.number) {
    speech.sources.forEach((source) => source.stop());
    hush();
    weather.duckUntil(0);
    speech = { number, heard: 0, sources: [], endsAt: 0, queue: Promise.resolve() };
  }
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
