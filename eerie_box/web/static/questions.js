// Turns a tree of questions into a form.

import { commandLine, formCalled, spelt } from "./answers.js";
import { card, readCard, symbol } from "./cards.js";
import { h } from "./dom.js";
import { change } from "./state.js";

const SHORT_DETAIL = 28;
const LONGEST_LINE = 200;
const LONG_LIST = 24;
const STOPS = ".blank :is(input, textarea), :checked, summary, .submit button";
const FAULTS = ".questions :is([aria-invalid=true], .lost input)";
/** The box's last refusal of a form, if it is about no one field. */
let refusal = null;

/** `submit(line, refused)` says whether the box took the line, and gives `refused` its reason.
 * A form that `isFolded` shows only the answer to each question, until that one is opened. */
export function form({ name, command, questions, submit, label, beside, isFolded }) {
  const answers = formCalled(name).answersTo(questions);
  const open = answers.filter((answer) => !goesWithoutSaying(answer));
  const extras = open.filter(({ question }) => question.extra);
  const line = commandLine(command, answers);
  const onsubmit = async (event) => {
    event.preventDefault();
    const refused = (why) => {
      const blamed = open.find(({ typed }) => typed && quotes(why, typed));
      if (blamed) blamed.problem = why;
      else refusal = { name, line, why };
      showProblem(event.target, extras);
    };
    refusal = null;
    if (answers.filter((answer) => !answer.check()).length) return showProblem(event.target, extras);
    const isTaken = await submit(line, refused);
    // Words that were added while the box was answering have not been sent.
    if (isTaken && commandLine(command, answers) === line) formCalled(name).forget();
  };
  const isRefused = refusal?.name === name && refusal.line === line;
  return h(
    "form.questions",
    { key: name, "aria-label": label, onsubmit, onkeydown: open.length > 1 ? enterMovesOn : null },
    open.filter(({ question }) => !question.extra).map(isFolded ? folded : field),
    extras.length > 0 &&
      h(
        "details.fold.extras",
        { open: extras.some(({ ownText }) => ownText !== null) },
        h("summary", "More, if you wish"),
        extras.map(field),
      ),
    h("p.problem", { role: "alert" }, isRefused && refusal.why),
    h("div.submit", h("button.move.first", label), beside),
  );
}

export function abandon(name) {
  refusal = null;
  formCalled(name).abandon();
}

/** A refusal quotes a short answer whole, and the start of whatever was too long. */
function quotes(why, typed) {
  const excerpt = /“(.+)…”/.exec(why)?.[1];
  return why.includes(`“${typed}”`) || (excerpt && typed.replace(/\s+/g, " ").includes(excerpt));
}

function showProblem(form, extras) {
  if (extras.some(({ problem }) => problem)) form.querySelector(".extras").open = true;
  change({}, FAULTS);
}

/** Enter in a blank goes on to the next question, and does not send a form half read. */
function enterMovesOn(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".blank input")) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll(STOPS)];
  stops[stops.indexOf(event.target) + 1].focus();
}

/** A lone question with nothing to type needs no form: each choice is a button. */
export function isOneTap([first, ...others]) {
  return !others.length && !first.typed && first.choices.every((choice) => !choice.then.length);
}

export function oneTap({ command, questions: [question], submit, beside }) {
  const offer = (choice) => {
    const onclick = () => submit(`${command} ${spelt(question.key, choice.value)}`);
    return h("button.choice", { ...named(choice), onclick }, wording(choice, question));
  };
  return h(
    "div.questions",
    h("fieldset", h("legend", question.prompt), about(question), choices(question, offer)),
    h("div.submit", beside),
  );
}

/** A choice can be picked by typing either of its names. */
function named({ value, label }) {
  return { key: value, "data-value": value, "data-label": label };
}

function goesWithoutSaying({ question, loss }) {
  const [only, ...others] = question.choices;
  return only && !others.length && !question.typed && !only.detail && !only.warning && !loss;
}

