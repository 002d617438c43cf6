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
  const marks = ["Hard finds ! and !!", "Inaccuracies ?!", "Mistakes ?", "Blunders ??"];
  fillTable("players", ["", ...sideNames(game)], [
    row("Accurate moves", (player) => accuracy(player.all)),
    row("… in easy positions", (player) => accuracy(player.easy)),
    row("… in hard positions", (player) => accuracy(player.hard)),
    row("Points lost a move", ({ all }) => (all.moves ? (all.points_lost / all.moves).toFixed(1) : "–")),
    ...marks.map((name, place) => row(name, (player) => player.marks[place])),
  ]);
}

function showGame(game, goTo, retry) {
  const ratings = game.ratings.some(Boolean) ? game.ratings.map((rating) => rating ?? "unrated").join(" – ") : null;
  document.title = `${titleOf(game)} · plydepth`;
  fill(byId("title"), titleOf(game));
  fill(byId("facts"), [ratings, game.event, game.date, game.result].filter(Boolean).join(" · "));
  fill(byId("caveats"), [
    game.partial && "This game was read only in part: it has a null move, or ends without its result.",
    isGame(game) && game.positions.length < game.plies && `Only ${game.positions.length} of its ${game.plies} plies were analysed.`,
    isGame(game) && !game.reviewed && "No deeper search has confirmed its marks.",
  ].filter(Boolean).join(" "));
  fill(byId("retries"), sideNames(game).map((name, side) => {
    const own = game.positions.filter(({ fen, better }) => better && isWhiteToMove(fen) === (side === 0));
    const serious = own.filter(({ grade }) => grade !== "inaccuracy");
    const errors = serious.length ? serious : own;
    return errors.length > 0 && action(`Retry my mistakes: ${name} (${errors.length})`, () => retry(errors));
  }));
  fill(byId("moves"), game.positions.map(({ label, mark, notes }, place) => {
    const followsWhite = place > 0 && game.positions[place - 1].played === game.positions[place].previous;
    const text = (followsWhite ? label?.replace(/^\d+\.\.\./, "") : label) ?? "";
    return html("button", { class: mark ? "step marked" : "step", tabindex: -1, click: () => goTo(place) }, text, notes ? "°" : "");
  }));
  const moment = (place) => html("li", {}, html("button", {
    click: () => { goTo(place); byId("board").scrollIntoView({ block: "nearest" }); },
  }, game.positions[place].why));
  fill(byId("moments"), game.moments.length ? game.moments.map(moment) : html("li", {}, "No move lost 5 points or was a hard find."));
  showPlayers(game);
  byId("about").hidden = !game.tags.length;
  fill(byId("tags"), game.tags.map(([name, value]) => tableRow([name, html("bdi", {}, value)])));
}

// The list of moves is one stop for the Tab key, and the arrows go along it.
function markCurrentMove(current, hasFocus) {
  const buttons = [...byId("moves").children];
  const stop = buttons[Math.min(current, buttons.length - 1)];
  for (const button of buttons) {
    button.tabIndex = button === stop ? 0 : -1;
    button.ariaCurrent = button === buttons[current] ? "step" : null;
  }
  if (hasFocus) stop.focus({ preventScroll: true });
}

function duration(seconds) {
  const whole = Math.round(seconds);
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  if (whole >= 3600) return `${Math.floor(whole / 3600)}:${two((whole / 60) % 60)}:${two(whole % 60)}`;
  return whole >= 60 ? `${Math.floor(whole / 60)}:${two(whole % 60)}` : `${Math.round(10 * seconds) / 10} s`;
}

function summary({ why, moves, forecast }) {
  if (why) return why;
  if (moves.length < 2) return moves.length ? `The only legal move is ${moves[0].san}.` : "There is no legal move.";
  return `The best move is ${moves[0].san} (${pawns(moves[0].value)}). Players rated ${forecast.rating} ${forecast.place} find it ${percent(forecast.best)} of the time.`;
}

