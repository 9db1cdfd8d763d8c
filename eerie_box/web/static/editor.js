// Writing a scenario: what there is to work on, and the page of one draft.

import { formCalled } from "./answers.js";
import { ask, download, newId, refreshResources, resource } from "./api.js";
import { act } from "./commands.js";
import { h } from "./dom.js";
import { deliver, Draft, unsent } from "./editor-drafts.js";
import { Form } from "./editor-fields.js";
import { row } from "./rows.js";
import { change, complain } from "./state.js";

const HOME = "#/workshop/write";
const MOST_LISTED = 8;
const COMMENTS =
  "The file’s comments, and anything in it that fits no field, will stand together at its top. " +
  "They are under “More, if you wish”.";
/** What the address has opened: a `form`, or the `problem` that there was. */
let opened = {};
let isKeeping = false;
/** What came of the draft that was last kept. */
let news = "";

const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
await new Promise((resolve) => {
  Object.assign(style, { href: "/static/editor.css", onload: resolve, onerror: resolve });
  document.head.append(style);
});
deliver().then(refreshResources);
addEventListener("hashchange", () => {
  if (opened.address !== location.hash) opened = {};
  if (location.hash !== HOME) news = "";
  if (unsent.size) deliver().then(refreshResources);
});
const follow = () => document.hidden || opened.form?.draft.follow();
addEventListener("focus", follow);
document.addEventListener("visibilitychange", follow);

/** After HOME, the address has `blank`, `shipped/NAME`, `copy/NAME`, `edit/NAME` or `drafts/ID`. */
export function editor() {
  if (location.hash === HOME) return contents();
  if (opened.address !== location.hash) open((opened = { address: location.hash }));
  if (opened.form) return writing(opened.form);
  const problem = opened.problem && h("p.notice", { role: "alert" }, opened.problem);
  return leaf("opening", [HOME, "Your scenarios"], "A scenario", problem);
}

function leaf(key, [href, above], title, ...inside) {
  const heading = h("header", h("a.link", { href }, `← ${above}`), h("h1", { tabindex: -1 }, title));
  return h("div.leaf.settings.editor", { key }, heading, inside);
}

const go = (...path) => (location.hash = [HOME, ...path.map(encodeURIComponent)].join("/"));

function contents() {
  const { drafts = [], own = [], shipped = [] } = resource("editor/contents") ?? {};
  const waiting = [...unsent].filter(({ id }) => !drafts.some((draft) => draft.id === id));
  const all = [...drafts, ...waiting.map(({ id, content }) => ({ id, title: content.table.title }))];
  const draftRow = ({ id, title, name, words }) => {
    const of = title.trim() || "Untitled";
    const discard = async () => {
      if (!confirm(`Throw away this draft of ${of}? It cannot be got back.`)) return;
      for (const draft of unsent) if (draft.id === id) draft.forget();
      await act(`editor/drafts/${id}`, { method: "DELETE" });
      refreshResources();
    };
    const detail = words ? `${name ? `Changes to ${name}` : "New"}, ${words} words` : "Not yet on the box";
    const action = { label: "Go on", of: `with ${of}`, act: () => go("drafts", id) };
    return row(id, of, detail, action, link("Throw away", of, discard));
  };
  const ownRow = ({ name, title }) => {
    const [of, draft] = [title || name, drafts.find((draft) => draft.name === name)];
    const edit = () => (draft ? go("drafts", draft.id) : go("edit", name));
    const copy = link("Copy", of, () => go("copy", name));
    return row(name, of, title ? name : "It has faults", { label: "Edit", of, act: edit }, copy);
  };
  const shippedRow = ({ name, title, setting }) =>
    row(name, title, setting, { label: "Copy", of: title, act: () => go("shipped", name) });
  const list = (heading, rows) => rows.length > 0 && [h("h2.kicker.ruled", heading), rows];
  return leaf(
    "contents",
    ["#/workshop", "The workshop"],
    "Write a scenario",
    h("p", { role: "status" }, news),
    h("p.centred", h("a.move.first", { href: `${HOME}/blank` }, "Start from a blank")),
    list("Drafts", all.map(draftRow)),
    list("Your scenarios", own.map(ownRow)),
    list("Or start from a copy", shipped.map(shippedRow)),
  );
}

function link(label, of, act) {
  return h("button.link", { "aria-label": `${label} ${of}`, onclick: () => void act() }, label);
}

