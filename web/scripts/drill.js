// Poses exercises one after another, in #heading and #verdict.

import { actionButton, byId, fill, focusWithin, html } from "plydepth/dom.js";
import { bringIntoView, showBoard } from "plydepth/input.js";
import { isWhiteToMove, numbered, placementAfter, readOption, sideToMove } from "plydepth/lines.js";

/** @import { Child } from "plydepth/dom.js" */
/** @import { Move, Option } from "plydepth/lines.js" */
/** @import { ExerciseView } from "plydepth/views.js" */

const MOST_OTHER_ANSWERS = 4;

/**
 * @param {ExerciseView[]} exercises
 * @param {[text: string, action: () => void]} [leave] A further button, such as one that goes back to a game.
 */
export function startDrill(exercises, leave) {
  /** @type {Set<number>} */
  const solved = new Set();
  /** @type {Set<number>} */
  const failed = new Set();
  /** The exercise that is shown, and the step of it. */
  let current = 0;
  let step = 0;

  const leaveButton = () => leave && actionButton(...leave);
  const currentStep = () => exercises[current].steps[step];

  /**
   * @param {{ fen: string, previous: string | null }} scene
   * @param {Child} words
   * @param {HTMLElement} button
   * @param {Option[]} options
   */
  function show(scene, words, button, options = []) {
    const isFlipped = !isWhiteToMove(exercises[current].steps[0].fen);
    showBoard({ ...scene, isFlipped }, options, (option) => judge(option, options));
    fill(byId("heading"), `Exercise ${current + 1} of ${exercises.length}`);
    fill(byId("verdict"), words, html("p", {}, button, leaveButton()));
    if (!options.length) focusWithin("verdict", ".action");
    bringIntoView();
  }

  /**
   * Shows the first plies of a line on the board, and a button for each of its moves.
   * @param {Move[]} line
   * @param {number} plies
   * @param {Child} words
   * @param {HTMLElement} button
   */
  function showLine(line, plies, words, button) {
    const { fen } = currentStep();
    const played = line.slice(0, plies);
    const moves = numbered(fen, line).map((text, place) => html("button", {
      class: "step",
      "aria-current": place + 1 === played.length && "step",
      click: () => showLine(line, place + 1, words, button),
    }, text));
    show({ fen: placementAfter(fen, played), previous: played[played.length - 1].uci }, [words, html("p", {}, moves)], button);
  }

  /**
   * @param {number} exercise
   * @param {number} at The step.
   * @param {Child} said Words in the place of the task.
   */
  function pose(exercise, at = 0, said = null) {
    current = exercise;
    step = at;
    const { fen, previous } = currentStep();
    const options = currentStep().options.map(readOption);
    const words = html("p", {}, said ?? `${sideToMove(fen)} to move. ${exercises[current].task}`);
    const giveUp = actionButton("Show the answer", () => {
      failed.add(current);
      finish(options[0], options, html("span", {}, `The answer is ${options[0].san}.`));
    });
    show({ fen, previous }, words, giveUp, options);
  }

  /**
   * @param {Option} option
   * @param {Option[]} options
   */
  function judge(option, options) {
    if (!option.sound) {
      failed.add(current);
      const reply = option.moves[1] ? ` The reply is ${option.moves[1].san}, and it` : " It";
      const words = html("p", {}, html("span", { class: "wrong" }, `${option.san} is not it.`), `${reply} leaves ${option.value}.`);
      return showLine(option.moves, 2, words, actionButton("Try again", () => pose(current, step)));
    }
    const praise = html("span", { class: "right" }, `${option.san} is right.`);
    const next = exercises[current].steps[step + 1];
    if (option === options[0] && next) return pose(current, step + 1, [praise, ` The reply is ${next.reply}. Go on.`]);
    if (!failed.has(current)) solved.add(current);
    finish(option, options, praise);
  }

  /**
   * @param {Option} option
   * @param {Option[]} options
   * @param {Child} said
   */
  function finish(option, options, said) {
    const { why } = exercises[current];
    const others = options.filter((other) => other.sound && other !== option).map(({ san }) => san);
    const unnamed = others.length - MOST_OTHER_ANSWERS;
    const more = others.slice(0, MOST_OTHER_ANSWERS).join(", ") + (unnamed > 0 ? ` and ${unnamed} more` : "");
    const words = [
      html("p", {}, said, ` It is worth ${option.value}.`, others.length > 0 && ` Also sound: ${more}.`),
      why !== "" && html("p", { class: "quiet" }, why),
    ];
    const isLast = current + 1 === exercises.length;
    showLine(option.moves, 1, words, isLast ? actionButton("See the score", score) : actionButton("Next", () => pose(current + 1)));
  }

  function score() {
    const left = exercises.filter((_, place) => !solved.has(place));
    fill(byId("heading"), "Your score");
    fill(byId("verdict"),
      html("p", {}, `You solved ${solved.size} of ${exercises.length} at the first try.`),
      html("p", {},
        left.length > 0 && actionButton(`Try the other ${left.length} again`, () => startDrill(left, leave)),
        actionButton("Start again", () => startDrill(exercises, leave)),
        leaveButton()));
    focusWithin("verdict", ".action");
  }

  pose(0);
}
