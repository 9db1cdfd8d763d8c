// A whole tale to read, edit and download.

import { request, resource } from "./api.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { saveDrafts } from "./drafts.js";
import { entry, setAside } from "./entry.js";
import { telling } from "./scene.js";
import { sheet } from "./sheets.js";
import { change, complain, state } from "./state.js";

const FORMATS = { pdf: "PDF chapbook", html: "Web page", md: "Markdown", json: "JSON" };
let withMechanics = true;
let making = null;

export function journalOf(tale) {
  const { journal, stamp } = resource(`tales/${tale}`) ?? {};
  if (!journal)
    return h("div.leaf", { key: "journal" }, h("h1.unseen", { tabindex: -1 }, "The journal"));
  const open = state.now.tale?.id === tale ? state.now : null;
  const page = ({ scene, writing }, place) =>
    h(
      "article.scene",
      { key: scene.key },
      scene.chapter !== journal.pages[place - 1]?.scene.chapter &&
        h("h2.kicker.ruled", scene.chapter),
      telling(withMechanics ? scene : { ...scene, mechanics: [] }, "h3"),
      entry({
        tale,
        scene: scene.key,
        ...(open
          ? { stored: open.tale.writing[scene.key] ?? "", stamp: open.stamp }
          : { stored: writing, stamp }),
        label: `${scene.chapter}: ${scene.title}`,
        placeholder: "Nothing written here yet",
      }),
    );
  const resume = async () => {
    if (open || (await send(`resume ${tale}`))) location.hash = "#/";
  };
  return [
    h(
      "div.leaf.journal",
      { key: "journal" },
      h(
        "header.title-page",
        h("h1", { tabindex: -1 }, journal.title),
        h("p.subtitle", journal.subtitle),
        h("p.kicker", `${journal.game_title} · ${journal.progress}`),
      ),
      downloads(journal),
      h(
        "p.centred",
        h(
          "button.link",
          { onclick: resume },
          open ? "Back to the table" : "Put this tale on the table",
        ),
      ),
      journal.pages.map(page),
      setAside(tale, journal.set_aside, stamp),
      h("p.credit", journal.credit),
    ),
    h("div.margin", journal.sheets.map(sheet)),
  ];
}

function downloads(journal) {
  const toggle = (event) => {
    withMechanics = event.target.checked;
    change();
  };
  return h(
    "section.downloads",
    h("h2.kicker.ruled", "Keep a copy"),
    h(
      "div.moves",
      Object.entries(FORMATS).map(([format, label]) =>
        h(
          "button.move",
          { "aria-disabled": Boolean(making), onclick: () => download(journal, format) },
          label,
        ),
      ),
    ),
    h(
      "label.tick",
      h("input", { type: "checkbox", checked: withMechanics, onchange: toggle }),
      "With targets, rolls and prices",
    ),
    h("p.quiet", { role: "status" }, making && `Making the ${FORMATS[making]}…`),
  );
}

async function download({ tale, title }, format) {
  if (making) return;
  making = format;
  change();
  try {
    await saveDrafts();
    const response = await request(
      `tales/${tale}/journal.${format}${withMechanics ? "" : "?no-mechanics"}`,
    );
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: `${title}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    complain(error.message);
  }
  making = null;
  change();
}