async function open(into) {
  const path = into.address.slice(HOME.length + 1);
  const id = /^drafts\/(.+)/.exec(path)?.[1];
  try {
    const held = [...unsent].find((draft) => draft.id === id);
    if (await held?.save()) await held.follow();
    const sections = await ask("editor/form");
    const draft = held ?? new Draft(id ?? newId()).take(await ask(`editor/${path}`));
    into.form = new Form(draft, sections);
    into.form.isChecked = path.startsWith("edit/") && draft.faults.length > 0;
  } catch (error) {
    into.problem = error.message;
  }
  change({}, "main h1");
}

/** So that a reload, or the way back, comes to the same thing. */
function readdress(path) {
  opened.address = `${HOME}/${path}`;
  if (location.hash !== opened.address) history.replaceState(null, "", opened.address);
}

function writing(form) {
  const { draft } = form;
  const { table, name, version } = draft.content;
  const isBegun = Object.keys(version).length > 0;
  if (isBegun) readdress(`drafts/${draft.id}`);
  const saved = unsent.has(draft) ? "Saving…" : "The draft is saved on the box.";
  const button = (look, label, act) => h(look, { onclick: () => void act(form) }, label);
  return leaf(
    "writing",
    [HOME, "Your scenarios"],
    table.title.trim() || "A new scenario",
    name && h("p.quiet", `Until you keep your changes, ${name} stays as it was.`),
    name &&
      table.comments.length > 0 &&
      h("p.note", COMMENTS),
    summary(form),
    form.draw(),
    h(
      "div.bar",
      h(
        "div",
        { role: "alert" },
        draft.problem && h("p.notice", draft.problem),
        draft.isParted &&
          h(
            "p.notice",
            "This was changed somewhere else too. Both are kept, as two drafts.",
            h("button", { "aria-label": "Dismiss", onclick: () => dismiss(draft) }, "×"),
          ),
      ),
      h(
        "div.moves",
        button("button.move.first", "Try it", () => keep(form, chooseInSetUp)),
        button("button.move", "Keep", keep),
        button("button.move", "Download", downloadIt),
      ),
      h("p.quiet", isBegun && !draft.problem && saved),
    ),
  );
}

function dismiss(draft) {
  draft.isParted = false;
  change();
}

function summary(form) {
  if (!form.isChecked) return null;
  const faults = form.faults();
  const { length } = faults;
  const heading = `${length || "No"} ${length === 1 ? "thing" : "things"} to mend before it can be played`;
  const item = ({ words, go }) => h("li", h("button.link", { onclick: go }, words));
  return h(
    "section.faults",
    { tabindex: -1, "aria-label": heading, class: length > 0 && "note grave" },
    h("h2", length ? heading : "It is ready to play."),
    h("ul", faults.slice(0, MOST_LISTED).map(item)),
    length > MOST_LISTED && h("p.quiet", `And ${length - MOST_LISTED} more, marked below.`),
  );
}

/** Says whether the box has the draft as it stands here. Any faults are brought into view. */
async function handIn(form) {
  const { draft } = form;
  draft.changed(); // even if it is as it was opened, or has been thrown away elsewhere
  if (!(await draft.save())) return false;
  if (draft.faults.length) {
    form.isChecked = true;
    change({}, ".faults");
  }
  return true;
}

/** Makes it playable if it is sound. `next(kept)` gives the address to go on to. */
async function keep(form, next = () => HOME) {
  if (isKeeping) return;
  isKeeping = true;
  const { draft } = form;
  const isSound = (await handIn(form)) && !draft.faults.length;
  const kept = isSound && (await act(`${draft.path}/keep`));
  const { name, table } = draft.content;
  const isBeside = name && name !== kept?.name;
  const address = kept && (isBeside ? HOME : await next(kept));
  isKeeping = false;
  if (!kept || opened.form !== form) return;
  news = isBeside
    ? `${name} had been changed somewhere else, so this is kept beside it, as ${kept.name}.`
    : `${table.title} is ready to play.`;
  readdress(`edit/${encodeURIComponent(kept.name)}`);
  location.hash = address;
}

async function chooseInSetUp({ game, name }) {
  const [answer] = formCalled(game).answersTo(await ask(`games/${game}`).catch(() => []));
  const choice = answer?.question.choices.find(({ value }) => value === name);
  if (!choice) return HOME;
  answer.pick(choice);
  return `#/begin/${game}/chosen`;
}

async function downloadIt(form) {
  const { path, content } = form.draft;
  const name = content.name || content.table.title.trim() || "My scenario";
  if (await handIn(form))
    await download(`${path}/toml`, `${name}.toml`).catch(({ message }) => complain(message));
}
