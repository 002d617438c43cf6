// Reads lines of moves. Each move comes with the squares that it changes, so no rule of chess is needed.

/** @import { LineView, OptionView } from "plydepth/views.js" */

/** @typedef {{ uci: string, san: string, changes: string }} Move */
/** @typedef {OptionView & Move & { moves: Move[] }} Option A move that may be tried, with its line read. */

const FILES = "abcdefgh";

/**
 * @param {LineView} line
 * @returns {Move[]}
 */
export function readLine(line) {
  const words = line ? line.split(" ") : [];
  return words.flatMap((uci, place) => (place % 3 ? [] : [{ uci, san: words[place + 1], changes: words[place + 2] }]));
}

/**
 * @template {OptionView} T
 * @param {T} option
 * @returns {T & Option}
 */
export function readOption(option) {
  const moves = readLine(option.line);
  return { ...option, ...moves[0], moves };
}

/** @param {string} fen */
export const isWhiteToMove = (fen) => fen.split(" ")[1] === "w";

/** @param {string} fen */
export const sideToMove = (fen) => (isWhiteToMove(fen) ? "White" : "Black");

/**
 * Returns each piece's letter, by its square.
 * @param {string} fen Only its first field is read.
 */
export function piecesOf(fen) {
  const letters = fen.split(" ")[0].replace(/\d/g, (gap) => " ".repeat(Number(gap))).replaceAll("/", "");
  /** @type {Map<string, string>} */
  const pieces = new Map();
  [...letters].forEach((letter, place) => {
    if (letter !== " ") pieces.set(FILES[place % 8] + (8 - (place >> 3)), letter);
  });
  return pieces;
}

/**
 * Returns the first field of the FEN after some moves.
 * @param {string} fen
 * @param {Move[]} moves
 */
export function placementAfter(fen, moves) {
  const pieces = piecesOf(fen);
  for (const change of moves.flatMap(({ changes }) => changes.match(/.../g) ?? [])) {
    pieces.set(change.slice(0, 2), change[2]);
  }
  /** @param {string} rank */
  const row = (rank) => [...FILES].map((file) => pieces.get(file + rank) ?? "-").join("");
  return [..."87654321"].map(row).join("/").replace(/-+/g, (gap) => String(gap.length));
}

/**
 * Returns moves with their numbers.
 * @param {string} fen
 * @param {Move[]} moves
 * @param {number} skipped So many plies lie between the position and the first of the moves.
 */
export function numbered(fen, moves, skipped = 0) {
  const firstPly = 2 * Number(fen.split(" ")[5]) + (isWhiteToMove(fen) ? 0 : 1) + skipped;
  return moves.map(({ san }, place) => {
    const ply = firstPly + place;
    if (ply % 2 === 0) return `${ply / 2}.${san}`;
    return place === 0 ? `${ply >> 1}...${san}` : san;
  });
}

/**
 * Returns the options that typed text may mean: in SAN, long algebraic or UCI notation, with or without signs.
 * @param {string} text
 * @param {Option[]} options
 */
export function typedOptions(text, options) {
  /** @param {string} move */
  const bare = (move) => move.trim().replace(/^\d+\.+/, "").replace(/e\.p\.$|[-–x:+#=!?()\s]/g, "").replace(/[0o]/g, "O");
  const typed = bare(text);
  if (typed.startsWith("O")) return options.filter(({ san }) => bare(san) === typed);
  /** @param {RegExp} pattern */
  const fitting = (pattern) => {
    const [, letter, file = "", rank = "", target, promotion = ""] = pattern.exec(typed) ?? [];
    if (!target) return [];
    return options.filter(({ uci, san }) => {
      const piece = /^[KQRBN]/.exec(san)?.[0] ?? (san.startsWith("O") ? "K" : "P");
      const isPiece = letter ? piece === letter.toUpperCase() : piece === "P" || Boolean(file && rank);
      return isPiece && uci.startsWith(file.toLowerCase()) && uci[1].startsWith(rank) &&
        uci.slice(2).startsWith((target + promotion).toLowerCase());
    });
  };
  // A small b is a file if that makes a move, and only otherwise a bishop.
  const exact = fitting(/^([KQRBNP])?([a-h])?([1-8])?([a-h][1-8])([QRBNqrbn])?$/);
  return exact.length ? exact : fitting(/^([KQRBNP])?([a-h])?([1-8])?([a-h][1-8])([QRBN])?$/i);
}
