// Turns a tree of questions into a form, and its answers into a command.

import { card, readCard, symbol } from "./cards.js";
import { quoted } from "./commands.js";
import { h } from "./dom.js";
import { change } from "./state.js";

const SHORT_DETAIL = 28;
/** What has been picked and typed, by each question's place in its form. */
const picked = new Map();
const typed = new Map();

export function form({ name, command, questions, submit, label, beside }) {
  const asked = walk(name, questions);
  const open = asked.filter(({ question }) => !goesWithoutSaying(question));
  const extras = open.filter(({ question }) => question.extra);
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await submit([command, ...asked.map(answer)].filter(Boolean).join(" "))) forget(name);
  };
  return h(
    "form.questions",
    { key: name, "aria-label": label, onsubmit },
    open.filter(({ question }) => !question.extra).map(field),
    extras.length > 0 && h("details.fold", h("summary", "More, if you wish"), extras.map(field)),
    h("div.submit", h("button.move.first", label), beside),
  );
}

/** A lone question with nothing to type needs no form: each choice is a button. */
export function isOneTap([first, ...others]) {
  return !others.length && !first.typed && first.choices.every((choice) => !choice.then.length);
}

export function oneTap({ command, questions: [question], submit, beside }) {
  const offer = (choice) => {
    const line = `${command} ${spelt(question.key, choice.value)}`;
    return h("button.choice", { key: choice.value, onclick: () => submit(line) }, wording(choice));
  };
  return h(
    "div.questions",
    h(
      "fieldset",
      h("legend", question.prompt),
      h("div", { class: layout(question) }, question.choices.map(offer)),
    ),
    h("div.submit", beside),
  );
}

/** The questions that the answers so far lead to, in the order that they are asked. */
function walk(path, questions) {
  return questions.flatMap((question, place) => {
    const id = `${path}/${place} ${question.prompt}`;
    const { choices } = question;
    const text = typed.get(id) ?? "";
    const choice =
      choices.find(({ label }) => label === picked.get(id)) ?? choices[question.default];
    return [{ id, question, text, choice }, ...walk(id, choice?.then ?? [])];
  });
}

function goesWithoutSaying({ choices: [only, ...others], typed }) {
  return only && !others.length && !typed && !only.detail && !only.warning;
}

function answer({ question, text, choice }) {
  return spelt(question.key, text.trim() || choice?.value);
}

function spelt(key, value) {
  return value ? (key ? `${key}=` : "") + quoted(value) : "";
}

function forget(name) {
  for (const answers of [picked, typed]) {
    for (const id of answers.keys()) if (id.startsWith(`${name}/`)) answers.delete(id);
  }
}

function field({ id, question, text, choice: chosen }) {
  const blank = (label) =>
    h(
      "label.blank",
      { key: id },
      h("span", label),
      h("input", {
        type: "text",
        autocomplete: "off",
        placeholder: question.hint || null,
        value: text,
        oninput: (event) => {
          typed.set(id, event.target.value);
          change();
        },
      }),
    );
  if (!question.choices.length) return blank(question.prompt);
  const option = (choice) =>
    h(
      "label.choice",
      { key: choice.label },
      h("input.unseen", {
        type: "radio",
        name: id,
        checked: choice === chosen && !text.trim(),
        onchange: () => {
          picked.set(id, choice.label);
          typed.delete(id);
          change();
        },
      }),
      wording(choice, warning),
    );
  // Notes that hold for every choice are given once.
  const warnings = new Set(question.choices.map((choice) => choice.warning));
  const warning = warnings.size === 1 ? question.choices[0].warning : "";
  return h(
    "fieldset",
    { key: id },
    h("legend", question.prompt),
    h("div", { class: layout(question) }, question.choices.map(option)),
    warning && h("p.warning", warning),
    question.typed && blank("Or in your own words"),
  );
}

function layout({ choices }) {
  if (choices.every(({ value }) => readCard(value).rank)) return "choices cards";
  const isBrief = ({ detail, warning }) => detail.length <= SHORT_DETAIL && !warning;
  return choices.every(isBrief) ? "choices brief" : "choices full";
}

function wording({ label, value, detail, warning }, givenOnce = "") {
  if (readCard(value).rank) return [card(value), h("span.unseen", label)];
  return [
    h("span.label", value.length > 1 && symbol(value), label),
    detail && h("span.detail", ` ${detail}`),
    warning !== givenOnce && h("span.warning", ` ${warning}`),
  ];
}
