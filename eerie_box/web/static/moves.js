// What the box is waiting for, and the moves on offer.

import { noteMovesChanged, play } from "./commands.js";
import { h } from "./dom.js";
import { isStakes, panel } from "./panels.js";
import { abandon, form, isOneTap, oneTap } from "./questions.js";
import { change, state } from "./state.js";
import { refusingMove } from "./topics.js";

/** The table's own commands, which are offered beside any game's. */
const HOUSEKEEPING = new Set(["story", "undo", "shelve", "cancel"]);
const FEW = 4;
/** These change a scene's words, and do not carry the tale on. */
const isRewording = (move) => /^prompt\b/.test(move.command);

/** The move whose form is open, and the tale that it was opened in. */
let opened = null;

/** No move is played behind another part of the page, or behind an earlier scene. */
export function turnToTable() {
  if (location.hash.length > "#/".length) location.hash = "#/";
  change({ turnedTo: null });
}

export function choose(move) {
  turnToTable();
  if (!move.questions.length) return play(move.command);
  noteMovesChanged();
  opened = { move, tale: state.now.tale?.identity };
  abandon(formName(move));
  return change({}, ".questions :is(button, :checked, .blank input, textarea)");
}

/** The move whose form is open under this scene, if there is one. A form closes when its move is
 * no longer on offer, unless it rewords a scene. Then it stays with that scene. */
export function moveBeingAsked(scene) {
  const { tale, screen } = state.now;
  if (!opened || opened.tale !== tale?.identity) return (opened = null);
  const { move } = opened;
  if (move.scene) return move.scene === scene?.key ? move : null;
  const offered = screen.moves.find(({ label, questions }) => label === move.label && questions.length);
  return offered ?? (opened = null);
}

function formName({ label, command }) {
  return `${opened.tale} ${command} ${label}`;
}

/** `atHand` are the panels that bear on these moves, and `links` stand among the moves. */
export function nextMoves(scene = null, atHand = [], links = null) {
  const { asks, moves } = state.now.screen;
  const open = moveBeingAsked(scene);
  // A game may offer one of these under a name of its own, and then it is a move like any other.
  const isChore = (move) =>
    HOUSEKEEPING.has(move.command) && move === moves.findLast((m) => m.command === move.command);
  const inPanels = new Set(atHand.flatMap(({ items }) => items.map((item) => item.command)));
  const isInPanel = ({ command, questions }) => !questions.length && inPanels.has(command);
  // A move with no command is a menu of other moves, for the buttons.
  const own = moves.filter((move, place) => move.command && !isChore(move) && !(place && isInPanel(move)));
  // Of many moves, those that a game gives a button to are the usual ones.
  const isUsual = ({ gesture }, place) => !place || (gesture && !gesture.startsWith("hold"));
  const onward = own.filter((move) => !isRewording(move));
  const main = onward.length > FEW ? onward.filter(isUsual) : onward;
  const others = [...own.filter((move) => !main.includes(move) && move !== refusingMove()), ...moves.filter(isChore)];
  const stakes = atHand.find(isStakes);
  return h(
    "section.next",
    { "aria-label": "What next" },
    h(
      "div.decision",
      !open && aside(),
      h("p.asks", asks),
      open ? asking(open) : [stakes && panel(stakes), h("div.moves", main.map(offer), links)],
    ),
    !open && atHand.filter((other) => other !== stakes).map(panel),
    !open && h("div.chores", others.map(chore)),
  );
}

/** Whatever the box has just said that is not on the page already. A screen reader has heard it. */
export function aside() {
  const { sentences, screen, tale } = state.now;
  const scenes = tale?.view.scenes.slice(-2) ?? [];
  const newcomers = scenes.at(-1)?.introduces ?? [];
  const told = scenes.flatMap((scene) => [
    scene.title,
    tale.view.directions[scene.key],
    scene.prose,
    scene.question,
    ...scene.mechanics,
    ...scene.introduces.flatMap(({ name, about }) => [name, about]),
  ]);
  const shown = [tale?.view.subtitle, ...told, screen.asks].join(" ").toLowerCase();
  const unshown = sentences.filter(
    (said) =>
      !shown.includes(said.toLowerCase().replace(/^the |\.$/g, "")) &&
      !newcomers.some(({ name }) => said.endsWith(` ${name}.`)),
  );
  return h("p.said", { "aria-hidden": true }, unshown.join(" "));
}

function offer(move, place) {
  return h(
    "button.move",
    // The first stays one and the same element, so that the keyboard can play on from it.
    {
      key: place ? move.label : "first",
      class: place ? null : "first",
      onclick: () => choose(move),
    },
    wording(move),
    move.detail && h("span.detail", ` ${move.detail}`),
  );
}

function wording({ label, questions }) {
  return questions.length ? `${label}…` : label;
}

function chore(move) {
  return h("button.link", { key: move.label, onclick: () => choose(move) }, wording(move));
}

export function asking(move) {
  const { label, command, questions } = move;
  const close = () => {
    opened = null;
    change({}, ".next .first");
  };
  const submit = async (line, refused) => {
    const isPlayed = await play(line, refused);
    if (isPlayed) close();
    return isPlayed;
  };
  const beside = h("button.link", { type: "button", onclick: close }, "Never mind");
  const asked = { name: formName(move), label, command, questions, submit, beside };
  return h(
    "div.asking",
    { onkeydown: (event) => void (event.key === "Escape" && close()) },
    isOneTap(questions) ? oneTap(asked) : form(asked),
  );
}
