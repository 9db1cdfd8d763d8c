// What a player would rather not meet: the topics to avoid, and the tap that refuses a prompt.

import { play, send } from "./commands.js";
import { h } from "./dom.js";
import { cutSpeech } from "./sound.js";
import { change, state } from "./state.js";

const LIMITS =
  "The labels were made by a model, and any may be wrong. They do not reach the smaller " +
  "games, nor your own scenarios unless you label them.";
/** Each topic that is on its way to the box, and whether it is to be avoided. */
const sending = new Map();

export function topics() {
  const tick = ([word, label]) =>
    h(
      "label.choice",
      { key: word },
      h("input", {
        type: "checkbox",
        checked: sending.get(word)?.isAvoided ?? state.now.avoided.includes(word),
        onchange: ({ target }) => avoid(word, target.checked),
      }),
      h("span.label", label),
    );
  return h(
    "fieldset.topics",
    h("legend", "Leave out prompts with"),
    h("div.choices.brief", Object.entries(state.hello.topics).map(tick)),
    h("p.quiet", `This holds for every tale, from the next card. ${LIMITS}`),
  );
}

/** For a set-up form whose choices have topics. */
export function topicsFold(questions) {
  const hasTopics = questions.some(({ choices }) => choices.some((choice) => choice.topics?.length));
  const { avoided } = state.now;
  const summary = avoided.length ? `You avoid: ${avoided.join(", ")}` : "Topics to avoid";
  return hasTopics && h("details.fold.avoided", h("summary", summary), topics());
}

async function avoid(word, isAvoided) {
  const mine = { isAvoided };
  sending.set(word, mine);
  await send(`${isAvoided ? "avoid" : "allow"} ${word}`);
  if (sending.get(word) === mine) sending.delete(word);
  change();
}

/** The move that takes the box's prompt away: for another, or else for none. */
export function refusingMove() {
  const { tale, screen } = state.now;
  const isRefusal = ({ command }) => command === "prompt" || command === 'prompt own=""';
  return tale?.view.prompt_number ? screen.moves.find(isRefusal) : null;
}

export function refuser() {
  const move = refusingMove();
  const onclick = () => {
    cutSpeech();
    play(move.command);
  };
  return move && h("button.link.refuser", { onclick }, move.label);
}
