// Draws a draft's fields, from the box's description of them.

import { h } from "./dom.js";
import { change } from "./state.js";

const numbers = new WeakMap();
let count = 0;

/** It stays the same when an entry is moved. */
function idOf(holder, key = "") {
  if (!numbers.has(holder)) numbers.set(holder, ++count);
  return `f${numbers.get(holder)}-${key}`;
}

const hasWords = (value) => typeof value === "string" && value.trim() !== "";

export class Form {
  /** Until the player asks, nothing is said of what is merely still to be written. */
  isChecked = false;
  #unfolded = new Set();

  constructor(draft, sections) {
    Object.assign(this, { draft, sections });
    this.#unfolded.add(sections[0].title);
  }

  /** Every fault in the form's order, with its field's `name`, and a way to `go` there. */
  faults() {
    const { table } = this.draft.content;
    const at = (holder, key, name, ...folds) =>
      this.#faultsAt(holder, key).map(({ message }) => ({
        words: `${name} ${message}`,
        folds,
        go: () => {
          folds.forEach((fold) => this.#unfolded.add(fold));
          change({}, `#${idOf(holder, key)}`);
        },
      }));
    const inField = (title, { key, label, noun, fields }) => [
      at(table, key, label, title),
      (fields ? table[key] : []).map((entry, n) => [
        at(entry, fields[0].key, `${noun} ${n + 1}`, title),
        fields
          .slice(1)
          .map((part) => at(entry, part.key, `${noun} ${n + 1}: ${part.label}`, title, idOf(entry))),
      ]),
    ];
    const all = this.sections.map(({ title, fields }) => fields.map((f) => inField(title, f)));
    return [at(table, undefined, "The scenario"), all].flat(Infinity);
  }

  draw() {
    const { table } = this.draft.content;
    const faults = this.isChecked ? this.faults() : [];
    return this.sections.map(({ title, fields }) => {
      const length = fields[0].fields && table[fields[0].key].length;
      const wrong = faults.filter(({ folds }) => folds.includes(title)).length;
      const heading = [
        h("h2", title),
        wrong > 0 ? h("span.problem", ` ${wrong} to mend`) : length && h("span.quiet", ` ${length}`),
      ];
      return this.#fold("part", title, heading, () => fields.map((f) => this.#field(table, f)));
    });
  }

  #faultsAt(holder, key) {
    return this.draft.faults.filter((fault) => fault.holder === holder && fault.key === key);
  }

  /** What is folded away is not drawn, since there may be eighty entries. */
  #fold(kind, key, summary, inside) {
    const open = this.#unfolded.has(key);
    const onclick = (event) => {
      event.preventDefault();
      this.#unfolded[open ? "delete" : "add"](key);
      change();
    };
    return h(`details.fold.${kind}`, { key, open }, h("summary", { onclick }, summary), open && inside());
  }

  #field(holder, field, tools = null) {
    const { key, kind, label, help, choices } = field;
    const [id, value] = [idOf(holder, key), holder[key]];
    const faults = this.isChecked || hasWords(value) ? this.#faultsAt(holder, key) : [];
    const set = (value) => {
      holder[key] = value;
      this.draft.withdraw(this.#faultsAt(holder, key));
      this.draft.changed();
    };
    const about = { id, "aria-describedby": `${id}-help ${id}-fault` };
    const props = { ...about, "aria-invalid": faults.length > 0 };
    const hint = h("p.quiet", { id: `${id}-help` }, help);
    const said = faults.map(({ message }) => `${label} ${message}`).join(" ");
    const fault = h("p.problem", { id: `${id}-fault`, "aria-live": "polite" }, said);
    const group = (...inside) =>
      h("fieldset.field", { key, tabindex: -1, ...about }, h("legend", label), hint, fault, inside);
    if (kind === "entries") return group(this.#entries(value, field));
    if (kind === "topics") return group(topics(value, choices, set));
    if (kind === "flag") {
      const tick = { ...props, type: "checkbox", checked: value, onchange: () => set(!value) };
      return h("div.field", { key }, h("label.tick", h("input", tick), label), hint, fault);
    }
    const control = choices ? menu(value, choices, set, props) : blank(value, field, set, props);
    const heading = h("div.heading", h("label", { for: id }, label), tools);
    return h("div.field.blank", { key }, heading, hint, control, fault);
  }

  #entries(entries, { key, noun, fields: [main, ...rest], more, fewest, most, empty }) {
    const adder = idOf(entries, "add");
    const splice = (focus, ...how) => {
      entries.splice(...how);
      this.draft.changed();
      change({}, `#${focus}`);
    };
    const draw = (entry, n) => {
      const name = `${noun} ${n + 1}`;
      const tool = (sign, label, onclick, props) =>
        h("button", { key: sign, "aria-label": label, title: label, onclick, ...props }, sign);
      const mover = (sign, way, step) => {
        const [id, other] = [idOf(entry, way), entries[n + step]];
        const move = ({ target }) => {
          if (!other) return;
          const { top } = target.getBoundingClientRect();
          splice(id, Math.min(n, n + step), 2, ...(step < 0 ? [entry, other] : [other, entry]));
          // The button stays under the finger, to be tapped again.
          queueMicrotask(() => scrollBy(0, target.getBoundingClientRect().top - top));
        };
        const props = { id, "aria-disabled": !other, "data-repeats": "" };
        return tool(sign, `Move ${name} ${way}`, move, props);
      };
      const remove = () => {
        const words = Object.values(entry).find(hasWords);
        const heir = entries[n + 1] ? idOf(entries[n + 1], "remove") : adder;
        if (!words || confirm(`Remove ${name} for good?\n\n${words}`)) splice(heir, n, 1);
      };
      const tools = [
        main.who &&
          tool("{who}", `Put {who} in ${name}`, () => putWho(entry), {
            onmousedown: (event) => event.preventDefault(), // the keyboard stays up
          }),
        mover("↑", "up", -1),
        mover("↓", "down", 1),
        entries.length > (fewest === most ? most : 0) &&
          tool("×", `Remove ${name}`, remove, { id: idOf(entry, "remove") }),
      ];
      const isWrong = rest.some(({ key }) => this.#faultsAt(entry, key).length);
      const glimpse = [entry[rest[0].key], entry.topics?.join(", ")].filter(hasWords).join(" · ");
      const summary = [
        h("span.unseen", `${name}: `),
        h("span", { class: isWrong && "problem" }, isWrong ? `${more}: to mend` : glimpse || more),
      ];
      return h(
        "li",
        { key: idOf(entry) },
        this.#field(entry, { ...main, label: name }, tools),
        this.#fold("more", idOf(entry), summary, () => rest.map((part) => this.#field(entry, part))),
      );
    };
    const add = () => {
      const entry = structuredClone(empty);
      splice(idOf(entry, main.key), entries.length, 0, entry);
    };
    return [
      h("ol", { key }, entries.map(draw)),
      entries.length < most &&
        h("button.move", { id: adder, onclick: add }, `Add ${noun} ${entries.length + 1}`),
    ];
  }
}

