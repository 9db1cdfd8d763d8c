// Entries as this tab has them, and the edits that carry its typing to the box.
// The box does all merging. A tab takes up the box's text only when it has no words to lose.

import { ask, newId, order } from "./api.js";
import { keep, keptEdits, strikeOut } from "./outbox.js";
import { isScanning } from "./reader.js";
import { change } from "./state.js";

const PAUSE = 700;
const LONGEST_UNSAVED = 4000;
const RETRY = 2000;
/** A writer who has typed nothing for this long has left off. */
const SITTING = 60_000;
const REFUSALS = [400, 413, 422];
const FINISHED = /(?:^|[.!?…。！？]["'”’»)]*|\n)\s*$/;
const drafts = [];

class Draft {
  text = "";
  problem = "";
  typedAt = -Infinity;
  /** Edits that the box may not have, oldest first. None is ever changed, only replaced. */
  #unsaved = [];
  /** The latest revision of the edit that this tab is making. */
  #own = null;
  /** Where the last keystroke left off, if it was in words that were typed here. */
  #pen = null;
  #seen = -1;
  #timer;
  #unsavedSince = null;
  #saving = null;

  constructor(tale, identity, scene) {
    Object.assign(this, { tale, identity, scene });
    drafts.push(this);
  }

  get isSaved() {
    return !this.#unsaved.length;
  }

  get isMidSentence() {
    return this.#pen !== null && !FINISHED.test(this.text.slice(0, this.#pen).slice(-80));
  }

  get isInUse() {
    return this.isMidSentence || performance.now() - this.typedAt < SITTING;
  }

  /** Take up what the box holds, unless that is old news or there are words here to lose. */
  follow(stored, stamp) {
    if (order(stamp) <= this.#seen || !this.isSaved) return;
    this.#seen = order(stamp);
    if (stored === this.text) return;
    if (this.#pen !== null) this.#pen = placeIn(stored, this.text, this.#pen);
    this.text = stored;
    this.#own = null;
  }

  /** The entry now reads `typed`, and the keystroke that made it so left the caret at `caret`. */
  type(typed, caret = typed.length) {
    const text = typed.replace(/\p{Surrogate}/gu, "\ufffd");
    const from = caret - (text.length - this.text.length);
    const goesOn = from === this.#pen;
    if (this.isSaved && performance.now() - this.typedAt > SITTING) this.#own = null;
    const last = this.#own ?? this.#newEdit(goesOn);
    this.#own = { ...last, revision: last.revision + 1, text };
    this.#queue(this.#own);
    this.#pen = goesOn || text.slice(from, caret).trim() ? caret : null;
    this.text = text;
    this.typedAt = performance.now();
    this.#unsavedSince ??= this.typedAt;
    this.#saveIn(Math.min(PAUSE, this.#unsavedSince + LONGEST_UNSAVED - this.typedAt));
    change();
  }

  /** Help to deliver another tab's edit. That tab may still be making it, so it is never revised. */
  adopt(edit) {
    if (this.#unsaved.some(({ id, revision }) => id === edit.id && revision >= edit.revision)) return;
    if (this.#own?.id === edit.id) return;
    this.#queue(edit);
    if (this.typedAt === -Infinity) this.text = edit.text;
  }

  discard() {
    this.#unsaved.forEach(strikeOut);
    Object.assign(this, { text: this.#unsaved[0]?.base ?? this.text, problem: "" });
    [this.#unsaved, this.#own, this.#pen, this.#seen] = [[], null, null, -1];
    change();
  }

  /** Says whether the browser will remember all that is unsaved. */
  keep() {
    return this.#unsaved.every(keep);
  }

  /** Send all that is unsaved, as far as the box will take it. */
  async save() {
    while (this.#saving) await this.#saving;
    await (this.#saving = this.#saveAll().finally(() => (this.#saving = null)));
  }

  #newEdit(goesOn) {
    const { tale, identity, scene, text: base } = this;
    const depth = 1 + Math.max(-1, ...this.#unsaved.map((edit) => edit.depth));
    return { id: newId(), revision: 0, tale, identity, scene, base, goesOn, depth };
  }

  #queue(edit) {
    const place = this.#unsaved.findIndex(({ id }) => id === edit.id);
    if (keep(edit) && place >= 0) strikeOut(this.#unsaved[place]);
    this.#unsaved[place < 0 ? this.#unsaved.length : place] = edit;
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (isScanning() ? this.#saveIn(PAUSE) : this.save()), delay);
  }

  async #saveAll() {
    this.#unsavedSince = null;
    try {
      for (const { id } of this.#unsaved.slice()) await this.#send(id);
      this.problem = "";
    } catch (error) {
      if (!REFUSALS.includes(error.status)) this.#saveIn(RETRY);
      else if (this.#foldRefused()) this.#saveIn(0);
      this.problem = `${error.message} ${whereWordsAre(error, this.keep())}`;
    }
    change();
  }

  async #send(id) {
    const edit = this.#unsaved.find((unsaved) => unsaved.id === id);
    if (!edit) return;
    const { tale, identity, scene, base, text, revision, goesOn } = edit;
    const named = identity && { identity, edit: id, revision, goes_on: goesOn };
    const kept = await ask(`tales/${tale}/writing`, "PUT", { scene, base, text, ...named });
    strikeOut(edit);
    this.#unsaved = this.#unsaved.filter((unsaved) => unsaved !== edit);
    this.follow(kept.text, kept.stamp);
    this.#seen = Math.max(this.#seen, order(kept.stamp));
  }

  /** An edit that began from refused text, perhaps to shorten it, can only be saved in its place. */
  #foldRefused() {
    const [refused, ...others] = this.#unsaved;
    const heir = others.find(({ base }) => base === refused.text);
    if (!heir) return false;
    const folded = { ...refused, revision: refused.revision + 1, text: heir.text };
    this.#queue(folded);
    strikeOut(heir);
    this.#unsaved = this.#unsaved.filter((edit) => edit !== heir);
    if (this.#own === heir) this.#own = folded;
    return true;
  }
}

function whereWordsAre({ status }, areKept) {
  const kept = `Your words are kept ${areKept ? "in this browser" : "only while this tab is open"}`;
  if (status !== 0) return `${kept}.`;
  // A browser keeps each address's storage apart, so a page at another can never fetch them.
  return (
    `${kept}, and are sent when it is back at ${location.host}. ` +
    "If it has started at another address, copy them to the page there."
  );
}

/** Where a place in the text `before` is to be found in `text`, which others have changed. */
export function placeIn(text, before, place) {
  const head = before.slice(0, place);
  if (text.startsWith(head)) return place;
  const isAtLineEnd = (before[place] ?? "\n") === "\n";
  const lines = `\n${text}\n`;
  // Look for the words that lead up to it: as many as are still together.
  for (let length = Math.min(place + 1, 200); length > 0; length--) {
    const lead = `\n${head}`.slice(-length);
    const found = [isAtLineEnd ? lines.indexOf(`${lead}\n`) : -1, lines.indexOf(lead)];
    const start = found.find((at) => at >= 0);
    if (start !== undefined) return Math.min(text.length, start + length - 1);
  }
  return text.length;
}

/** `tale` has an `id` and an `identity`. Only the identity is its own for good. */
export function draftOf({ id, identity }, scene) {
  const isIt = (draft) =>
    draft.scene === scene && draft.identity === identity && (identity || draft.tale === id);
  return drafts.find(isIt) ?? new Draft(id, identity, scene);
}

export function unsavedDrafts() {
  return drafts.filter((draft) => !draft.isSaved);
}

/** Send whatever any tab of this browser has left unsaved. */
export function deliverDrafts() {
  for (const edit of keptEdits()) {
    draftOf({ id: edit.tale, identity: edit.identity }, edit.scene).adopt(edit);
  }
  return Promise.all(unsavedDrafts().map((draft) => draft.save()));
}

/** See that this tab leaves nothing unsaved. */
export function guardDrafts() {
  addEventListener("beforeunload", (event) => {
    if (unsavedDrafts().some((draft) => !draft.keep())) event.preventDefault();
  });
  document.addEventListener("visibilitychange", deliverDrafts);
  deliverDrafts();
}
