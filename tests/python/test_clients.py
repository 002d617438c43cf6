"""python-chess and PolyGlot as clients of `plydepth uci`, and python-chess as an oracle."""

import json
import os
import subprocess
import unittest

import chess
import chess.engine
import chess.pgn
from chess.engine import Limit, SimpleEngine

PLYDEPTH = os.environ["PLYDEPTH"]
MATE_IN_TWO = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"


class Clients(unittest.TestCase):
    def engine(self):
        return self.enterContext(SimpleEngine.popen_uci([PLYDEPTH, "uci"], timeout=120))

    def test_whole_games_with_pondering_and_two_threads(self):
        engine = self.engine()
        engine.configure({"Threads": 2, "Hash": 4, "Move Overhead": 5})
        for board in (chess.Board(), chess.Board.from_chess960_pos(700)):
            while not board.is_game_over(claim_draw=True):
                move = engine.play(board, Limit(depth=4), ponder=True).move
                self.assertIn(move, board.legal_moves)
                board.push(move)

    def test_principal_variations_are_legal_and_ranked(self):
        lines = self.engine().analyse(chess.Board(), Limit(depth=9), multipv=4)
        self.assertEqual(len({line["pv"][0] for line in lines}), 4)
        scores = [line["score"].white() for line in lines]
        self.assertEqual(scores, sorted(scores, reverse=True))
        for line in lines:
            self.assertGreater(len(chess.Board().variation_san(line["pv"]).split()), 5)

    def test_endless_analysis_finds_the_mate(self):
        with self.engine().analysis(chess.Board(MATE_IN_TWO)) as analysis:
            info = next(info for info in analysis if info["depth"] >= 8)
        self.assertEqual(info["score"].white(), chess.engine.Mate(2))

    def test_polyglot_plays_through_us(self):
        command = ["/usr/games/polyglot", "-noini", "-ec", f'"{PLYDEPTH}" uci']
        with SimpleEngine.popen_xboard(command, timeout=120) as engine:
            self.assertIn("plydepth", engine.id["name"])
            board = chess.Board(MATE_IN_TWO)
            for _ in range(3):
                board.push(engine.play(board, Limit(depth=6)).move)
            self.assertTrue(board.is_checkmate())

    def test_records_agree_with_python_chess(self):
        path = "examples/byrne-fischer.pgn"
        command = [PLYDEPTH, "analyze", path, "--depth", "2", "--format", "jsonl"]
        records = map(json.loads, subprocess.check_output(command).splitlines())
        with open(path, encoding="utf-8") as file:
            game = chess.pgn.read_game(file)
        board = game.board()
        for record, played in zip(records, game.mainline_moves(), strict=True):
            self.assertEqual((record["fen"], record["played"]), (board.fen(), played.uci()))
            self.assertEqual(
                {row["uci"]: row["san"] for row in record["moves"]},
                {move.uci(): board.san(move) for move in board.legal_moves},
            )
            board.push(played)
