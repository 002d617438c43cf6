// The parts of the page that are words and tables.

const sideNames = (game) => [game.white ?? "White", game.black ?? "Black"];
const isGame = (game) => game.end !== null;
const titleOf = (game) =>
  isGame(game) || game.white !== null ? sideNames(game).join(" – ") : game.event ?? game.positions[0].fen;

function accuracy({ moves, accurate }) {
  return moves ? `${percent(accurate / moves)} of ${moves}` : "–";
}

function showIndex(games) {
  const row = (game, place) => tableRow([
    game.number ?? place + 1,
    html("a", { href: `#${place + 1}` }, titleOf(game)),
    game.event ?? "", game.date ?? "", game.result ?? "",
    ...game.players.map((player) => accuracy(player.all)),
  ]);
  fillTable("games", ["No.", "Game", "Event", "Date", "Result", "White accurate", "Black accurate"], games.map(row));
}

function showPlayers(game) {
  const row = (name, cell) => tableRow([name, ...game.players.map(cell)]);
  const marks = ["Hard finds !", "Inaccuracies ?!", "Mistakes ?", "Blunders ??"];
  fillTable("players", ["", ...sideNames(game)], [
    row("Accurate moves", (player) => accuracy(player.all)),
    row("… in easy positions", (player) => accuracy(player.easy)),
    row("… in hard positions", (player) => accuracy(player.hard)),
    row("Points lost a move", ({ all }) => (all.moves ? (all.points_lost / all.moves).toFixed(1) : "–")),
    ...marks.map((name, place) => row(name, (player) => player.marks[place])),
  ]);
}

function showGame(game, goTo) {
  const ratings = game.ratings.some(Boolean) ? game.ratings.map((rating) => rating ?? "unrated").join(" – ") : null;
  document.title = `${titleOf(game)} · plydepth`;
  fill(byId("title"), titleOf(game));
  fill(byId("facts"), [ratings, game.event, game.date, game.result].filter(Boolean).join(" · "));
  byId("review").hidden = byId("course").hidden = !isGame(game);
  fill(byId("moves"), game.positions.map(({ label, mark }, place) => {
    const followsWhite = place > 0 && game.positions[place - 1].played === game.positions[place].previous;
    const text = followsWhite ? label?.replace(/^\d+\.\.\./, "") : label;
    return html("button", { class: mark ? "marked" : "", click: () => goTo(place) }, text ?? "");
  }));
  const moment = (place) => html("li", {}, html("button", {
    click: () => { goTo(place); byId("board").scrollIntoView({ block: "nearest" }); },
  }, game.positions[place].why));
  fill(byId("moments"), game.moments.length ? game.moments.map(moment) : html("li", {}, "No move lost 5 points or was a hard find."));
  showPlayers(game);
}

function verdict({ why, moves, played, lost, forecast }) {
  if (why) return why;
  if (moves.length < 2) return moves.length ? "The only legal move." : "There is no legal move.";
  const best = `${moves[0].san} (${pawns(moves[0].values.at(-1))})`;
  const chance = forecast ? ` Players rated ${forecast.rating} find it ${percent(forecast.chance_of_best)} of the time.` : "";
  if (played === null || played === moves[0].uci) return `The best move is ${best}.${chance}`;
  return `A sound move, ${lost.toFixed(1)} points short of the best, ${best}.${chance}`;
}

function showPosition(position) {
  const moves = position.moves ?? [];
  const mover = position.fen.includes(" w ") ? "White" : "Black";
  const heading = position.label ? `${mover} played ${position.label}` : `${mover} to move`;
  fill(byId("heading"), position.moves ? heading + (position.novelty ? ", the novelty" : "") : "The last position");
  const measures = position.hazard != null && [
    `${position.hard ? "A hard" : "An easy"} position: hazard ${position.hazard.toFixed(2)}`,
    `difficulty ${position.difficulty.toFixed(2)}`,
    `complexity ${position.complexity.toFixed(2)}`,
  ].join(" · ");
  const { forecast } = position;
  const errors = forecast && moves.length > 1 && [
    `At ${forecast.rating}, ${percent(forecast.chance_of_mistake)} make a mistake or worse here, and ${percent(forecast.chance_of_blunder)} a blunder.`,
    forecast.extrapolated && "This is extrapolated: the model was not fitted to that rating at this speed.",
  ].filter(Boolean).join(" ");
  const line = position.line?.length > 1 && `Best line: ${position.line.slice(0, 10).join(" ")}`;
  fill(byId("verdict"), position.moves ? html("p", {}, verdict(position)) : null,
    [measures, errors, line].filter(Boolean).map((text) => html("p", { class: "quiet" }, text)));

  const row = (move) => {
    const roles = rolesOf(move, position);
    const badges = [...roles, ...(move.book ? ["book"] : [])].map((role) => html("span", { class: `badge ${role}` }, role));
    const cells = move.values.map((value, column) => (move.coarse.includes(column + 1) ? "~" : "") + pawns(value));
    const chance = position.forecast ? [percent(move.chance)] : [];
    return tableRow([[move.san, badges], ...chance, ...cells.reverse(), move.swing.toFixed(2)], { class: roles.length ? "picked" : "" });
  };
  const depths = (moves[0]?.values ?? []).map((_, column, all) => (column ? all.length - column : `Depth ${all.length}`));
  fillTable("table", moves.length ? ["Move", ...(position.forecast ? ["Chance"] : []), ...depths, "Swing"] : [], moves.map(row));
  byId("key").hidden = !moves.length;
}

