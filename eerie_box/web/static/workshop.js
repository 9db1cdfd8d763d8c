// Looking after the box: its cards, its scenarios and its phones.

import { ask, refreshResources, request, resource } from "./api.js";
import { card } from "./cards.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { longDate } from "./shelf.js";
import { change, complain, state } from "./state.js";

let uploaded = "";

export function workshop() {
  return h(
    "div.leaf.workshop",
    { key: "workshop" },
    h("header.title-page", h("h1", { tabindex: -1 }, "The workshop")),
    h("section", h("h2.kicker.ruled", "Your own scenarios"), scenarios()),
    h("section", h("h2.kicker.ruled", "Tagged cards"), decks()),
    h("section", h("h2.kicker.ruled", "Paired phones"), phones()),
  );
}

function scenarios() {
  return [
    h(
      "p",
      "A scenario is a TOML file of up to 64 KiB. Start from ",
      h("a", { href: "/api/scenarios/example", download: "" }, "the example"),
      ", whose comments explain every part.",
    ),
    h("label.move", "Upload a scenario…", h("input.unseen", { type: "file", onchange: upload })),
    h("p.quiet", { role: "status" }, uploaded),
  ];
}

async function upload({ target }) {
  const [file] = target.files;
  if (!file) return;
  const post = (more) =>
    request(`scenarios?name=${encodeURIComponent(file.name)}${more}`, {
      method: "POST",
      body: file,
    });
  try {
    const response = await post("").catch((error) => {
      if (error.status === 409 && confirm(`${error.message} Replace it?`)) return post("&replace");
      throw error;
    });
    uploaded = `${(await response.json()).title} is ready to play.`;
  } catch (error) {
    uploaded = error.message;
  }
  target.value = "";
  change();
}

function decks() {
  const enrol = async (name) => {
    if (await send(`enrol ${name}`)) location.hash = "#/";
  };
  const forget = (code, name) =>
    confirm(`Forget the tags of the ${name}?`) && send(`unbind ${code}`);
  const tagged = ([code, name]) =>
    h(
      "button.hand",
      { key: code, "aria-label": `Forget the ${name}`, onclick: () => void forget(code, name) },
      card(code),
    );
  return [
    h(
      "p",
      state.hello.scanner
        ? "Put a tag on each card, and the box will ask for them one by one."
        : "This box has no card reader. With one, it learns your own tagged cards here.",
    ),
    resource("decks")?.map(({ name, title, enrolled }) => {
      const known = Object.entries(enrolled);
      return h(
        "div.row",
        { key: name },
        h(
          "p",
          h("span.label", title[0].toUpperCase() + title.slice(1)),
          h("span.detail", ` ${known.length || "None"} enrolled`),
        ),
        h("button.move", { "aria-label": `Enrol ${title}`, onclick: () => enrol(name) }, "Enrol"),
        known.length > 0 && h("div.tagged", known.map(tagged)),
      );
    }),
  ];
}

function phones() {
  const { phones, own } = resource("phones") ?? {};
  const revoke = (id) =>
    ask(`phones/${id}`, "DELETE").then(refreshResources, (error) => complain(error.message));
  if (phones?.length === 0)
    return h("p", "None. A phone on the network pairs by a code that the box shows.");
  return phones?.map(({ id, name, paired }) =>
    h(
      "div.row",
      { key: id },
      h(
        "p",
        h("span.label", name, id === own && " (this one)"),
        h("span.detail", ` Paired ${longDate(paired)}`),
      ),
      h("button.move", { "aria-label": `Revoke ${name}`, onclick: () => revoke(id) }, "Revoke"),
    ),
  );
}
