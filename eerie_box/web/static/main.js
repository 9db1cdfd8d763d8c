// Joins the stream to the state, and the state to the document.

import { forgetResources } from "./api.js";
import { noteMovesChanged } from "./commands.js";
import { takeFaces } from "./counters.js";
import { render } from "./dom.js";
import { guardDrafts } from "./drafts.js";
import { takeFrames } from "./flames.js";
import { layout } from "./layout.js";
import { listen } from "./live.js";
import { sceneOnShow, sceneToKeep } from "./scene.js";
import { greet, takeSound } from "./sound.js";
import { change, complain, drawWith, state } from "./state.js";

const page = document.getElementById("page");
let sceneShown;

function takeSnapshot(now) {
  if (state.now && now.screen.moment !== state.now.screen.moment) noteMovesChanged();
  const asking = now.screen.moves.some((move) => move.label === state.asking) ? state.asking : null;
  change({ turnedTo: sceneToKeep(now.tale), now, asking, line: "open" });
}

function draw(focus) {
  const focused = document.activeElement;
  render(page, layout());
  document.title = [state.now?.tale?.view.title, "Eerie Box"].filter(Boolean).join(" · ");
  if (focus) page.querySelector(focus)?.focus();
  else if (!focused.isConnected) refocus(focused);
  const scene = sceneOnShow()?.key;
  if (scene !== sceneShown && page.querySelector(".running-head")) scrollTo(0, 0);
  sceneShown = scene;
}

/** Focus passes to the same kind of thing: a writer's next space must not play a move. */
function refocus(lost) {
  const alike = { TEXTAREA: "main textarea", BUTTON: ".leaf .first" }[lost.tagName];
  const heir = (alike && page.querySelector(alike)) || page.querySelector("main [tabindex]");
  heir?.focus({ preventScroll: true });
}

addEventListener("hashchange", () => {
  forgetResources();
  scrollTo(0, 0);
  change({ complaint: "" }, "main [tabindex]");
});
// A key that is held down must not play move after move.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea"))
    event.preventDefault();
});

drawWith(draw);
guardDrafts();
listen({
  hello: (hello) => {
    change({ hello });
    greet();
  },
  state: takeSnapshot,
  flames: takeFrames,
  counters: takeFaces,
  refusal: complain,
  sound: takeSound,
});
