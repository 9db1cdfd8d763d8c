// Joins the stream to the state, and the state to the document.

import { forgetResources } from "./api.js";
import { noteMovesChanged } from "./commands.js";
import { takeFaces } from "./counters.js";
import { render } from "./dom.js";
import { deliverDrafts, guardDrafts } from "./drafts.js";
import { isWriting, keepingPlace } from "./entry.js";
import { takeFrames } from "./flames.js";
import { keepInView } from "./in-view.js";
import { layout } from "./layout.js";
import { listen } from "./live.js";
import { deliverPhotos, guardPhotos } from "./photos-in-hand.js";
import { listenForReader } from "./reader.js";
import { sceneToKeep } from "./scene.js";
import { followSound, greet, takeSound } from "./sound.js";
import { change, complain, drawWith, state } from "./state.js";
import { guardTaps } from "./taps.js";
import { stayAwake } from "./wake.js";

const page = document.getElementById("page");
/** The stream's last snapshot, which its next changes are made to. */
let latest;

function takeSnapshot(now) {
  latest = now;
  if (state.now && now.screen.moment !== state.now.screen.moment) noteMovesChanged();
  change({ turnedTo: sceneToKeep(now.tale), now, line: "open" });
  followSound();
  deliverPhotos();
}

/** A copy of `part` with `value` at the end of a path. */
function patched(part, [[key, ...path], value]) {
  if (key === undefined) return value;
  const copy = Array.isArray(part) ? [...part] : { ...part };
  copy[key] = patched(part[key], [path, value]);
  return copy;
}

function draw(focus) {
  const focused = document.activeElement;
  const hasWriter = keepingPlace(() => render(page, layout()));
  // Setting document.title replaces a node, and then Chromium's Ctrl+Z takes back only one letter.
  const title = [state.now?.tale?.view.title, "Eerie Box"].filter(Boolean).join(" · ");
  render(document.querySelector("title"), [title]);
  if (focus) page.querySelector(focus)?.focus();
  else if (!hasWriter && !focused.isConnected) refocus(focused);
  keepInView();
  stayAwake();
  if (hasWriter && !focused.isConnected) document.activeElement.scrollIntoView({ block: "center" });
}

/** Focus passes to the same kind of thing: a writer's next space must not play a move. */
function refocus(lost) {
  const alike = { TEXTAREA: ".running-head + .scene textarea", BUTTON: ".leaf .first" }[lost.tagName];
  const heir = (alike && page.querySelector(alike)) || page.querySelector("main [tabindex]");
  heir?.focus({ preventScroll: true });
}

addEventListener("hashchange", () => {
  forgetResources();
  scrollTo(0, 0);
  document.activeElement.blur();
  change({ complaint: "", held: null }, "main [tabindex]");
});

drawWith(draw);
listenForReader(isWriting);
guardTaps();
guardDrafts();
guardPhotos();
listen({
  hello: (hello) => {
    change({ hello });
    greet();
    deliverDrafts();
  },
  state: takeSnapshot,
  changes: (changes) => takeSnapshot(changes.reduce(patched, latest)),
  flames: takeFrames,
  counters: takeFaces,
  refusal: complain,
  sound: takeSound,
});
