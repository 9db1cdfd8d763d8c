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
  /** The edit whose text this is, unless it is the box's. */
  #source = null;
  /** The latest revision of the last edit that was made in this tab. */
  #own = null;
  /** Where the last keystroke left off, and how many characters were typed in a row up to it. */
  #pen = null;
  #run = 0;
  /** Where the pen was before the text was last taken from the box. */
  #penWas = null;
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
    return !FINISHED.test(this.#ownWords.slice(-80));
  }

  get isInUse() {
    return this.isMidSentence || performance.now() - this.typedAt < SITTING;
  }

  get #ownWords() {
    return this.#pen === null ? "" : this.text.slice(Math.max(0, this.#pen - this.#run), this.#pen);
  }

  /** Take up what the box holds, unless that is old news or there are words here to lose. */
  follow(stored, stamp) {
    if (order(stamp) <= this.#seen || !this.isSaved) return;
    this.#seen = order(stamp);
    if (stored === this.text) return;
    if (this.#pen !== null && this.isInUse) this.#askWherePenIs();
    else this.#take(stored, null);
  }

  /** The entry now reads `typed`, and the keystroke that made it so left the caret at `caret`. */
  type(typed, caret = typed.length) {
    const text = typed.replace(/\p{Surrogate}/gu, "\ufffd");
    const growth = text.length - this.text.length;
    const isAtPen = caret - growth === this.#pen;
    const isSameEdit = isAtPen && this.#source === this.#own && this.#isStillOpen;
    const last = isSameEdit ? this.#own : this.#newEdit(isAtPen && this.#ownWords.trim() !== "");
    this.#source = this.#own = { ...last, revision: last.revision + 1, text, caret };
    this.#queue(this.#own);
    this.#run = Math.max(0, (isAtPen ? this.#run : 0) + growth);
    this.#pen = caret;
    this.text = text;
    this.typedAt = performance.now();
    this.#unsavedSince ??= this.typedAt;
    this.#saveIn(Math.min(PAUSE, this.#unsavedSince + LONGEST_UNSAVED - this.typedAt));
    change();
  }

  /** The box remembers only so many edits, so one that has long been saved is not taken up again. */
  get #isStillOpen() {
    return !this.isSaved || performance.now() - this.typedAt < SITTING;
  }

  /** Where a caret belongs now, that stood at `place` when the entry read `before`. */
  caretFrom(before, place) {
    if (before === this.text) return place;
    if (place === this.#penWas && this.#pen !== null) return this.#pen;
    // Anyone else keeps their distance from the start if that is as it was, or else from the end.
    const isUnmoved = place < before.length && this.text.startsWith(before.slice(0, place));
    return isUnmoved ? place : Math.max(0, place + this.text.length - before.length);
  }

  /** Help to deliver another tab's edit. That tab may still be making it, so it is never revised. */
  adopt(edit) {
    const isAsNew = (known) => known?.id === edit.id && known.revision >= edit.revision;
    if ([...this.#unsaved, this.#own].some(isAsNew)) return;
    this.#queue(edit);
    if (!this.#own) [this.text, this.#source] = [edit.text, edit];
  }

  discard() {
    this.#unsaved.forEach(strikeOut);
    this.#take(this.#unsaved[0]?.base ?? this.text, null);
    [this.#unsaved, this.#seen, this.problem] = [[], -1, ""];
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

  #take(text, pen) {
    [this.text, this.#source, this.#penWas, this.#pen] = [text, null, this.#pen, pen];
  }

  #newEdit(goesOn) {
    const { tale, identity, scene, text: base } = this;
    const depth = 1 + Math.max(-1, ...this.#unsaved.map((edit) => edit.depth));
    const after = this.#source?.id;
    return { id: newId(), revision: 0, tale, identity, scene, base, after, goesOn, depth };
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
    const { tale, identity, scene, base, text, revision, after, goesOn } = edit;
    // The box counts code points.
    const caret = [...text.slice(0, edit.caret)].length;
    const named = identity && { identity, edit: id, revision, after, caret, goes_on: goesOn };
    const kept = await ask(`tales/${tale}/writing`, "PUT", { scene, base, text, ...named });
    strikeOut(edit);
    this.#unsaved = this.#unsaved.filter((unsaved) => unsaved !== edit);
    this.#seen = Math.max(this.#seen, order(kept.stamp));
    if (!this.isSaved || kept.text === this.text) return;
    if (this.#pen === null || kept.caret === null) this.#take(kept.text, null);
    else if (id !== this.#own.id) this.#askWherePenIs();
    else this.#take(kept.text, [...kept.text].slice(0, kept.caret).join("").length);
  }

  /** Only the box knows where this writer's words now end. It says so in answer to their edit. */
  #askWherePenIs() {
    this.#unsaved.push({ ...this.#own, revision: 0 });
    this.#saveIn(0);
  }

  /** An edit that began from refused text, perhaps to shorten it, can only be saved in its place. */
  #foldRefused() {
    const [refused, ...others] = this.#unsaved;
    const heir = others.find(({ base }) => base === refused.text);
    if (!heir) return false;
    const { text, caret } = heir;
    const folded = { ...refused, revision: refused.revision + 1, text, caret };
    this.#queue(folded);
    strikeOut(heir);
    this.#unsaved = this.#unsaved.filter((edit) => edit !== heir);
    if (this.#own === heir) this.#source = this.#own = folded;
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
