// The ruled lines under a scene. Whatever becomes of the scene, they stay under a writer's hands.

import { h } from "./dom.js";
import { draftOf } from "./drafts.js";
import { photoButtons, photographs } from "./photos.js";
import { change, state } from "./state.js";

const PROGRESS = { saved: "Saved", saving: "Saving…", stuck: "" };
/** The entry that last had the focus: its `field`, its `draft` and the `title` of its scene. */
let inHand = {};
/** The set-aside page of each draft that has had one. */
const asides = new WeakMap();

/** `stored` is what the box held at `stamp`, or null if that is not known. */
export function entry({ tale, scene, title, stored, stamp, photos, label, placeholder }) {
  const draft = draftOf(tale, scene);
  if (stored !== null) draft.follow(stored, stamp);
  const at = { tale: tale.id, identity: tale.identity, scene, title };
  return lines(draft, title, label, placeholder, photoButtons(at), photographs(at, photos));
}

function lines(draft, title, label, placeholder, buttons, photos) {
  const revised = state.now.revised[draft.identity]?.[draft.scene];
  if (revised !== undefined) draft.follow(revised, state.now.stamp);
  const take = (field) => (inHand = { field, draft, title });
  return h(
    "div.entry",
    { key: nameOf(draft) },
    // This is shown below the lines, but a Tab from them must reach the next move.
    h("footer", buttons, h("p.saved", draft.caret.typedAt > 0 && PROGRESS[draft.state])),
    // The hidden copy of the text makes the lines grow with it.
    h(
      "div.lines",
      { "data-text": draft.text },
      h("textarea", {
        "aria-label": label,
        "data-entry": nameOf(draft),
        dir: "auto",
        placeholder,
        rows: 1,
        value: draft.text,
        onfocus: ({ target }) => void take(target),
        oninput: ({ target }) => take(target).draft.type(target.value, target.selectionEnd),
        onclick: () => void (draft.caret.clickedAt = performance.now()),
        oncompositionstart: () => void (draft.isComposing = true),
        oncompositionend: () => stopComposing(draft),
        onblur: () => leave(draft),
      }),
    ),
    h("p.problem", { role: "status" }, draft.problem),
    photos,
  );
}

/** Some browsers give the composed word's `input` after this, so the redraw waits for that. */
function stopComposing(draft) {
  draft.isComposing = false;
  setTimeout(change);
}

function leave(draft) {
  if (draft.isComposing) stopComposing(draft);
  if (draft.state !== "saved") draft.save();
}

const nameOf = ({ identity, scene }) => `${identity} ${scene}`;

/** The draft that is being written in, if one has the focus. */
function focusedDraft() {
  return inHand.field === document.activeElement ? inHand.draft : null;
}

/** Whether a new scene should wait for the writer of the one on show. */
export function isWriting() {
  return document.activeElement.matches(".scene textarea") && !!focusedDraft()?.caret.isWriting;
}

export function setAside(tale, pages, stamp) {
  const draftFor = ({ scene }) => draftOf(tale, scene.key);
  const shown = pages.filter((page) => draftFor(page) !== state.held?.draft);
  shown.forEach((page, place) => asides.set(draftFor(page), { page, place }));
  // The box lists no entry that is empty, but one that has just been cleared is still wanted.
  const cleared = inHand.field?.closest(".set-aside") && asides.get(focusedDraft());
  if (cleared && !shown.includes(cleared.page)) {
    shown.splice(cleared.place, 0, { ...cleared.page, writing: null, photos: [] });
  }
  return (
    shown.length > 0 &&
    h(
      "section.set-aside",
      h("h2.kicker", "Set aside"),
      h("p.quiet", "These scenes were undone. What you wrote for them is kept."),
      shown.map(({ scene: { key, title }, writing, photos }) =>
        h(
          "div",
          { key },
          h("h3", title),
          entry({ tale, scene: key, title, stored: writing, stamp, photos, label: `Set aside: ${title}` }),
        ),
      ),
    )
  );
}

/** The entry that was being written when its scene or its tale left the page. */
export function heldEntry() {
  if (!state.held) return null;
  const { draft, title } = state.held;
  const { tale, stamp } = state.now;
  const isOnTable = tale?.identity === draft.identity;
  if (isOnTable && tale.is_legible) draft.follow(tale.writing[draft.scene] ?? "", stamp);
  const isUndone = isOnTable && !tale.view.scenes.some(({ key }) => key === draft.scene);
  const why = isUndone ? "This scene was undone" : "The box has moved on";
  return h(
    "section.held",
    h("h2.kicker.ruled", title),
    h("p.quiet", { role: "status" }, `${why} as you wrote. Your words stay in their own entry.`),
    lines(draft, title, `${isUndone ? "Set aside" : "Still writing"}: ${title}`),
    h("button.link", { onclick: () => change({ held: null }, "main [tabindex]") }, "Done"),
  );
}

/** Redraw, and leave a writer at the same place in the same entry. Says whether there was one. */
export function keepingPlace(redraw) {
  const draft = focusedDraft();
  const { field, title } = inHand;
  const { value, selectionStart, selectionEnd } = draft ? field : {};
  redraw();
  if (!draft) return false;
  if (!field.isConnected) draft.isComposing = false;
  const find = () =>
    [...document.querySelectorAll("[data-entry]")].find((f) => f.dataset.entry === nameOf(draft));
  if (!field.isConnected && !find() && state.now && isCutOff(draft)) {
    state.held = { draft, title };
    redraw();
  }
  const heir = field.isConnected ? field : find();
  if (!heir) return false;
  if (heir !== document.activeElement) heir.focus();
  if (heir !== field || heir.value !== value) {
    const moved = (place) => draft.caret.moved(value, heir.value, place);
    heir.setSelectionRange(moved(selectionStart), moved(selectionEnd));
  }
  return true;
}

/** A tale that only goes on to a new scene has waited for its writer already. */
function isCutOff({ identity, scene, caret }) {
  const { tale, screen } = state.now;
  if (tale?.identity !== identity) return true;
  const isOnShow = screen.mode === "tale" && tale.view.scenes.some(({ key }) => key === scene);
  return isOnShow ? caret.isMidSentence : caret.isInUse;
}
