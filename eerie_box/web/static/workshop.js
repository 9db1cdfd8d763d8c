// Looking after the box: its cards, its scenarios and its phones.

import { refreshResources, resource } from "./api.js";
import { card } from "./cards.js";
import { act, send } from "./commands.js";
import { h } from "./dom.js";
import { row } from "./rows.js";
import { longDate } from "./shelf.js";
import { change, state } from "./state.js";

const LONG_LIST = 8;

/** How the last upload went. It is news only for as long as the Workshop stays open. */
let uploaded = {};
/** What the box said when it was asked for a pairing code. */
let code = "";
/** What imported scenarios are written in. Their files do not say. */
let language = "es";
addEventListener("hashchange", () => ([uploaded, code] = [{}, ""]));

/** A shell can change the scenarios and the phones, and the box is not told. */
const LOOK_AGAIN = 5000;
let timer = null;

function keepFresh() {
  timer ??= setTimeout(() => {
    timer = null;
    if (location.hash === "#/workshop" && !document.hidden) refreshResources();
  }, LOOK_AGAIN);
}

/** Draws the editor, whose scripts are fetched when it is first opened. */
let editor = null;

function openEditor() {
  const failed = h("p.notice", "The editor could not be fetched from the box. Reload the page.");
  editor = () => null;
  import("./editor.js")
    .then((module) => (editor = module.editor))
    .catch(() => (editor = () => failed))
    .then(() => change({}, "main [tabindex]"));
}

export function workshop(detail) {
  if (detail === "write") return (editor ?? openEditor)();
  keepFresh();
  return h(
    "div.leaf.workshop",
    { key: "workshop" },
    h("header.title-page", h("h1", { tabindex: -1 }, "The workshop")),
    h("section", h("h2.kicker.ruled", "Your own scenarios"), scenarios()),
    h("section", h("h2.kicker.ruled", "Tagged cards"), decks()),
    h("section", h("h2.kicker.ruled", "Paired phones"), phones(), newPhone()),
  );
}

function scenarios() {
  return [
    h("p", h("a.move", { href: "#/workshop/write" }, "Write or edit a scenario")),
    h(
      "p",
      "A scenario is a TOML file. Start from ",
      h("a", { href: "/api/scenarios/example", download: "" }, "the example"),
      ", whose comments explain every part. A JSON file from Cuentos de ánimas will do too.",
    ),
    h("label.move", "Upload a scenario…", h("input.unseen", { type: "file", onchange: upload })),
    h("div", { role: "status" }, uploaded.news?.map((news) => h("p.quiet", news))),
    h("div", { role: "alert" }, uploaded.problems?.map((problem) => h("p.notice", problem))),
    h(
      "details.fold",
      h("summary", "JSON not in Spanish"),
      h(
        "label.blank",
        h("span", "Its language, as a code such as en or pt-BR"),
        h("input", {
          type: "text",
          autocapitalize: "none",
          value: language,
          oninput: ({ target }) => (language = target.value),
        }),
      ),
    ),
    ownScenarios(),
  ];
}

/** A long list is folded, so that the cards and the phones stay within reach. */
function ownScenarios() {
  const rows = resource("scenarios")?.map(({ name, title }) =>
    row(name, title || name, name, {
      label: "Remove",
      of: `${title || name} (${name})`,
      act: () =>
        confirm(`Remove ${title || name} from the box? Tales begun in it are kept.`) &&
        remove(`scenarios/${encodeURIComponent(name)}`),
    }),
  );
  if (!(rows?.length > LONG_LIST)) return rows;
  return h("details.fold", { key: "own" }, h("summary", `Your ${rows.length} scenarios`), rows);
}

function remove(path) {
  uploaded = {};
  act(path, { method: "DELETE" }).then(refreshResources);
}

async function upload({ target }) {
  const [file] = target.files;
  if (!file) return;
  const path = `scenarios?${new URLSearchParams({ name: file.name, language })}`;
  let refusal;
  const post = (more) => act(path + more, { body: file }, (_, error) => (refusal = error));
  uploaded = { news: [`Reading ${file.name}…`] };
  change();
  let kept = await post("");
  const question =
    refusal?.status === 409
      ? `${refusal.message} Replace it?`
      : kept?.changed?.length && `The file differs from your ${titles(kept.changed)}. Replace?`;
  if (question && confirm(question)) kept = await post("&replace");
  uploaded = kept ? outcome(kept) : { problems: [`The file was not added. ${refusal.message}`] };
  target.value = "";
  refreshResources();
}

/** A TOML file gives one `title`. An import gives the rest. */
function outcome({ title, ready = { title }, changed = [], problems, left_out = [] }) {
  const [first, ...others] = Object.values(ready);
  const playable = others.length ? `${others.length + 1} scenarios are` : `${first} is`;
  const news = [
    first && `${playable} ready to play.`,
    changed.length && `Your own ${titles(changed)} stayed as before.`,
    ...left_out,
  ];
  return { news: news.filter(Boolean), problems };
}

function titles(all) {
  const named = all.slice(0, 5).map((title) => `“${title}”`);
  if (all.length > named.length) named.push(`${all.length - named.length} more`);
  return new Intl.ListFormat("en-GB").format(named);
}

function decks() {
  const { mode, progress, asks } = state.now.screen;
  const isEnrolling = mode === "enrolling";
  const enrol = async (name) => {
    if (await send(`enrol ${name}`)) location.hash = "#/";
  };
  const forget = (code, name) =>
    confirm(`Forget the tags of the ${name}?`) && send(`unbind ${code}`);
  const tagged = ([code, name]) =>
    h(
      "button.hand",
      { key: code, onclick: () => void forget(code, name) },
      card(code),
      h("span.unseen", `Forget the ${name}`),
    );
  return [
    h(
      "p",
      state.hello.scanner
        ? "Put a tag on each card, and the box will ask for them one by one."
        : "This box has no card reader. A USB one that types its ID works while this page is open.",
    ),
    isEnrolling &&
      row("enrolling", progress || "Enrolling", asks, {
        label: "Go on",
        of: "enrolling",
        act: () => (location.hash = "#/"),
      }),
    resource("decks")?.map(({ name, title, enrolled, tags }) => {
      const known = Object.entries(enrolled);
      return row(
        name,
        title[0].toUpperCase() + title.slice(1),
        `${tags || "None"} enrolled`,
        !isEnrolling && { label: "Enrol", of: title, act: () => enrol(name) },
        known.length > 0 && h("div.tagged", known.map(tagged)),
      );
    }),
  ];
}

function newPhone() {
  const onclick = async () => {
    code = (await act("command", { body: { line: "pair" } }))?.says;
    change();
  };
  return [
    h("button.move", { onclick }, "Pair a phone"),
    h("p.quiet", { role: "status" }, code && `${code} It pairs one phone, within two minutes.`),
  ];
}

function phones() {
  // Pairing is no turn of the tale, so the list follows every snapshot.
  const { phones, own } = resource("phones", state.now.stamp.join()) ?? {};
  if (phones?.length === 0)
    return h("p", "None. A phone on the network pairs by a code that the box shows.");
  return phones?.map(({ id, name, paired }) =>
    row(id, id === own ? `${name} (this one)` : name, `Paired ${longDate(paired)}`, {
      label: "Revoke",
      of: name,
      act: () => remove(`phones/${id}`),
    }),
  );
}
