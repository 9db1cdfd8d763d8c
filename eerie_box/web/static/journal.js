// A whole tale to read, edit and download.

import { resource } from "./api.js";
import { send } from "./commands.js";
import { deleting } from "./deleting.js";
import { h } from "./dom.js";
import { chosen, downloads } from "./downloads.js";
import { entry, setAside } from "./entry.js";
import { telling } from "./scene.js";
import { turnToMatch } from "./search.js";
import { sheet } from "./sheets.js";
import { state } from "./state.js";
import { titling } from "./titles.js";

const FEW_CHAPTERS = 2;

export function journalOf(id) {
  const open = state.now.tale?.id === id ? state.now : null;
  const { journal, identity, stamp, why } =
    resource(`tales/${id}`, `${state.now.turn} ${state.now.photo_changes}`, (why) => ({ why })) ?? {};
  if (!journal) return missing(why);
  turnToMatch();
  const tale = { id, identity };
  const live = open?.tale.identity === identity && open.tale.is_legible ? open : null;
  const page = ({ scene, writing, photos }, place) =>
    h(
      "article.scene",
      { key: scene.key },
      opensChapter(journal.pages, place) &&
        h("h2.kicker.ruled", { id: `page-${place}` }, scene.chapter),
      telling(chosen.mechanics ? scene : { ...scene, mechanics: [] }, "h3"),
      entry({
        tale,
        scene: scene.key,
        title: scene.title,
        photos,
        ...(live
          ? { stored: live.tale.writing[scene.key] ?? "", stamp: live.stamp }
          : { stored: writing, stamp }),
        label: `${scene.chapter}: ${scene.title}`,
        placeholder: photos.length ? null : "Nothing written here yet",
      }),
    );
  const resume = async () => {
    if (open || (await send(`resume ${id}`))) location.hash = "#/";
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
      titling(tale, journal),
      chapterPicker(journal.pages),
      downloads(journal),
      h(
        "p.centred",
        h(
          "button.link",
          { onclick: resume },
          open ? "Back to the table" : "Put this tale on the table",
        ),
      ),
      deleting(tale, journal),
      journal.pages.map(page),
      live
        ? setAside(tale, live.tale.set_aside, live.stamp)
        : setAside(tale, journal.set_aside, stamp),
      journal.cast.length > 0 &&
        h("section.cast", h("h2.kicker.ruled", "Cast"), h("ul.items", journal.cast.map(person))),
      h("p.credit", journal.credit),
    ),
    h("div.margin", journal.sheets.map(sheet)),
  ];
}

function opensChapter(pages, place) {
  return pages[place].scene.chapter !== pages[place - 1]?.scene.chapter;
}

/** It stays at the top of the screen, so that any day is a tap from any other. */
function chapterPicker(pages) {
  const chapters = pages.flatMap(({ scene }, place) =>
    opensChapter(pages, place) ? h("option", { value: `#page-${place}` }, scene.chapter) : [],
  );
  const onchange = ({ target }) => {
    document.querySelector(target.value).scrollIntoView();
    // The reader will scroll on, and may want this day again. Arrow keys go on from it, though.
    if (matchMedia("(pointer: coarse)").matches) target.selectedIndex = 0;
  };
  const picker = h(
    "select",
    { "aria-label": "Turn to", onchange },
    h("option", { value: ".chapters", hidden: true }, "Turn to…"),
    h("option", { value: ".title-page" }, "The title page"),
    chapters,
  );
  return chapters.length > FEW_CHAPTERS && h("div.blank.chapters", picker);
}

function person({ name, about, met }) {
  const detail = [about, met && `(${met})`].filter(Boolean).join(" ");
  return h("li", h("div.item", h("span.label", name), detail && h("span.detail", ` ${detail}`)));
}

/** While the journal is on its way, or when the box has said `why` it cannot give it. */
function missing(why) {
  return h(
    "div.leaf",
    { key: "journal" },
    h("h1.unseen", { tabindex: -1 }, "The journal"),
    why && [h("p.centred", why), h("p.centred", h("a.move", { href: "#/tales" }, "To the shelf"))],
  );
}
