// A scenario as it is being written. The box holds it, and the browser holds what has not got there.

import { ask, newId } from "./api.js";
import { change } from "./state.js";

/** The box's card is written no more often than this while the player types. */
const PAUSE = 1500;
const PREFIX = "scenario:";
/** The drafts that have changes which the box may lack. */
export const unsent = new Set();

export class Draft {
  /** The box's last verdict. Each fault has the `holder` and `key` of its field, and a `message`. */
  faults = [];
  problem = "";
  /** It was changed elsewhere too, and so has become a draft of its own. */
  isParted = false;
  #writer = newId().slice(0, 12);
  #edits = 0;
  /** Where the browser holds it. Each change has a new key, so no tab removes another's news. */
  #key;
  #isDue = false;
  #sending = null;

  constructor(id, content, key = null) {
    Object.assign(this, { id, content });
    this.#key = key;
  }

  get path() {
    return `editor/drafts/${this.id}`;
  }

  take({ draft, faults }) {
    this.content = draft;
    // An entry's faults go with it when it is moved.
    this.faults = faults.map(({ path: [key, index, part = "text"], message }) => {
      const entry = draft.table[key]?.[index];
      const isInEntry = entry instanceof Object;
      return { holder: isInEntry ? entry : draft.table, key: isInEntry ? part : key, message };
    });
    return this;
  }

  /** Those that were found in words which have since been changed. */
  withdraw(faults) {
    this.faults = this.faults.filter((fault) => !faults.includes(fault));
  }

  /** Call it after each change to the content. */
  changed() {
    this.content.version[this.#writer] = ++this.#edits;
    unsent.add(this);
    this.remember();
    this.#saveSoon();
    change();
  }

  /** Says whether the browser will hold it. */
  remember() {
    const key = `${PREFIX}${this.#writer}.${this.#edits}`;
    try {
      localStorage.setItem(key, JSON.stringify([this.id, this.content]));
      if (this.#key !== key) localStorage.removeItem(this.#key);
      this.#key = key;
      return true;
    } catch {
      return false; // storage is full or forbidden
    }
  }

  forget() {
    unsent.delete(this);
    if (this.#key) localStorage.removeItem(this.#key);
  }

  /** Says whether the box now has all of it. */
  async save() {
    while (this.#sending) await this.#sending;
    if (unsent.has(this)) await (this.#sending = this.#send().finally(() => (this.#sending = null)));
    change();
    return !unsent.has(this);
  }

  /** Take up what another tab or phone has written, unless there are words here to lose. */
  async follow() {
    if (unsent.has(this)) return;
    const edits = this.#edits;
    const held = await ask(this.path).catch(() => null);
    if (!held || edits !== this.#edits) return;
    if (JSON.stringify(held.draft.version) !== JSON.stringify(this.content.version)) this.take(held);
    change();
  }

  #saveSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => {
      this.#isDue = false;
      this.save();
    }, PAUSE);
  }

  async #send() {
    const edits = this.#edits;
    try {
      const { faults } = await ask(this.path, "PUT", this.content);
      this.problem = "";
      if (edits === this.#edits) this.take({ draft: this.content, faults }).forget();
    } catch (error) {
      if (error.status === 409) {
        Object.assign(this, { id: newId(), isParted: true });
        this.remember();
        return this.#send();
      }
      const where = this.remember() ? "in this browser" : "only while this tab is open";
      this.problem = `${error.message} Your latest words are kept ${where}.`;
      this.#saveSoon();
    }
  }
}

export function deliver() {
  return Promise.all([...unsent].map((draft) => draft.save()));
}

// What other tabs have left unsent, whether they are open or closed.
try {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)))
    unsent.add(new Draft(...JSON.parse(localStorage.getItem(key)), key));
} catch {
  // storage is forbidden
}
document.addEventListener("visibilitychange", deliver);
addEventListener("beforeunload", (event) => {
  if ([...unsent].some((draft) => !draft.remember())) event.preventDefault();
});
