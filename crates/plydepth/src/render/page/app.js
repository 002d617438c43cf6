// Which game and position are shown. The address keeps both, as #game/position.

const blocks = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((block) => JSON.parse(block.textContent));
const [about] = blocks("about");
const games = blocks("game");
const state = { game: null, current: 0, isFlipped: false };

const lastPlace = () => state.game.positions.length - (isGame(state.game) ? 0 : 1);

function goTo(place) {
  state.current = Math.max(0, Math.min(place, lastPlace()));
  draw();
  history.replaceState(null, "", `#${games.indexOf(state.game) + 1}/${state.current + 1}`);
}

function draw() {
  const { game, current, isFlipped } = state;
  if (!game) return;
  const position = game.positions[current] ?? game.end;
  drawBoard(position, isFlipped);
  showPosition(position);
  drawDepths(position);
  if (isGame(game)) drawCourse({ positions: game.positions, current, goTo });
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("moves").children[current]?.setAttribute("aria-current", "step");
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("forward").disabled = current === lastPlace();
}

function followAddress() {
  const [number, place] = location.hash.slice(1).split("/").map((part) => parseInt(part, 10));
  state.game = games[number - 1] ?? (games.length === 1 ? games[0] : null);
  byId("index").hidden = state.game !== null;
  byId("game").hidden = state.game === null;
  if (state.game === null) return void (document.title = "Games · plydepth");
  showGame(state.game, goTo);
  goTo((place || 1) - 1);
  scrollTo(0, 0);
}

const actions = {
  first: () => goTo(0),
  back: () => goTo(state.current - 1),
  forward: () => goTo(state.current + 1),
  last: () => goTo(Infinity),
  flip: () => { state.isFlipped = !state.isFlipped; draw(); },
};
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", f: "flip" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
addEventListener("keydown", (event) => {
  if (!state.game || !Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
});
addEventListener("hashchange", followAddress);
addEventListener("resize", draw);
byId("to-index").hidden = games.length === 1;
fill(byId("method"), about.method);
if (games.length > 1) showIndex(games);
followAddress();
