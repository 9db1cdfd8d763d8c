// The ruled lines under a scene.

import { h } from "./dom.js";
import { draftOf } from "./drafts.js";

export function entry({ tale, scene, stored, stamp, label, placeholder }) {
  const draft = draftOf(tale, scene);
  draft.follow(stored, stamp);
  const progress = draft.isSaved ? "Saved" : "Saving…";
  return h(
    "div.entry",
    { key: `${tale} ${scene}` },
    // The hidden copy of the text makes the lines grow with it.
    h(
      "div.lines",
      { "data-text": draft.text },
      h("textarea", {
        "aria-label": label,
        placeholder,
        rows: 1,
        value: draft.text,
        oninput: (event) => draft.type(event.target.value),
        onblur: () => draft.isSaved || draft.save(),
      }),
    ),
    h("p.saved", draft.typedAt > 0 && !draft.problem && progress),
    h("p.problem", { role: "status" }, draft.problem),
  );
}

export function setAside(tale, pages, stamp) {
  return (
    pages.length > 0 &&
    h(
      "section.set-aside",
      h("h2.kicker", "Set aside"),
      h("p.quiet", "These scenes were undone. What you wrote for them is kept."),
      pages.map(({ scene, writing }) =>
        h(
          "div",
          { key: scene.key },
          h("h3", scene.title),
          entry({
            tale,
            scene: scene.key,
            stored: writing,
            stamp,
            label: `Set aside: ${scene.title}`,
          }),
        ),
      ),
    )
  );
}
