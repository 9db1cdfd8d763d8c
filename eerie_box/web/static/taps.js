// Keeps slips of the hand from pressing anything: a double tap, a held key, or words that are typed
// while a button has the focus. No button needs a guard of its own.

import { isAwaitingMove } from "./commands.js";
import { typeAhead } from "./type-ahead.js";

const DOUBLE_TAP = 400;
/** Pixels between two taps that were aimed at one thing. */
const FINGER = 32;
/** These are meant to be tapped in a hurry. */
const REPEATS = ".push, .turner, [data-repeats]";
/** How long after a letter a space is still part of a sentence. */
const TYPING = 1500;
const LOOK_AGAIN = 30;

let lastTap = null;
let typedAt = -Infinity;
/** The focus was put where it is by a finger or a mouse, whose owner may not know that it is. */
let wasPointed = false;
/** Words for the entry of a scene that is still on its way. */
let typedAhead = "";

export function guardTaps() {
  addEventListener("pointerdown", () => (wasPointed = true), { capture: true });
  addEventListener("mousedown", holdStill, { capture: true });
  addEventListener("click", hearTap, { capture: true });
  addEventListener("keydown", hearKey, { capture: true });
}

const isInEntry = () => document.activeElement.matches(".entry textarea");

/** Leaving an entry pins the moves to a phone's screen, which would slide them from under the
 * finger. So the focus waits for the click. */
function holdStill(event) {
  if (isInEntry() && event.target.closest?.(".decision :is(button, a), .entry button")) event.preventDefault();
}

function hearTap(event) {
  const control = event.target.closest?.("button, a");
  const { clientX: x, clientY: y } = event;
  const tap = { control, x, y, at: performance.now(), isPointed: event.detail > 0 };
  if (lastTap && isSecondOf(lastTap, tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  lastTap = control ? tap : null;
  // On a phone, an entry keeps the focus when a button is tapped. Its writer has left it, though.
  if (control && isInEntry()) control.focus({ preventScroll: true });
}

/** Whatever is under the finger by now, the second tap was not meant for it. */
function isSecondOf(first, tap) {
  if (tap.at - first.at >= DOUBLE_TAP) return false;
  if (tap.control === first.control) return !tap.control.matches(REPEATS);
  return first.isPointed && tap.isPointed && Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER;
}

function hearKey(event) {
  const { key, target, repeat, ctrlKey, metaKey } = event;
  if (key === "Tab") [wasPointed, typedAt] = [false, -Infinity];
  if (event.defaultPrevented || ctrlKey || metaKey || target.matches("textarea")) return;
  if (repeat && key === "Enter") return event.preventDefault();
  if (target.matches("input:not([type=radio]), select")) return;
  if (typeAhead(key)) return event.preventDefault();
  if (target.matches("input")) return;
  const isMidSentence = performance.now() - typedAt < TYPING;
  if (key?.length === 1 && key !== " ") {
    typedAt = performance.now();
    passToEntry(event, key);
  } else if (isMidSentence && (key === " " || key === "Enter")) {
    event.preventDefault();
    if (typedAhead) typedAhead += key === " " ? key : "\n";
  } else if (wasPointed && target.matches("button")) {
    if (key === "Enter") passToEntry(event, "\n");
    if (key === " ") event.preventDefault();
  }
}

function passToEntry(event, key) {
  if (document.querySelector(".asking")) return event.preventDefault();
  if (!typedAhead && !isAwaitingMove()) return void takeUpEntry();
  event.preventDefault();
  if (!typedAhead) writeWhenShown(performance.now() + TYPING);
  typedAhead += key;
}

function writeWhenShown(deadline) {
  setTimeout(() => {
    if (isAwaitingMove() && performance.now() < deadline) return writeWhenShown(deadline);
    const field = takeUpEntry();
    field?.setRangeText(typedAhead, field.value.length, field.value.length, "end");
    field?.dispatchEvent(new Event("input", { bubbles: true }));
    typedAhead = "";
  }, LOOK_AGAIN);
}

/** Focuses the end of the entry of the scene on the table, if one is on show. */
function takeUpEntry() {
  const field = document.querySelector(".running-head + .scene textarea");
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
  return field;
}
