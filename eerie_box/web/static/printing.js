// Settings: the things to print.

import { download, resource } from "./api.js";
import { h } from "./dom.js";
import { change } from "./state.js";

export const PAPER = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
/** How each printable's latest making has gone, by its name. */
const outcomes = new Map();
let making = null;

const titled = (word) => word[0].toUpperCase() + word.slice(1);
const named = (words) => words.map((name) => ({ name, title: titled(name) }));

export function printing() {
  const offered = resource("print", "always");
  if (!offered) return null;
  const { printables, papers, scenarios } = offered;
  return [
    h("div.paper", select("paper", "Paper", named(papers), PAPER)),
    h("p.note", "Each is a PDF. Print it at actual size, with “fit to page” off."),
    printables.map(({ name, about, options }) => printable(name, about, options.map(option))),
    printable(
      "scenario",
      "A scenario’s numbered prompts, for a box with no voice.",
      select("name", "Scenario", scenarios),
    ),
  ];
}

function printable(name, about, fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    make(name, new URLSearchParams(new FormData(event.target)));
  };
  return h(
    "form.printable",
    { key: name, "aria-label": about, onsubmit },
    h("p.label", about),
    h("button.move", { "aria-label": `PDF: ${about}`, "aria-disabled": Boolean(making) }, "PDF"),
    fields,
    making === name && h("progress", { "aria-label": "Making the PDF" }),
    h("div", { role: "status" }, outcomes.get(name)),
  );
}

function option({ name, about, choices }) {
  if (choices.length) return select(name, about, named(choices));
  return h("label.tick", h("input", { type: "checkbox", name }), about);
}

function select(name, label, choices, first = null) {
  const choice = ({ name: value, title }) =>
    h("option", { key: value, value, selected: value === first }, title);
  return h("label.blank", h("span", label), h("select", { name }, choices.map(choice)));
}

async function make(name, query) {
  if (making) return;
  making = name;
  outcomes.delete(name);
  change();
  query.set("paper", document.querySelector(".paper select").value);
  const file = `eerie-${query.get("name") ?? name}.pdf`;
  try {
    await download(`print/${name}.pdf?${query}`, file);
    outcomes.set(name, h("p.quiet", `Look for ${file} in your downloads.`));
  } catch (error) {
    outcomes.set(name, h("p.problem", error.message));
  }
  making = null;
  change();
}