function ofTry(move, { forecast }) {
  const cost = move.lost < 0.05 ? "" : `, ${move.lost.toFixed(1)} points short of the best`;
  const reply = move.line[1] ? ` The reply is ${move.line[1].san}.` : "";
  return [
    html("span", { class: move.sound ? "right" : "wrong" }, `${move.san} is ${move.sound ? "sound" : "an error"}:`),
    ` ${pawns(move.value)}${cost}. ${percent(move.chance)} of players rated ${forecast.rating} ${forecast.place} choose it.${reply}`,
  ];
}

function showPosition(game, position, { line, tried, current }, follow) {
  const { fen, moves, forecast, notes } = position;
  if (!moves) return void (fill(byId("heading"), "The last position"), fill(byId("verdict")));
  const played = position.label && `${sideToMove(fen)} played ${position.label}`;
  const kind = position.fault ?? (position.grade === "only_move" ? "the only move" : position.novelty && "the novelty");
  fill(byId("heading"), played ?? `${sideToMove(fen)} to move`, kind ? html("span", { class: "quiet" }, ` ${kind}`) : null);

  // Buttons for `own`, which follows the moves `before` from this position.
  const steps = (before, own, move = null) => numbered(afterMoves(fen, before), own).map((text, place) => {
    const [whole, plies] = [[...before, ...own], before.length + place + 1];
    const isCurrent = line?.plies === plies && whole.slice(0, plies).every(({ uci }, at) => line.moves[at].uci === uci);
    return html("button", { class: "step", tabindex: place ? -1 : 0, "aria-current": isCurrent && "step", click: () => follow(whole, plies, move) }, text);
  });
  const comments = (note) => (note?.comments ?? []).map((text) => [" ", html("bdi", { class: "comment" }, text), " "]);
  const variations = (note, before) => (note?.variations ?? []).map((variation) => {
    const own = readLine(variation.line);
    const noted = (button, place) => {
      const after = variation.notes[place + 1];
      return [button, after?.marks ?? "", comments(after), variations(after, [...before, ...own.slice(0, place)])];
    };
    return [" (", comments(variation.notes[0]), steps(before, own).map(noted), ") "];
  });
  const operations = game.tags.filter(([name]) => /^(bm|am|c\d)$/.test(name) && !isGame(game));
  const yours = [
    current === 0 ? comments(game.preface) : [],
    notes?.marks ? [`Your mark: ${notes.marks} `] : [],
    comments(notes),
    variations(notes, []),
    operations.map(([name, value]) => [` ${name} `, html("bdi", { class: "comment" }, value), "; "]),
  ].flat(Infinity);

  const measures = position.hazard !== null && [
    `${position.hard ? "A hard" : "An easy"} position: hazard ${position.hazard.toFixed(2)}.`,
    `At ${forecast.rating} ${forecast.place}, ${percent(forecast.mistake)} make a mistake or worse${forecast.extrapolated ? " (extrapolated)" : ""}.`,
    `Difficulty ${position.difficulty.toFixed(2)}, complexity ${position.complexity.toFixed(2)}.`,
  ].join(" ");
  const times = [position.seconds !== null && `The move took ${duration(position.seconds)}.`, position.clock !== null && `The clock stood at ${duration(position.clock)}.`];
  const named = ([name, text]) => text !== "" && html("p", { class: "line" }, html("span", { class: "quiet" }, `${name}: `), steps([], readLine(text)));
  const hadFocus = byId("verdict").contains(document.activeElement);
  fill(byId("verdict"),
    html("p", {}, tried ? ofTry(tried, position) : summary(position)),
    tried ? html("p", { class: "line" }, steps([], tried.line, tried)) : position.lines.map(named),
    line && action("Back to the game", () => follow([], 0)),
    yours.length > 0 && html("p", { class: "notes" }, yours),
    [position.practical, measures, times.filter(Boolean).join(" ")].filter(Boolean).map((text) => html("p", { class: "quiet" }, text)));
  if (hadFocus) byId("verdict").querySelector("[aria-current], button")?.focus({ preventScroll: true });
}
