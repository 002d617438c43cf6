// Solving exercises one after another, in #heading and #verdict. An exercise has a `task` and `steps`. A
// step has a `fen` and its `options`, of which the first is the answer; the next step follows that answer.

const sideToMove = (fen) => (isWhiteToMove(fen) ? "White" : "Black");
const action = (text, click) => html("button", { class: "action", click }, text);

// `leave` is a further action, such as going back to a game.
function startDrill(exercises, leave = null) {
  const solved = new Set();
  const failed = new Set();

  function show(place, scene, words, actions, options = [], onTry = null) {
    const isFlipped = !isWhiteToMove(exercises[place].steps[0].fen);
    showBoard({ ...scene, isFlipped }, options, onTry);
    fill(byId("heading"), `Exercise ${place + 1} of ${exercises.length}`);
    fill(byId("verdict"), words, html("p", {}, actions, leave && action(...leave)));
    if (!options.length) byId("verdict").querySelector(".action").focus({ preventScroll: true });
    bringIntoView();
  }

  // The board shows the first `plies` of the line, and any other by its button.
  function showLine(place, fen, line, plies, words, actions) {
    const played = line.slice(0, plies);
    const step = (text, at) => html("button", {
      class: "step", "aria-current": at + 1 === played.length && "step", click: () => showLine(place, fen, line, at + 1, words, actions),
    }, text);
    const scene = { fen: afterMoves(fen, played), previous: played.at(-1).uci };
    show(place, scene, [words, html("p", {}, numbered(fen, line).map(step))], actions);
  }

  function pose(place, at = 0, said = null) {
    const { task, steps } = exercises[place];
    const { fen, previous, options } = steps[at];
    const words = html("p", {}, said ?? `${sideToMove(fen)} to move. ${task}`);
    const giveUp = action("Show the answer", () => {
      failed.add(place);
      finish(place, at, options[0], html("span", {}, `The answer is ${options[0].san}.`));
    });
    show(place, { fen, previous }, words, giveUp, options, (option) => judge(place, at, option));
  }

  function judge(place, at, option) {
    const { steps } = exercises[place];
    const { fen, options } = steps[at];
    if (!option.sound) {
      failed.add(place);
      const reply = option.line[1] ? ` The reply is ${option.line[1].san}, and it` : " It";
      const words = html("p", {}, html("span", { class: "wrong" }, `${option.san} is not it.`), `${reply} leaves ${pawns(option.value)}.`);
      return showLine(place, fen, option.line, 2, words, action("Try again", () => pose(place, at)));
    }
    const praise = html("span", { class: "right" }, `${option.san} is right.`);
    if (option === options[0] && steps[at + 1]) return pose(place, at + 1, [praise, ` The reply is ${steps[at + 1].reply}. Go on.`]);
    if (!failed.has(place)) solved.add(place);
    finish(place, at, option, praise);
  }

  function finish(place, at, option, said) {
    const { steps, why } = exercises[place];
    const others = steps[at].options.filter((other) => other.sound && other !== option).map(({ san }) => san);
    const more = others.length > 4 ? `${others.slice(0, 4).join(", ")} and ${others.length - 4} more` : others.join(", ");
    const words = [
      html("p", {}, said, ` It is worth ${pawns(option.value)}.`, others.length > 0 && ` Also sound: ${more}.`),
      why ? html("p", { class: "quiet" }, why) : null,
    ];
    const isLast = place + 1 === exercises.length;
    showLine(place, steps[at].fen, option.line, 1, words, action(isLast ? "See the score" : "Next", () => (isLast ? score() : pose(place + 1))));
  }

  function score() {
    const left = exercises.filter((_, place) => !solved.has(place));
    fill(byId("heading"), "Your score");
    fill(byId("verdict"), html("p", {}, `You solved ${solved.size} of ${exercises.length} at the first try.`), html("p", {},
      left.length > 0 && action(`Try the other ${left.length} again`, () => startDrill(left, leave)),
      action("Start again", () => startDrill(exercises, leave)), leave && action(...leave)));
    byId("verdict").querySelector(".action").focus({ preventScroll: true });
  }

  pose(0);
}

// On a phone the verdict is under the board, and both must be seen.
function bringIntoView() {
  if (matchMedia("(max-width: 50rem)").matches) byId("viewer").scrollIntoView({ block: "start" });
}
