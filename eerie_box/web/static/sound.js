// The speaker of a box that has none of its own.

import { request } from "./api.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { askForSound } from "./live.js";
import { change, state } from "./state.js";
import { hush, speak, wakeVoices } from "./voices.js";

let audio = null;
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
  owesGreeting = Boolean(audio);
  if (audio) wakeVoices();
  else hush();
  askForSound(Boolean(audio));
  change();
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
  setTimeout(() => current === speech && context === audio && speak(sentences), 1000 * wait);
}

async function enqueue(context, current, clip) {
  if (current !== speech) return;
  const buffer = await context.decodeAudioData(
    await (await request(`voice/${clip}`)).arrayBuffer(),
  );
  if (current !== speech) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  const start = Math.max(context.currentTime, current.endsAt);
  source.connect(context.destination);
  source.start(start);
  current.endsAt = start + buffer.duration;
  current.sources.push(source);
}
