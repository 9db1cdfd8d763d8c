// What has been picked and typed in each form, what is wrong with it, and the command that it makes.

import { quoted } from "./commands.js";

/** Each form's answers, by the question's place in it. */
const forms = new Map();

export function forgetAnswers(name) {
  forms.delete(name);
}

/** The questions that the answers so far lead to, in the order that they are asked. */
export function answersTo(name, questions) {
  if (!forms.has(name)) forms.set(name, new Map());
  return walk(forms.get(name), name, "", questions);
}

function walk(answers, path, after, questions) {
  return questions.flatMap((question, place) => {
    const id = `${path}/${place} ${question.prompt}`;
    if (!answers.has(id)) answers.set(id, new Answer(id));
    const answer = answers.get(id);
    answer.ask(question, after);
    const { choice } = answer;
    return [answer, ...walk(answers, id, `${after}/${choice?.value}`, choice?.then ?? [])];
  });
}

export function commandLine(command, answers) {
  const words = answers.map(({ question, value }) => spelt(question.key, value));
  return [command, ...words].filter(Boolean).join(" ");
}

export function spelt(key, value) {
  return value ? (key ? `${key}=` : "") + quoted(value) : "";
}

class Answer {
  text = "";
  /** Where there are choices too, whichever was touched last is the answer. */
  isTyped = false;
  /** What is on show beside the field, until the field is next touched. */
  problem = "";
  #picked = null;
  #isDefault = true;
  #after = null;

  constructor(id) {
    this.id = id;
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
  }

  type(text) {
    Object.assign(this, { text, isTyped: true, problem: "" });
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
