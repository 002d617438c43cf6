// The charts, drawn in the pixels that they have, so that their text stays readable on a phone.

const MARGIN = 38;
const points = (pairs) => pairs.map((pair) => pair.map((part) => part.toFixed(1)).join(",")).join(" ");
const axisLabel = (x, y, text, anchor) => svg("text", { x, y, class: "label", "text-anchor": anchor }, text);
const gridLine = (y, text, right) =>
  [svg("line", { x1: MARGIN, x2: right, y1: y, y2: y, class: "grid" }), axisLabel(MARGIN - 4, y + 4, text, "end")];

function canvas(id, height) {
  const element = byId(id);
  element.setAttribute("height", height);
  return [element, element.getBoundingClientRect().width];
}

// `draw` gets the middle of each position's slot, the height of a share from 0 to 1, and a slot's width.
function drawAlongGame(id, height, ticks, { game, current, goTo }, draw) {
  const positions = [...game.positions, game.end];
  const [element, width] = canvas(id, height);
  const slot = (width - MARGIN) / positions.length;
  const x = (place) => MARGIN + slot * (place + 0.5);
  const y = (share) => 7 + (height - 14) * (1 - share);
  const cursor = svg("line", { x1: x(current), x2: x(current), y2: height, class: "cursor" });
  fill(element, ticks.map(([share, text]) => gridLine(y(share), text, width)), draw(x, y, slot), cursor);
  element.onclick = (event) => goTo(Math.floor((event.clientX - element.getBoundingClientRect().left - MARGIN) / slot));
}

function drawCourse(view) {
  const positions = [...view.game.positions, view.game.end];
  drawAlongGame("outlook", 110, [[0, "0%"], [0.5, "50%"], [1, "100%"]], view, (x, y) => {
    const course = positions.map((position, place) => [x(place), y(position.outlook ?? 0.5)]);
    const closed = [[x(0), y(0.5)], ...course, [x(positions.length - 1), y(0.5)]];
    const mark = ({ fen, mark, outlook }, place) => Boolean(mark) && mark !== "?!" &&
      svg("text", { x: x(place), y: Math.max(10, Math.min(y(outlook) + (isWhiteToMove(fen) ? -7 : 16), y(0))), class: "name", "text-anchor": "middle" }, mark);
    return [
      svg("polygon", { points: points(closed), class: "area" }),
      svg("polyline", { points: points(course), class: "trace best" }),
      positions.map(mark),
    ];
  });
  drawAlongGame("hardness", 70, [[0, "0"], [1, "1"]], view, (x, y, slot) =>
    positions.map(({ hazard, hard }, place) => svg("rect", {
      x: x(place) - 0.4 * slot, width: 0.8 * slot, y: y(hazard ?? 0), height: y(0) - y(hazard ?? 0),
      class: hard ? "bar hard" : "bar",
    })));
}

// What picks a move out, the most telling first.
function rolesOf(move, position) {
  const roles = [move.uci === position.played && "played", move === position.moves[0] && "best", move.kind];
  return roles.filter(Boolean);
}

// The measures' own scale: a pawn counts for less, the further the game is from level.
const squeezed = (centipawns) => Math.sign(centipawns) * Math.log1p(Math.min(Math.abs(centipawns), 2000) / 100);

function drawDepths(position, tried) {
  const MOST_NAMED = 5, NAMES_WIDTH = 128, LONGEST_NAME = 17, LINE = 14;
  const moves = position.moves ?? [];
  const height = moves.length ? 220 : 0;
  const [element, width] = canvas("depths", height);
  if (!moves.length) return fill(element);
  const isMain = (move) => move.uci === position.played || move === moves[0] || move === tried;
  const named = [...moves.filter(isMain), ...moves.filter((move) => move.kind && !isMain(move))].slice(0, MOST_NAMED);
  const shown = [...named, ...moves.slice(0, 3)].flatMap((move) => move.values.map(squeezed));
  const [low, high] = [Math.min(...shown) - 0.12, Math.max(...shown) + 0.12];
  const [depths, right, bottom] = [moves[0].values.length, width - NAMES_WIDTH, height - 22];
  const x = (column) => MARGIN + ((right - MARGIN) * column) / Math.max(depths - 1, 1);
  const y = (centipawns) => 6 + ((bottom - 6) * (high - squeezed(centipawns))) / (high - low);
  const trace = (move, kind) =>
    svg("polyline", { points: points(move.values.map((value, column) => [x(column), y(value)])), class: `trace ${kind}` });

  let lastTick = -Infinity;
  const ticks = [2000, 1000, 500, 300, 200, 100, 50, 25, 0, -25, -50, -100, -200, -300, -500, -1000, -2000]
    .filter((tick) => y(tick) >= Math.max(6, lastTick + 20) && y(tick) <= bottom && (lastTick = y(tick)))
    .map((tick) => gridLine(y(tick), Math.abs(tick) < 100 ? pawns(tick) : pawns(tick).slice(0, -3), right));
  const every = Math.ceil((depths * 20) / (right - MARGIN));
  const axis = moves[0].values.map((_, column) => column % every === 0 && axisLabel(x(column), height - 6, column + 1, "middle"));

  let lastName = -Infinity;
  const names = moves.filter((move) => named.includes(move)).map((move, place) => {
    const roles = [...(move === tried ? ["tried"] : []), ...rolesOf(move, position)];
    lastName = Math.min(Math.max(y(move.values.at(-1)) + 4, lastName + LINE), bottom - LINE * (named.length - 1 - place));
    const [full, brief] = [2, 1].map((count) => `${move.san} ${roles.slice(0, count).join(", ")}`);
    const text = full.length <= LONGEST_NAME ? full : brief;
    return [trace(move, roles[0]), svg("text", { x: right + 5, y: lastName, class: `name ${roles[0]}` }, text)];
  });
  const others = moves.filter((move) => !named.includes(move)).map((move) => trace(move, "other"));
  // The inner picture cuts off the lines that leave the scale.
  fill(element, ticks, axis, axisLabel(right + 14, height - 6, "depth", "start"), svg("svg", { width, height: bottom }, others), names);
}

