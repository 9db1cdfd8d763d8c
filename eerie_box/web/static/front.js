// The front page, and setting up a tale.

import { resource } from "./api.js";
import { play, send } from "./commands.js";
import { h } from "./dom.js";
import { aside } from "./moves.js";
import { abandon, form } from "./questions.js";
import { lightAndSound } from "./room.js";
import { state } from "./state.js";
import { topicsFold } from "./topics.js";

const IS_NARROW = matchMedia("(max-width: 899.9px)").matches;
const games = () => resource("games", "always")?.choices;

export function frontPage(problem = "") {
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
    !tale && aside(),
    h("h2.kicker.ruled", "Begin a tale"),
    problem && h("p.problem.centred", { role: "alert" }, problem),
    h(
      "ol.contents",
      games()?.map(({ label, value, detail }) =>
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
    lightAndSound(),
  );
}

export function setUp(name) {
  const game = games()?.find(({ value }) => value === name);
  if (games() && !game) return frontPage("The box has no such game. These are the ones it knows.");
  const questions = game && resource(`games/${name}`, state.now.avoided.join());
  const submit = async (line, refused) => {
    const isBegun = await send(line, state.now.turn, refused);
    if (isBegun) location.hash = "#/";
    return isBegun;
  };
  return h(
    "div.leaf",
    { key: "set-up" },
    h("header.title-page", h("h1", { tabindex: -1 }, game?.label), h("p.subtitle", game?.detail)),
    questions && topicsFold(questions),
    questions &&
      form({
        name,
        label: "Begin the tale",
        command: `begin ${name}`,
        questions,
        submit,
        isFolded: IS_NARROW || location.hash.endsWith("/chosen"),
        beside: h("a.link", { href: "#/begin", onclick: () => abandon(name) }, "Another game"),
      }),
  );
}

/** What the buttons on the page do while it shows a set-up form, or null if it shows none. */
export function setUpButtons() {
  const name = /^#\/begin\/([^/]+)/.exec(location.hash)?.[1];
  if (!name || !games()?.some(({ value }) => value === name)) return null;
  const click = (selector) => () => document.querySelector(`.submit ${selector}`)?.click();
  return [
    { gesture: "d10", label: "Begin the tale", act: click("button") },
    { gesture: "back", label: "Another game", act: click("a") },
  ];
}
