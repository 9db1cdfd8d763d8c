// The open tale: one scene at a time, with its entry, the next moves and the margin.

import { backupOffer } from "./backups.js";
import { card } from "./cards.js";
import { h, paragraphs } from "./dom.js";
import { entry, isWriting, setAside } from "./entry.js";
import { asking, moveBeingAsked, nextMoves } from "./moves.js";
import { isForReading, panel } from "./panels.js";
import { effects, lightAndSound } from "./room.js";
import { results } from "./results.js";
import { sheet } from "./sheets.js";
import { change, state } from "./state.js";
import { refuser } from "./topics.js";

export function sceneOnShow() {
  const scenes = state.now?.tale?.view.scenes;
  return scenes?.find((scene) => scene.key === state.turnedTo) ?? scenes?.at(-1);
}

export function turnTo(scene) {
  const isLatest = scene === state.now.tale.view.scenes.at(-1);
  location.hash = "#/";
  change({ turnedTo: isLatest ? null : scene.key }, ".scene h2");
}

/** Which scene to show once the box has moved on to `tale`. A new one waits for a writer. */
export function sceneToKeep(tale) {
  const before = state.now?.tale;
  if (!tale || tale.identity !== before?.identity) return null;
  if (tale.view.scenes.at(-1).key === before.view.scenes.at(-1).key) return state.turnedTo;
  if (isWriting() || moveBeingAsked(sceneOnShow())?.scene) return sceneOnShow().key;
  // One move may bring both a last scene and the ending. The scene comes first.
  const { ended, scenes } = tale.view;
  const { key, prose, question } = scenes.at(-2) ?? {};
  const isRead = before.view.scenes.some(
    (scene) => scene.key === key && (scene.prose || !prose) && (scene.question || !question),
  );
  return ended && !isRead ? key : null;
}

export function openTale() {
  const { tale, stamp } = state.now;
  const { view } = tale;
  const scene = sceneOnShow();
  const place = view.scenes.indexOf(scene);
  const isLatest = place === view.scenes.length - 1;
  const atHand = view.panels.filter((p) => p.at_hand);
  // Whatever can be picked bears on the latest scene, and would change it unseen.
  const inMargin = view.panels.filter((p) => !p.at_hand && (isLatest || isForReading(p)));
  return [
    h(
      "div.leaf",
      { key: "tale" },
      h(
        "header.running-head",
        turner("Earlier scene", "←", view.scenes[place - 1]),
        h("h1", place ? view.title : tale.game, h("span.chapter", ` ${scene.chapter}`)),
        turner("Later scene", "→", view.scenes[place + 1]),
      ),
      h(
        "article.scene",
        { key: `${tale.identity} ${scene.key}`, class: place ? null : "opening" },
        results(tale, isLatest),
        telling(scene, "h2", place ? "" : view.subtitle, view.directions[scene.key], isLatest && refuser()),
        entry({
          tale,
          scene: scene.key,
          title: scene.title,
          stored: tale.is_legible ? (tale.writing[scene.key] ?? "") : null,
          stamp,
          photos: tale.photos[scene.key] ?? [],
          label: "Your journal entry",
          placeholder: place ? "Write what happens…" : "Write your first entry here, or on paper…",
        }),
      ),
      isLatest ? nextMoves(scene, atHand, view.ended && ending(tale)) : movedOn(view, place),
      view.ended && isLatest && backupOffer(),
    ),
    h(
      "div.margin",
      view.sheets.map(sheet),
      inMargin.map(panel),
      lightAndSound(),
      effects(),
      setAside(tale, tale.set_aside, stamp),
      h("p.onward", h("a", { href: `#/tales/${tale.id}` }, "The whole journal")),
    ),
  ];
}

/** A scene's own words, as the table and the journal both set them. */
export function telling(scene, heading, subtitle = "", direction = "", tool = null) {
  const { title, prose, introduces, question, cards, mechanics } = scene;
  return h(
    "div.telling",
    cards.length > 0 && h("div.hand", { class: cards.length > 1 ? "many" : null }, cards.map(card)),
    tool,
    h(heading, { tabindex: -1 }, title),
    direction && h("p.direction", direction),
    subtitle && h("p.subtitle", subtitle),
    paragraphs(prose, "p.prose"),
    introduces.map(({ name, about }) => about && h("p.introduced", h("span.kicker", name), ` ${about}`)),
    h(
      "p.mechanics",
      { class: prose ? null : "alone" },
      mechanics.map((line) => h("span", `${line} `)),
    ),
    question && h("p.question", question),
  );
}

function ending({ id }) {
  const chapbook = h("span.detail", " It makes a chapbook to print");
  return [
    h("a.move.first", { href: `#/tales/${id}` }, "Read and keep the journal", chapbook),
    h("a.move", { href: "#/begin" }, "Begin another tale"),
  ];
}

function turner(label, arrow, scene) {
  const onclick = () => scene && change({ turnedTo: scene.key });
  return h(
    "button.turner",
    { key: label, "aria-label": label, "aria-disabled": !scene, onclick },
    arrow,
  );
}

function movedOn({ scenes, ended }, place) {
  const isNearTheEnd = ended && place >= scenes.length - 3;
  const to = isNearTheEnd ? scenes[place + 1] : scenes.at(-1);
  const label = !isNearTheEnd ? "latest scene" : to === scenes.at(-1) ? "ending" : "next scene";
  const onclick = () => turnTo(to);
  const onward = h("button.move.first", { key: "first", onclick }, `Turn to the ${label}`);
  const open = moveBeingAsked(scenes[place]);
  return h(
    "section.next",
    { "aria-label": "What next" },
    h(
      "div.decision",
      h("p.asks", "The tale has gone on from here."),
      open?.scene ? asking(open) : h("div.moves", onward),
    ),
  );
}
