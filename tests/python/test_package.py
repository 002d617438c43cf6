"""The installed Python package, beside the command."""

import doctest
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

import chess
import chess.variant
import numpy as np
import pandas as pd
import plydepth
import psutil

PLYDEPTH = os.environ["PLYDEPTH"]
OPERA = "examples/opera.pgn"
BOOK = "tests/formats/book-1.book"


def command(*arguments):
    lines = subprocess.check_output([PLYDEPTH, *arguments], stderr=subprocess.DEVNULL)
    return [json.loads(line) for line in lines.splitlines()]


class Package(unittest.TestCase):
    def test_its_own_example_runs(self):
        self.assertEqual(doctest.testmod(plydepth), (0, 3))

    def test_the_manuals_example_runs(self):
        example = Path("docs/python.md").read_text().split("```python\n")[1].split("```")[0]
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "examples").symlink_to(Path("examples").absolute())
        check = "assert set(frame.black) == {'Fischer, Robert James'} and len(groups) > 1"
        script = [sys.executable, "-c", example + check]
        subprocess.run(script, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    def test_a_file_gives_the_commands_records(self):
        analyses = list(plydepth.analyze_file(Path(OPERA), depth=4, scale=0.5, repeats=2))
        flags = ["-d4", "--scale=0.5", "--repeats=2", "-fjsonl"]
        self.assertEqual([one.record for one in analyses], command("analyze", OPERA, *flags))
        frame = pd.DataFrame(plydepth.records(analyses))
        self.assertEqual((len(frame), frame.played_san.iloc[-1]), (33, "Rd8#"))
        self.assertEqual({frame.difficulty.dtype, frame.difficulty_mean.dtype}, {np.dtype(float)})

    def test_a_board_brings_its_history(self):
        board, moves = chess.Board(), ["Nf3", "Nf6", "Ng1", "Ng8", "e4"]
        for move in moves:
            board.push_san(move)
        analysis = plydepth.analyze(board, rating=2000)
        [record] = command("position", " ".join(moves), "--rating=2000", "-fjson")
        self.assertEqual(analysis.record, record)
        self.assertEqual(set(analysis.moves), {move.uci() for move in board.legal_moves})
        castles = chess.Board("4k3/8/8/8/8/8/8/4K2R w K -", chess960=True)
        self.assertIn("e1h1", plydepth.analyze(castles, depth=2).moves)

    def test_any_array_is_measured(self):
        analysis = plydepth.analyze("startpos", depth=5)
        measured = plydepth.measure(analysis.table)
        np.testing.assert_array_equal(measured.pop("swing"), analysis.swings)
        np.testing.assert_array_equal(measured.pop("points_lost"), analysis.points_lost)
        self.assertEqual(measured, analysis.measures | {"hazard": analysis.hazard})
        self.assertEqual(plydepth.measure([[0.1, -0.4], [0, 0.25]], unit=1)["complexity"], 2)
        self.assertEqual(plydepth.analyze("7k/5Q2/6K1/8/8/8/8/8 b - -").table.shape, (0, 10))

    def test_a_book_is_probed(self):
        book = plydepth.Book(BOOK)
        [probe] = command("book", "probe", BOOK, "startpos", "-fjson")
        self.assertEqual(book.probe(chess.Board()), probe["moves"])
        marked = plydepth.analyze("startpos", depth=1, book=book).record["moves"]
        self.assertEqual(sum("book" in move for move in marked), len(probe["moves"]))

    def test_exceptions_say_what_is_wrong(self):
        faults = [
            (plydepth.InputError, "king is missing", plydepth.analyze, "8/8/8/8/8/8/8/K7 w - -"),
            (plydepth.InputError, "atomic", plydepth.analyze, chess.variant.AtomicBoard()),
            (TypeError, "chess.Board", plydepth.analyze, 5),
            (FileNotFoundError, "nowhere.pgn", plydepth.analyze_file, "nowhere.pgn"),
            (FileNotFoundError, "nowhere.book", plydepth.Book, "nowhere.book"),
            (plydepth.InputError, OPERA, plydepth.Book, OPERA),
            (plydepth.InputError, "not a number", plydepth.measure, [[1, np.nan], [1, 2]]),
            (plydepth.InputError, "2 dimensions", plydepth.measure, [1, 2]),
        ]
        for kind, words, function, argument in faults:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                function(argument)
        settings = [
            (plydepth.InputError, {"depth": 0}),
            (plydepth.InputError, {"depth": -1}),
            (TypeError, {"dpeth": 3}),
            (plydepth.EngineError, {"engine": "no-such-engine"}),
        ]
        for kind, setting in settings:
            with self.subTest(setting), self.assertRaises(kind):
                plydepth.analyze("startpos", **setting)

    def test_a_faulty_game_is_a_warning_unless_strict(self):
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "games.pgn"
        file.write_text("1. e4 e4 *\n\n1. d4 *\n")
        with self.assertWarnsRegex(plydepth.InputWarning, "games.pgn, line 1"):
            self.assertEqual(len(list(plydepth.analyze_file(file, depth=1))), 1)
        with self.assertRaisesRegex(plydepth.InputError, "line 1"):
            list(plydepth.analyze_file(file, depth=1, strict=True))

    def test_other_threads_run_and_ctrl_c_ends_an_endless_search(self):
        threads = psutil.Process().num_threads()
        # The timer can only fire if the search has let go of the interpreter.
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with self.assertRaises(KeyboardInterrupt):
            plydepth.analyze("startpos", depth=64)
        deadline = time.monotonic() + 60
        while psutil.Process().num_threads() > threads:
            self.assertLess(time.monotonic(), deadline, "the search goes on")
            time.sleep(0.01)

    def test_the_example_scripts_run(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        plot = ["examples/plot_games.py", OPERA, folder / "plot.png", "--depth=4"]
        for script in (plot, ["examples/simulate_test.py", folder]):
            subprocess.run([sys.executable, *script], check=True)
        self.assertTrue((folder / "plot.png").read_bytes().startswith(b"\x89PNG"))
        self.assertEqual(len(command("measure", folder / "items.csv", "--unit=1")), 60)