function field(answer) {
  const { id, question, loss } = answer;
  if (!question.choices.length)
    return h("div.field", { key: id }, blank(answer, question.prompt), about(question));
  // Notes that hold for every choice are given once.
  const warnings = new Set(question.choices.map((choice) => choice.warning));
  const warning = warnings.size === 1 ? question.choices[0].warning : "";
  const isShown = (choice) =>
    choice === answer.choice || bare(choice.label).includes(bare(answer.sought));
  const option = (choice) =>
    h(
      "label.choice",
      named(choice),
      h("input.unseen", {
        type: "radio",
        name: id,
        checked: choice === answer.choice && !answer.typed,
        onchange: () => {
          answer.pick(choice);
          change();
        },
      }),
      wording(choice, question, warning),
    );
  return h(
    "fieldset.field",
    { key: id, class: loss && "lost" },
    h("legend", question.prompt),
    about(question),
    finder(answer),
    choices(question, (choice) => isShown(choice) && option(choice)),
    warning && h("p.warning", warning),
    question.typed && blank(answer, question.numbers ? "Or a number" : "Or in your own words"),
    loss && h("p.problem", { key: "loss", role: "alert" }, loss),
  );
}

/** A long list can be narrowed by any part of a name. */
function finder(answer) {
  const { choices, typed } = answer.question;
  if (typed || choices.every(isPlayingCard)) return null;
  if (choices.length <= LONG_LIST && !answer.sought) return null;
  const oninput = ({ target }) => {
    answer.sought = target.value;
    change();
  };
  const input = h("input", { type: "text", autocomplete: "off", value: answer.sought, oninput });
  return h("label.blank", h("span", `Find one of the ${choices.length}`), input);
}

/** Without its capitals and accents. */
function bare(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** What may be typed in, or must be picked again, is never folded away. */
function folded(answer) {
  const { id, question, choice } = answer;
  if (question.typed || !choice) return field(answer);
  const chosen = h("span", h("span.prompt", `${question.prompt} `), wording(choice, question));
  return h("details.fold.answered", { key: id }, h("summary", chosen), field(answer));
}

function about(question) {
  return question.about && h("p.quiet", question.about);
}

function blank(answer, label) {
  const { id, question, text, isTyped, problem } = answer;
  const problemId = encodeURIComponent(id);
  const isLong = question.longest > LONGEST_LINE;
  const type = ({ target }) => {
    answer.type(target.value);
    change();
  };
  // The browser gives a half-typed date as blank, and cannot point to one that is folded away.
  const oninvalid = (event) => {
    event.preventDefault();
    answer.problem = "Give the day, the month and the year, or clear all three.";
    event.target.closest("details")?.setAttribute("open", "");
    change({}, FAULTS);
  };
  return [
    h(
      "label.blank",
      { class: text && !isTyped && "unused" },
      h("span", label),
      h(isLong ? "textarea" : "input", {
        ...(isLong ? { rows: 3 } : { type: question.is_date ? "date" : "text" }),
        inputmode: question.numbers?.[0] >= 0 && "numeric",
        autocomplete: "off",
        placeholder: question.hint || null,
        "aria-invalid": Boolean(problem),
        "aria-describedby": problem ? problemId : null,
        value: text,
        oninput: type,
        oninvalid,
        onclick: isTyped ? null : type,
      }),
    ),
    problem && h("p.problem", { id: problemId, role: "alert" }, problem),
  ];
}

/** Playing cards lie in a row to each suit. */
function choices({ choices }, draw) {
  if (choices.every(isPlayingCard)) {
    const suitOf = (choice) => readCard(choice.card).suit;
    const row = (suit) => choices.filter((choice) => suitOf(choice) === suit).map(draw);
    const suits = [...new Set(choices.map(suitOf))];
    return h(
      "div.choices.cards",
      suits.map((suit) => h("div.suit", { key: suit }, row(suit))),
    );
  }
  const isBrief = ({ detail, warning }) => detail.length <= SHORT_DETAIL && !warning;
  return h("div.choices", { class: choices.every(isBrief) ? "brief" : "full" }, choices.map(draw));
}

function isPlayingCard(choice) {
  return choice.card && readCard(choice.card).rank;
}

function wording(choice, { choices }, givenOnce = "") {
  const { label, value, detail, warning } = choice;
  if (isPlayingCard(choice)) return [card(choice.card), h("span.unseen", label)];
  const hasNamesake = choices.some((other) => other !== choice && other.label === label);
  return [
    h("span.label", choice.card && symbol(choice.card), label, hasNamesake && ` (${value})`),
    detail && h("span.detail", ` ${detail}`),
    warning !== givenOnce && h("span.warning", ` ${warning}`),
  ];
}
