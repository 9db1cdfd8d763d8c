// The list of tales.

import { resource } from "./api.js";
import { h } from "./dom.js";
import { unsavedDrafts } from "./drafts.js";
import { state } from "./state.js";

export function shelf() {
  const tales = resource("tales");
  return h(
    "div.leaf",
    { key: "shelf" },
    h("header.title-page", h("h1", { tabindex: -1 }, "The shelf")),
    h("p.centred", h("a.move", { href: "#/begin" }, "Begin a new tale")),
    tales?.length === 0 && h("p.quiet.centred", "No tale has been told yet."),
    tales?.length > 0 && h("ul.contents", tales.map(listing)),
    unsavedDrafts()
      .filter((draft) => draft.problem)
      .map(stray),
  );
}

export function longDate(iso) {
  return iso && new Date(`${iso}T12:00`).toLocaleDateString("en-GB", { dateStyle: "long" });
}

function listing({ id, title, subtitle, progress, begun }) {
  const where = id === state.now.tale?.id ? " · on the table" : "";
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: `#/tales/${id}` },
      h("span.label", title),
      h("span.detail", ` ${subtitle} `),
      h("span.kicker", `Tale ${id} · ${progress} · ${longDate(begun)}${where}`),
    ),
  );
}

/** Words that the box has not taken, perhaps because their tale is no longer on it. */
function stray(draft) {
  const discard = () => confirm("Throw these words away for good?") && draft.discard();
  return h(
    "section.stray",
    h("h2.kicker.ruled", `Not yet saved, from tale ${draft.tale}`),
    h("p.problem", draft.problem),
    h("blockquote", draft.text),
    h("button.link", { onclick: () => void discard() }, "Throw them away"),
  );
}
