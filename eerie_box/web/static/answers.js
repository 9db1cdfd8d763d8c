// What has been picked and typed in each form, what is wrong with it, and the command that it makes.

import { quoted } from "./commands.js";
import { change } from "./state.js";

/** The browser keeps a form's answers under this and its name, until they are sent. */
const PREFIX = "form:";
/** Each form, by its name. */
const forms = new Map();

addEventListener("storage", ({ key }) => {
  // Another tab has typed in the form, or has sent it.
  if (key?.startsWith(PREFIX) && forms.delete(key.slice(PREFIX.length))) change();
});

export function formCalled(name) {
  if (!forms.has(name)) forms.set(name, new Form(PREFIX + name));
  return forms.get(name);
}

class Form {
  /** By the question's place in the form. */
  #answers = new Map();
  #key;

  constructor(key) {
    this.#key = key;
    try {
      for (const kept of JSON.parse(localStorage.getItem(key)) ?? []) this.#at(kept.id).restore(kept);
    } catch {
      // storage is forbidden, or what it holds is damaged
    }
  }

  /** The questions that the answers so far lead to, in the order that they are asked. */
  answersTo(questions, path = this.#key, after = "") {
    return questions.flatMap((question, place) => {
      const answer = this.#at(`${path}/${place} ${question.prompt}`);
      answer.ask(question, after);
      const { id, choice } = answer;
      return [answer, ...this.answersTo(choice?.then ?? [], id, `${after}/${choice?.value}`)];
    });
  }

  /** A form that is given up keeps its words, and nothing else. */
  abandon() {
    const written = [...this.#answers.values()].filter(({ ownText }) => ownText);
    this.#answers.clear();
    for (const { id, ownText } of written) this.#at(id).restore({ ownText, isTyped: true });
    this.#keep();
  }

  forget() {
    this.#answers.clear();
    this.#keep();
  }

  #at(id) {
    if (!this.#answers.has(id)) this.#answers.set(id, new Answer(id, () => this.#keep()));
    return this.#answers.get(id);
  }

  #keep() {
    const kept = [...this.#answers.values()].map((answer) => answer.toKeep).filter(Boolean);
    try {
      if (kept.length) localStorage.setItem(this.#key, JSON.stringify(kept));
      else localStorage.removeItem(this.#key);
    } catch {
      // storage is full or forbidden, so the answers last as long as the tab
    }
  }
}

export function commandLine(command, answers) {
  const words = answers.map(({ question, value }) => spelt(question.key, value));
  return [command, ...words].filter(Boolean).join(" ");
}

export function spelt(key, value) {
  return value ? (key ? `${key}=` : "") + quoted(value) : "";
}

class Answer {
  /** What has been typed, or null while the blank is as the question gave it. */
  ownText = null;
  /** Where there are choices too, whichever was touched last is the answer. */
  isTyped = true;
  /** What is on show beside the field, until the field is next touched. */
  problem = "";
  /** What narrows a long list of choices. */
  sought = "";
  #picked = null;
  #isDefault = true;
  #after = null;
  #onChange;

  constructor(id, onChange) {
    this.id = id;
    this.#onChange = onChange;
  }

  get text() {
    return this.ownText ?? this.question.text;
  }

  /** What `restore` takes, or null if the player has put nothing here. */
  get toKeep() {
    const { id, ownText, isTyped } = this;
    const picked = this.#isDefault ? null : { value: this.#picked.value, label: this.#picked.label };
    return ownText || picked ? { id, ownText, isTyped, picked } : null;
  }

  restore({ ownText, isTyped, picked = null }) {
    Object.assign(this, { ownText, isTyped });
    [this.#picked, this.#isDefault] = [picked, !picked];
  }

  /** `after` names the choices that led here. Only a change in those may move the pick. */
  ask(question, after) {
    this.question = question;
    if (after === this.#after) return;
    this.#after = after;
    this.problem = "";
    if (this.#isDefault || !this.choice) {
      this.#picked = question.choices[question.default] ?? null;
      this.#isDefault = true;
    }
  }

  get choice() {
    return this.question.choices.find(({ value }) => value === this.#picked?.value);
  }

  get typed() {
    return this.isTyped ? this.text.trim() : "";
  }

  get value() {
    return this.typed || this.choice?.value;
  }

  /** Said if the pick has been taken away, from another page or from the box's buttons. */
  get loss() {
    const isLost = this.#picked && !this.choice && !this.typed;
    return isLost ? `${this.#picked.label} is no longer a choice. Pick again.` : "";
  }

  pick(choice) {
    this.#picked = choice;
    this.#isDefault = false;
    Object.assign(this, { isTyped: false, problem: "" });
    this.#onChange();
  }

  type(ownText) {
    Object.assign(this, { ownText, isTyped: true, problem: "" });
    this.#onChange();
  }

  /** Says whether the answer is fit to send, and notes the problem if it is not. */
  check() {
    this.problem = this.typed ? flawIn(this.typed, this.question) : "";
    if (this.question.required && !this.value) this.problem = "This cannot be left blank.";
    return !this.problem && !this.loss;
  }
}

function flawIn(text, { key, longest, numbers }) {
  const { length } = [...text];
  if (longest && length > longest) {
    const [has, most] = [length, longest].map((count) => count.toLocaleString("en-GB"));
    return `That is ${has} characters, and there is room for ${most}.`;
  }
  if (numbers && !(/^[+-]?\d+$/.test(text) && numbers[0] <= +text && +text <= numbers[1]))
    return `Give a number from ${numbers[0]} to ${numbers[1]}, in figures.`;
  // With no key before it, the box would read A=B as a key and its value.
  return !key && text.includes("=") ? "This cannot have “=” in it." : "";
}
