// The weather under the writing, which the box makes a few seconds at a time.

import { request } from "./api.js";

/** Seconds from the start of one piece to the next. Each rings on a little, under the next. */
const PIECE = (86 * 1024) / 22050;
const AHEAD = 2;
const DUCKED = 0.3;
const BREATH = 0.8;
const FIRST_PIECES = 1_000_000;

export class Weather {
  #context;
  #fader;
  #ducker;
  #piece = Math.floor(Math.random() * FIRST_PIECES);
  #nextAt = 0;
  #isWanted = false;
  #isPlaying = false;

  constructor(output) {
    this.#context = output.context;
    this.#fader = new GainNode(this.#context, { gain: 0 });
    this.#ducker = new GainNode(this.#context);
    this.#fader.connect(this.#ducker).connect(output);
  }

  /** If it is wanted, it plays for as long as the box has any to give. */
  follow(isWanted) {
    this.#isWanted = isWanted;
    if (!isWanted) this.#fadeTo(0);
    else if (this.#isPlaying) this.#fadeTo(1);
    else this.#play();
  }

  async #play() {
    this.#isPlaying = true;
    // A box that is out of reach has no weather, and is asked again when it is back.
    while (this.#isWanted && (await this.#queuePiece().catch(() => false))) {
      const wait = Math.max(1, this.#nextAt - AHEAD - this.#context.currentTime);
      await new Promise((resume) => setTimeout(resume, 1000 * wait));
    }
    this.#fadeTo(0);
    this.#isPlaying = false;
  }

  #fadeTo(level) {
    this.#fader.gain.setTargetAtTime(level, this.#context.currentTime, 0.6);
  }

  /** Keeps it down until a moment after `time`, on the context's clock. */
  duckUntil(time) {
    const [{ gain }, now] = [this.#ducker, this.#context.currentTime];
    gain.cancelScheduledValues(now);
    gain.setTargetAtTime(DUCKED, now, 0.1);
    gain.setTargetAtTime(1, Math.max(now, time) + BREATH, 0.8);
  }

  async #queuePiece() {
    const context = this.#context;
    if (context.state === "closed") return false;
    if (this.#nextAt > context.currentTime + PIECE) return true; // the clock is suspended
    const response = await request(`weather/${this.#piece++}`);
    if (response.status === 204) return false;
    const buffer = await context.decodeAudioData(await response.arrayBuffer());
    const source = new AudioBufferSourceNode(context, { buffer });
    const start = Math.max(context.currentTime, this.#nextAt);
    source.connect(this.#fader);
    source.start(start);
    this.#nextAt = start + PIECE;
    this.#fadeTo(Number(this.#isWanted));
    return true;
  }
}
