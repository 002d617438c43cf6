// What a report shows. The address keeps the game and the position, as #game/position.

const [about] = blocks("about");
const games = blocks("game");
for (const position of games.flatMap((game) => game.positions)) position.moves = withLines(position.moves);
// `line` is a line from the current position that is being stepped through, with its `plies` so far.
const state = { game: null, current: 0, isFlipped: false, line: null, tried: null, isDrill: false, timer: null };
// Safari allows 100 changes of address in 30 seconds.
const ADDRESS_DELAY = 400;

const lastPlace = () => state.game.positions.length - (isGame(state.game) ? 0 : 1);
const currentPosition = () => state.game.positions[state.current] ?? state.game.end;

function goTo(place) {
  Object.assign(state, { current: Math.max(0, Math.min(place, lastPlace())), line: null, tried: null, isDrill: false });
  draw();
  clearTimeout(state.timer);
  const address = `#${games.indexOf(state.game) + 1}/${state.current + 1}`;
  state.timer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
}

function stepTo(place) {
  goTo(place);
  bringIntoView();
}

function follow(moves, plies, tried = null) {
  Object.assign(state, { line: plies > 0 ? { moves, plies: Math.min(plies, moves.length) } : null, tried: plies > 0 ? tried : null });
  draw();
}

function tryMove(move) {
  follow(move.line, 1, move);
}

function draw() {
  const { game, current, isFlipped, line, tried, isDrill } = state;
  if (!game || isDrill) return;
  const position = currentPosition();
  const focused = document.activeElement;
  showParts(true);
  if (line) {
    const played = line.moves.slice(0, line.plies);
    const arrows = line.moves.slice(line.plies, line.plies + 1).map(({ uci }) => [uci, "best"]);
    showBoard({ fen: afterMoves(position.fen, played), previous: played.at(-1).uci, arrows, isFlipped });
    // A typed move is always one from the game's position.
    Object.assign(trying, { typedOptions: position.moves, onTry: tryMove });
    byId("typed").disabled = false;
  } else {
    const best = position.better ?? (["sound", null].includes(position.grade) && position.moves[0]?.uci);
    const arrows = [[best, "best"], [position.played, "played"]].filter(([uci]) => uci);
    showBoard({ fen: position.fen, previous: position.previous, arrows, isFlipped }, position.moves, (move) => {
      tryMove(move);
      bringIntoView();
    });
  }
  showPosition(game, position, state, (moves, plies, own) => {
    follow(moves, plies, own);
    bringIntoView();
  });
  drawDepths(position, tried);
  showTable(position, tried, tryMove);
  if (isGame(game)) drawCourse({ game, current, goTo: stepTo });
  markCurrentMove(current, focused.parentElement === byId("moves"));
  byId("first").disabled = byId("back").disabled = current === 0 && !line;
  byId("forward").disabled = line ? line.plies === line.moves.length : current === lastPlace();
  byId("last").disabled = current === lastPlace() && !line;
}

// A drill hides all that would give its answers away.
function showParts(isShown) {
  byId("details").hidden = byId("retries").hidden = !isShown;
  byId("course").hidden = byId("review").hidden = !isShown || !isGame(state.game);
  for (const id of ["first", "back", "forward", "last", "flip"]) byId(id).disabled = !isShown;
}

function retry(errors) {
  const exercise = ({ fen, previous, moves, label, why, better }) => ({
    task: `The game went ${label} Find a better move.`,
    why,
    steps: [{ fen, previous, options: [...moves].sort((one, other) => (other.uci === better) - (one.uci === better)) }],
  });
  state.isDrill = true;
  showParts(false);
  startDrill(errors.map(exercise), ["Back to the game", () => stepTo(state.current)]);
}

function followAddress() {
  clearTimeout(state.timer);
  const [number, place] = location.hash.slice(1).split("/").map((part) => parseInt(part, 10));
  state.game = games[number - 1] ?? (games.length === 1 ? games[0] : null);
  byId("index").hidden = state.game !== null;
  byId("game").hidden = state.game === null;
  if (state.game === null) return void (document.title = "Games · plydepth");
  showGame(state.game, stepTo, retry);
  goTo((place || 1) - 1);
  scrollTo(0, 0);
}

const step = (by) => (state.line ? follow(state.line.moves, state.line.plies + by, state.tried) : goTo(state.current + by));
const actions = {
  first: () => goTo(0),
  back: () => step(-1),
  forward: () => step(1),
  last: () => goTo(Infinity),
  flip: () => { state.isFlipped = !state.isFlipped; draw(); },
};
const KEYS = {
  home: actions.first, arrowleft: actions.back, arrowright: actions.forward, end: actions.last, f: actions.flip,
  escape: () => goTo(state.current), t: () => byId("typed").focus(),
};

function act(action) {
  action();
  bringIntoView();
}

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => act(action));
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isOurs = state.game && Object.hasOwn(KEYS, key) && (!state.isDrill || key === "t" || key === "escape");
  if (!isOurs || event.target === byId("typed") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act(KEYS[key]);
});
byId("rows").addEventListener("keydown", (event) => {
  const by = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
  const moves = currentPosition().moves;
  if (!by || !moves?.length) return;
  event.preventDefault();
  tryMove(moves[Math.max(0, Math.min(moves.indexOf(state.tried) + by, moves.length - 1))]);
});
addEventListener("hashchange", followAddress);
// A phone's keyboard and its bars change only the height.
let drawnWidth = innerWidth;
addEventListener("resize", () => {
  if (drawnWidth !== innerWidth) draw();
  drawnWidth = innerWidth;
});
byId("to-index").hidden = games.length === 1;
fill(byId("method"), about.method);
if (games.length > 1) showIndex(games);
followAddress();
