// The front page, and setting up a tale.

import { resource } from "./api.js";
import { play, send } from "./commands.js";
import { h } from "./dom.js";
import { form } from "./questions.js";
import { state } from "./state.js";

const games = () => resource("games", "always")?.choices ?? [];

export function frontPage() {
  const { tale, screen } = state.now;
  const shelved = screen.moves.find((move) => move.command.startsWith("resume"));
  return h(
    "div.leaf",
    { key: "front" },
    h(
      "header.title-page",
      h("h1", { tabindex: -1 }, "Eerie Box"),
      h("p.subtitle", "Horror games, played by candlelight"),
    ),
    shelved &&
      h(
        "p.centred",
        h("button.move.first", { onclick: () => play(shelved.command) }, shelved.label),
      ),
    h("h2.kicker.ruled", "Begin a tale"),
    h(
      "ol.contents",
      games().map(({ label, value, detail }) =>
        h(
          "li",
          h(
            "a",
            { href: `#/begin/${value}` },
            h("span.label", label),
            h("span.detail", ` ${detail}`),
          ),
        ),
      ),
    ),
    tale && h("p.quiet.centred", `${tale.view.title} will wait on the shelf.`),
  );
}

export function setUp(name) {
  const game = games().find(({ value }) => value === name);
  const questions = game && resource(`games/${name}`, "always");
  const submit = async (line) => {
    const isBegun = await send(line, state.now.turn);
    if (isBegun) location.hash = "#/";
    return isBegun;
  };
  return h(
    "div.leaf",
    { key: "set-up" },
    h("header.title-page", h("h1", { tabindex: -1 }, game?.label), h("p.subtitle", game?.detail)),
    questions &&
      form({
        name,
        label: "Begin the tale",
        command: `begin ${name}`,
        questions,
        submit,
        beside: h("a.link", { href: "#/begin" }, "Another game"),
      }),
  );
}
