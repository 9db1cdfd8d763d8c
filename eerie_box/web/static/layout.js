// The whole page: the book for the address in hand, with the box beside it.

import { called } from "./about.js";
import { isResourceMissing } from "./api.js";
import { buttons } from "./buttons.js";
import { counter } from "./counters.js";
import { h } from "./dom.js";
import { unsavedDrafts } from "./drafts.js";
import { heldEntry } from "./entry.js";
import { frontPage, setUp } from "./front.js";
import { journalOf } from "./journal.js";
import { nextMoves } from "./moves.js";
import { pairing } from "./pairing.js";
import { strayPhotos } from "./photos-in-hand.js";
import { followTags } from "./reader.js";
import { openTale } from "./scene.js";
import { settings } from "./settings.js";
import { shelf } from "./shelf.js";
import { soundOffer, soundSwitch } from "./sound.js";
import { spread } from "./spread.js";
import { change, state } from "./state.js";
import { workshop } from "./workshop.js";

const ERRANDS = {
  menu: "On the buttons",
  enrolling: "Enrolling cards",
  checking: "Checking the wiring",
};

export function layout() {
  const [, part = "", detail] = location.hash.split("/");
  if (state.line === "unpaired") return [h("main.alone", pairing(), complaint())];
  const isLost = state.line === "lost";
  if (!state.now) return [h("main.alone", isLost ? noAnswer() : h("h1.unseen", "Eerie Box"))];
  followTags();
  const leaves = book(part, detail);
  // A tale on the table can be written in with nothing more from the box.
  const isBlank = isLost && isResourceMissing() && (part || state.now.screen.mode === "lamp");
  return [
    h(
      "div.room",
      { class: part ? "away" : null, "data-turn": state.now.turn },
      menu(part),
      h("main", troubles(part), strayPhotos(), heldEntry(), isBlank ? noAnswer() : leaves, complaint()),
      box(),
    ),
  ];
}

function book(part, detail) {
  const { tale, screen } = state.now;
  if (part === "begin") return detail ? setUp(detail) : frontPage();
  if (part === "tales") return Number(detail) > 0 ? journalOf(Number(detail)) : shelf();
  if (part === "workshop") return workshop(detail);
  if (part === "settings") return settings(detail);
  if (screen.mode === "lamp") return frontPage();
  if (tale && ["tale", "menu"].includes(screen.mode)) return openTale();
  const heading = h(
    "header.title-page",
    h("h1", { tabindex: -1 }, ERRANDS[screen.mode]),
    screen.progress && h("p.subtitle", screen.progress),
  );
  return h("div.leaf.errand", heading, nextMoves());
}

function noAnswer() {
  return h(
    "div.leaf",
    { key: "no-answer" },
    h("header.title-page", h("h1", { tabindex: -1 }, "The box does not answer")),
    h("p.centred", "See that it is running, and on the same network as this device."),
    h("p.quiet.centred", "This page will come back when the box does."),
  );
}

function menu(part) {
  const link = (to, label) =>
    h("a", { href: `#/${to}`, "aria-current": to === part && "page" }, label);
  return h(
    "nav",
    link("", "Table"),
    link("tales", "Shelf"),
    link("workshop", "Workshop"),
    link("settings", "Settings"),
    soundSwitch(),
  );
}

function box() {
  const lit = state.now.flames.filter(Boolean).length;
  return h(
    "aside.box",
    { "aria-label": "The box" },
    h(
      "div.lights",
      h("canvas.candles", { role: "img", "aria-label": `Four candles, ${lit} of them lit` }),
      counter(0),
      counter(1),
      outOfReach(),
    ),
    buttons(),
    spread(),
  );
}

/** It lies over the lights, which have nothing true to show, and so never over the writing. */
function outOfReach() {
  const lost = "The box is out of reach. Write on: your words are kept here until it is back.";
  return h("div.out-of-reach", { role: "status" }, state.line === "lost" && h("p.notice", lost));
}

function troubles(part) {
  const { line, now } = state;
  const isStuck = unsavedDrafts().some((draft) => draft.problem);
  return h(
    "div.troubles",
    h("p.unseen", { role: "status" }, now.says),
    h(
      "div",
      { role: "status" },
      line === "open" && [
        isStuck && h("p.notice", h("a", { href: "#/tales" }, "Some of your words are not saved.")),
        now.faults.map(fault),
      ],
    ),
    !part && soundOffer(),
  );
}

function fault({ problem, fix, ...device }) {
  return h("p.notice", `The ${called(device)}: ${problem}. ${fix}.`);
}

function complaint() {
  return h(
    "div.complaint",
    { role: "alert" },
    state.complaint &&
      h(
        "p.notice",
        state.complaint,
        h("button", { "aria-label": "Dismiss", onclick: () => change({ complaint: "" }) }, "×"),
      ),
  );
}
