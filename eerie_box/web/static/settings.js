// The box's own settings: a list of sections, each of which is a script of its own.

import { about } from "./about.js";
import { backups } from "./backups.js";
import { h } from "./dom.js";
import { pin } from "./pin.js";
import { printing } from "./printing.js";
import { speech } from "./speech.js";
import { topics } from "./topics.js";
import { wifi } from "./wifi.js";

/** Each section's heading, what it is for, and what draws it. */
const SECTIONS = [
  ["Backups", "Keep a copy of your tales, or restore one", backups],
  ["Topics", "What you would rather not meet", topics],
  ["Voice", "Who speaks, and how fast", speech],
  ["Wi-Fi", "Join another network", wifi],
  ["PIN", "Keep new phones out of your tales", pin],
  ["Things to print", "Cards, journal pages, labels and guides", printing],
  ["This box", "Its version, and how its parts are doing", about],
];

const addressOf = (heading) => heading.toLowerCase().replaceAll(" ", "-");

export function settings(address) {
  const section = SECTIONS.find(([heading]) => addressOf(heading) === address);
  if (!section) return contents();
  const [heading, , draw] = section;
  return h(
    "div.leaf.settings",
    { key: heading },
    h("header", h("a.link", { href: "#/settings" }, "← All settings"), h("h1", { tabindex: -1 }, heading)),
    h("section", draw()),
  );
}

function contents() {
  return h(
    "div.leaf.settings",
    { key: "settings" },
    h("header", h("h1", { tabindex: -1 }, "Settings")),
    h(
      "ul.sections",
      SECTIONS.map(([heading, use]) => listing(heading, use, `#/settings/${addressOf(heading)}`)),
      listing("The manual", "How to play, and what to do if it goes wrong", "/manual/"),
    ),
  );
}

function listing(heading, use, href) {
  return h("li", h("a", { href }, h("span.label", heading), h("span.detail", ` ${use}`)));
}