/** At the caret of the question, if that is being written, or else of the prompt. */
function putWho(entry) {
  const [text, question] = ["text", "question"].map((key) => document.getElementById(idOf(entry, key)));
  const field = document.activeElement === question ? question : text;
  field.focus();
  field.setRangeText("{who}", field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input"));
}

function blank(value, { kind }, set, props) {
  const isList = kind === "lines";
  const oninput = ({ target }) => {
    const text = target.value.replace(/\p{Surrogate}/gu, "\ufffd");
    set(isList ? text.split("\n") : text);
  };
  const text = isList ? value.join("\n") : value;
  // The wrapper holds the same words unseen, and so is as tall as they are.
  const field = h("textarea", { ...props, rows: kind === "passage" ? 2 : 1, value: text, oninput });
  return h("div.grows", { "data-words": text }, field);
}

/** A file may have a word that is not on offer. It is shown, for the box to judge. */
function including(values, choices) {
  const strange = values.filter((value) => !choices.some(([known]) => known === value));
  return [...choices, ...strange.map((value) => [value, String(value)])];
}

function menu(value, choices, set, props) {
  const offered = including([value], choices);
  return h(
    "select",
    { ...props, key: props.id, onchange: ({ target }) => set(offered[target.selectedIndex][0]) },
    offered.map(([choice, label]) => h("option", { selected: choice === value && "" }, label)),
  );
}

function topics(values, choices, set) {
  const tick = ([topic, label]) => {
    const checked = values.includes(topic);
    const onchange = () => set(checked ? values.filter((v) => v !== topic) : [...values, topic]);
    return h("label.choice", h("input.unseen", { type: "checkbox", checked, onchange }), label);
  };
  return h("div.choices.brief", including(values, choices).map(tick));
}
