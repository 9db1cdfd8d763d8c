// Typed entries on their way to the box. Until it has them, the browser keeps them too.

import { ask, order } from "./api.js";
import { change } from "./state.js";

const PREFIX = "draft:";
const PAUSE = 700;
const LONGEST_UNSAVED = 4000;
const RETRY = 2000;
const drafts = [];

class Draft {
  /** What the box held when this text was begun from it. */
  base = "";
  text = "";
  /** A save whose answer never came. The box may have it, so it is sent again as it was. */
  sent = null;
  problem = "";
  typedAt = -Infinity;
  #seen = -1;
  #key = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  #timer;
  #unsavedSince = null;
  #saving = null;

  constructor(fields) {
    Object.assign(this, fields);
    drafts.push(this);
  }

  get isSaved() {
    return this.text === this.base && !this.sent;
  }

  /** Take up what the box holds, unless that is old news or there are words here to lose. */
  follow(stored, stamp) {
    if (order(stamp) <= this.#seen || !this.isSaved) return;
    this.#seen = order(stamp);
    this.base = this.text = stored;
  }

  type(text) {
    this.text = text.toWellFormed?.() ?? text;
    this.typedAt = performance.now();
    this.#unsavedSince ??= this.typedAt;
    this.keep();
    this.#saveIn(Math.min(PAUSE, this.#unsavedSince + LONGEST_UNSAVED - this.typedAt));
    change();
  }

  discard() {
    Object.assign(this, { text: this.base, sent: null, problem: "" });
    this.keep();
    change();
  }

  /** Says whether the browser will remember it. */
  keep() {
    const { tale, scene, base, text, sent } = this;
    try {
      if (this.isSaved) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify({ tale, scene, base, text, sent }));
      return true;
    } catch {
      return false; // storage is full or forbidden, but leaving the page still asks first
    }
  }

  save() {
    return (this.#saving ??= this.#saveAll().finally(() => (this.#saving = null)));
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }

  async #saveAll() {
    this.#unsavedSince = null;
    try {
      if (this.sent) await this.#send();
      if (!this.isSaved) await this.#send();
      this.problem = "";
      if (!this.isSaved) this.#saveIn(PAUSE);
    } catch (error) {
      const isRefused = [400, 413, 422].includes(error.status);
      if (isRefused) this.sent = null;
      else this.#saveIn(RETRY);
      this.problem = `${error.message} Your words are kept on this device.`;
    }
    this.keep();
    change();
  }

  async #send() {
    const sent = (this.sent ??= { base: this.base, text: this.text });
    this.keep();
    const kept = await ask(`tales/${this.tale}/writing`, "PUT", { scene: this.scene, ...sent });
    this.sent = null;
    this.#seen = Math.max(this.#seen, order(kept.stamp));
    // What is kept may include another tab's words. If those cannot simply be taken in here,
    // the next save is a stale one too, and the box merges it in the same way.
    const onlyAdded = this.text.startsWith(sent.text);
    if (onlyAdded) this.text = kept.text + this.text.slice(sent.text.length);
    this.base = onlyAdded ? kept.text : sent.text;
  }
}

export function draftOf(tale, scene) {
  return drafts.find((d) => d.tale === tale && d.scene === scene) ?? new Draft({ tale, scene });
}

export function unsavedDrafts() {
  return drafts.filter((draft) => !draft.isSaved);
}

export function saveDrafts() {
  return Promise.all(unsavedDrafts().map((draft) => draft.save()));
}

/** Take over whatever a closed tab left unsaved, and see that this one leaves nothing. */
export function guardDrafts() {
  addEventListener("beforeunload", (event) => {
    if (unsavedDrafts().some((draft) => !draft.keep())) event.preventDefault();
  });
  document.addEventListener("visibilitychange", saveDrafts);
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      if (new Draft(JSON.parse(localStorage[key])).keep()) localStorage.removeItem(key);
    }
  } catch {
    // storage is forbidden, so nothing was left in it
  }
  saveDrafts();
}
