// A tale's own title and author, on its title page.

import { formCalled } from "./answers.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { form } from "./questions.js";
import { change } from "./state.js";

const LONGEST = 200;
/** The identity of the tale whose form is open. */
let asked = null;
addEventListener("hashchange", () => (asked = null));

function asking(identity) {
  asked = identity;
  change({}, identity ? ".titling input" : ".titling button");
}

const blank = (key, prompt, text, hint) => ({ key, prompt, text, hint, choices: [], longest: LONGEST });

export function titling({ identity }, { title, original_title, author }) {
  if (asked !== identity)
    return h(
      "div.titling.centred",
      author && h("p.subtitle", `by ${author}`),
      h("button.link", { onclick: () => asking(identity) }, "Title and author…"),
    );
  const name = `title ${identity}`;
  const submit = async (line, refused) => {
    const isTaken = await send(line, null, refused);
    if (isTaken) asking(null);
    return isTaken;
  };
  const cancel = () => {
    formCalled(name).forget();
    asking(null);
  };
  return h(
    "div.titling",
    form({
      name,
      label: "Save",
      command: `name-tale ${identity}`,
      questions: [
        blank("title", "Title", original_title && title, original_title || title),
        blank("author", "Author", author),
      ],
      submit,
      beside: h("button.link", { type: "button", onclick: cancel }, "Cancel"),
    }),
  );
}
