"""Polyglot books, against python-chess and PolyGlot."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess
import chess.pgn
import chess.polyglot

PLYDEPTH = os.environ["PLYDEPTH"]


def lively_game(rng):
    """Random, but fond of pawn moves and castling, which the format treats specially."""
    board = chess.Board()
    while len(board.move_stack) < 60 and not board.is_game_over():
        moves = list(board.legal_moves)
        special = [move for move in moves if board.is_castling(move) or move.promotion]
        pawns = [move for move in moves if board.piece_type_at(move.from_square) == chess.PAWN]
        board.push(rng.choice(special or (pawns if pawns and rng.random() < 0.4 else moves)))
    return board


class Books(unittest.TestCase):
    def test_our_export_has_the_entries_of_polyglots_book_and_we_read_theirs(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        pgn, book, ours, theirs = (folder / name for name in ("g.pgn", "b", "o.bin", "t.bin"))
        rng = random.Random(1)
        boards = [lively_game(rng) for _ in range(150)]
        games = [chess.pgn.Game.from_board(board) for board in boards]
        for game in games:
            game.headers["Result"] = "1/2-1/2"
        pgn.write_text("\n\n".join(map(str, games)) + "\n\n")
        subprocess.check_call([PLYDEPTH, "book", "build", pgn, "-o", book])
        subprocess.check_call([PLYDEPTH, "book", "export", book, "-o", ours])
        flags = ["-pgn", pgn, "-bin", theirs, "-max-ply", "60", "-min-game", "1"]
        subprocess.check_output(["/usr/games/polyglot", "make-book", *flags])

        def entries(path):
            data = path.read_bytes()
            return sorted(data[start : start + 10] for start in range(0, len(data), 16))

        self.assertEqual(entries(ours), entries(theirs))
        reader = self.enterContext(chess.polyglot.open_reader(ours))
        rare = []
        for board in boards:
            while board.move_stack:
                move = board.pop()
                self.assertIn(move, [entry.move for entry in reader.find_all(board)])
                if board.is_castling(move) or move.promotion or board.is_en_passant(move):
                    rare.append((board.fen(), move.uci()))
        self.assertGreater(len(rare), 30)
        for fen, uci in rare:
            command = [PLYDEPTH, "book", "probe", theirs, fen, "--format", "json"]
            moves = json.loads(subprocess.check_output(command))["moves"]
            self.assertIn(uci, [known["uci"] for known in moves])
