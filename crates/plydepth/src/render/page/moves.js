// Moves and lines. All that are played here were found legal when the page was made.

// From text such as "e2e4 e4 e7e5 e5".
function readLine(text) {
  const words = text ? text.split(" ") : [];
  return words.flatMap((uci, place) => (place % 2 ? [] : [{ uci, san: words[place + 1] }]));
}

// Gives each option its line, and that line's first move.
const withLines = (options) => options.map((option) => ({ ...option, ...readLine(option.line)[0], line: readLine(option.line) }));

const isWhiteToMove = (fen) => fen.split(" ")[1] === "w";

// The pieces, the side to move and the move number are right; no other field is used.
function afterMove(fen, uci) {
  const pieces = piecesOf(fen);
  const [from, to, promotion] = [uci.slice(0, 2), uci.slice(2, 4), uci[4]];
  const isWhite = isWhiteToMove(fen);
  const own = (letter) => (isWhite ? letter.toUpperCase() : letter);
  const [mover, target] = [pieces.get(from), pieces.get(to)];
  const files = to.charCodeAt(0) - from.charCodeAt(0);
  pieces.delete(from);
  if (mover === own("k") && (target === own("r") || Math.abs(files) === 2)) {
    pieces.delete(target ? to : (files > 0 ? "h" : "a") + to[1]);
    pieces.set((files > 0 ? "g" : "c") + to[1], mover).set((files > 0 ? "f" : "d") + to[1], own("r"));
  } else {
    if (mover === own("p") && files && !target) pieces.delete(to[0] + from[1]);
    pieces.set(to, promotion ? own(promotion) : mover);
  }
  const rank = (number) => [..."abcdefgh"].map((file) => pieces.get(file + number) ?? " ").join("").replace(/ +/g, (gap) => gap.length);
  return `${[..."87654321"].map(rank).join("/")} ${isWhite ? "b" : "w"} - - 0 ${Number(fen.split(" ")[5]) + (isWhite ? 0 : 1)}`;
}

const afterMoves = (fen, moves) => moves.reduce((now, { uci }) => afterMove(now, uci), fen);

function numbered(fen, moves) {
  const firstPly = 2 * fen.split(" ")[5] + (isWhiteToMove(fen) ? 0 : 1);
  return moves.map(({ san }, place) => {
    const ply = firstPly + place;
    return ply % 2 === 0 ? `${ply / 2}.${san}` : place === 0 ? `${ply >> 1}...${san}` : san;
  });
}

// The options that typed text may mean: in SAN or UCI notation, with or without signs.
function typedOptions(text, options) {
  const bare = (move) => move.replace(/^\d+\.+/, "").replace(/[0o]/g, "O").replace(/[-x+#=!?\s]/g, "");
  const fitting = (fold) => options.filter(({ uci, san }) => [uci, san].some((own) => fold(bare(own)) === fold(bare(text))));
  const exact = fitting((own) => own);
  return exact.length ? exact : fitting((own) => own.toLowerCase());
}
