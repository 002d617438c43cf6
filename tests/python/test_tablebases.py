"""Syzygy tables, with python-chess's reader as the oracle. `.ci/run` fetches the tables."""

import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess
import chess.engine
import chess.syzygy

PLYDEPTH = os.environ["PLYDEPTH"]
TABLES = "target/syzygy"
ENDINGS = ["KQkr", "KRkn", "KRkp", "KBNk", "KPkp", "KQkp", "KNNk", "KRk"]
BISHOP_AND_KNIGHT = "8/8/8/4k3/8/8/8/KBN5 w - - {clock} 80"


def analyze(fens, tables=TABLES):
    command = [PLYDEPTH, "analyze", "-", "-d3", "-fjsonl", "--syzygy", tables]
    return subprocess.run(
        command, input="\n".join(fens), capture_output=True, text=True, check=False
    )


def records(fens):
    done = analyze(fens)
    assert (done.returncode, done.stderr) == (0, ""), done
    return [json.loads(line) for line in done.stdout.splitlines()]


def random_board(ending, rng):
    while True:
        board = chess.Board.empty()
        for symbol, square in zip(ending, rng.sample(chess.SQUARES, len(ending)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            return board


class Tablebases(unittest.TestCase):
    def test_every_move_wins_draws_or_loses_as_the_tables_say(self):
        rng = random.Random(1)
        boards = [random_board(ending, rng) for ending in ENDINGS for _ in range(12)]
        with chess.syzygy.open_tablebase(TABLES) as oracle:
            for board, record in zip(boards, records(b.fen() for b in boards), strict=True):
                for row in record["moves"]:
                    board.push_uci(row["uci"])
                    expected, value = -oracle.probe_wdl(board), row["values"][-1]
                    found = 2 * (value > 19_000) - 2 * (value < -19_000) if value else 0
                    self.assertEqual((found, value == 0), (expected, expected == 0), board.fen())
                    board.pop()

    def test_a_win_that_the_fifty_move_rule_cuts_off_is_a_draw(self):
        with chess.syzygy.open_tablebase(TABLES) as oracle:
            plies = oracle.probe_dtz(chess.Board(BISHOP_AND_KNIGHT.format(clock=0)))
        early, late = records(BISHOP_AND_KNIGHT.format(clock=c - plies) for c in (98, 102))
        self.assertGreater(early["moves"][0]["values"][-1], 19_000)
        self.assertEqual(late["moves"][0]["values"][-1], 0)

    def test_a_rounded_distance_at_the_limit_is_played_out(self):
        # Only a pawn move or a capture within two plies would escape the rule, and none wins.
        (record,) = records(["8/8/4K3/2p5/4P2k/8/8/8 w - - 98 90"])
        self.assertEqual(record["moves"][0]["values"][-1], 0)

    def test_an_empty_entry_among_the_folders_is_passed_over(self):
        done = analyze([BISHOP_AND_KNIGHT.format(clock=0)], f":{TABLES}:")
        self.assertGreater(json.loads(done.stdout)["moves"][0]["values"][-1], 19_000)

    def test_it_mates_with_bishop_and_knight_at_depth_one(self):
        board = chess.Board(BISHOP_AND_KNIGHT.format(clock=30))
        with chess.engine.SimpleEngine.popen_uci(PLYDEPTH) as engine:
            engine.configure({"SyzygyPath": TABLES})
            while not board.is_game_over(claim_draw=True):
                board.push(engine.play(board, chess.engine.Limit(depth=1)).move)
        self.assertTrue(board.is_checkmate())

    def test_a_missing_table_is_a_warning_and_a_damaged_one_an_error(self):
        fens = [BISHOP_AND_KNIGHT.format(clock=0)] * 2
        with tempfile.TemporaryDirectory() as folder:
            self.assertIn("no Syzygy table", analyze(fens, folder).stderr)
            shutil.copy(f"{TABLES}/KQvKR.rtbw", folder)
            missing = analyze(fens, folder)
            self.assertEqual((missing.returncode, missing.stderr.count("is missing")), (0, 1))

            shutil.copytree(TABLES, folder, dirs_exist_ok=True)
            table = Path(folder, "KBNvK.rtbw")
            whole = table.read_bytes()
            for damaged in (whole[:1000], bytes(len(whole))):
                table.write_bytes(damaged)
                refused = analyze(fens, folder)
                self.assertEqual((refused.returncode, refused.stdout), (1, ""))
                self.assertIn("KBNvK.rtbw", refused.stderr)
