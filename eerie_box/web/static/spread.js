// The deck, and the cards laid so far, chapter by chapter. A card turns the book to its scene.

import { card, cardBack } from "./cards.js";
import { h } from "./dom.js";
import { choose } from "./moves.js";
import { sceneOnShow, turnTo } from "./scene.js";
import { state } from "./state.js";

export function spread() {
  const { tale, screen } = state.now;
  const dealer = screen.moves.find((move) => /^(draw|card)\b/.test(move.command));
  const laid = tale?.view.scenes.filter((scene) => scene.cards.length) ?? [];
  if (!dealer && !laid.length) return null;
  return h(
    "section.spread",
    { "aria-label": "The cards" },
    h(
      "div.chapter",
      { key: "deck" },
      h(
        "button.deck",
        {
          "aria-label": dealer ? `The deck: ${dealer.label}` : "The deck",
          "aria-disabled": !dealer,
          onclick: () => dealer && choose(dealer),
        },
        cardBack(),
      ),
      h("p.kicker", { "aria-hidden": true }, "Deck"),
    ),
    chapters(laid).map(({ name, scenes }) =>
      h(
        "div.chapter",
        { key: scenes[0].key },
        h("div.laid", scenes.map(place)),
        h("p.kicker", name.split(",")[0]),
      ),
    ),
  );
}

/** Neighbouring scenes of the same chapter. */
function chapters(scenes) {
  const groups = [];
  for (const scene of scenes) {
    if (groups.at(-1)?.name !== scene.chapter) groups.push({ name: scene.chapter, scenes: [] });
    groups.at(-1).scenes.push(scene);
  }
  return groups;
}

function place(scene) {
  return h(
    "button.hand",
    {
      key: scene.key,
      title: scene.title,
      "aria-current": scene === sceneOnShow(),
      onclick: () => turnTo(scene),
    },
    scene.cards.map(card),
    h("span.unseen", `${scene.chapter}: ${scene.title}`),
  );
}
