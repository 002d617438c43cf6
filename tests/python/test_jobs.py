"""Each job gives in Python what it gives on the command line."""

import csv
import hashlib
import io
import json
import os
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import plydepth

PLYDEPTH = os.environ["PLYDEPTH"]
OPERA = "examples/opera.pgn"
GAMES = [OPERA, "examples/byrne-fischer.pgn"]


def command(*arguments):
    return subprocess.check_output([PLYDEPTH, *arguments], stderr=subprocess.DEVNULL, text=True)


class Jobs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "the model was fitted")

    def assert_rows(self, rows, text):
        """The same columns in the same order, and the same values."""
        expected = list(csv.DictReader(io.StringIO(text)))
        self.assertTrue(expected)
        self.assertEqual([list(row) for row in rows], [list(row) for row in expected])
        for row, cells in zip(rows, expected):
            for name, value in row.items():
                if value is None or isinstance(value, str):
                    self.assertEqual(value or "", cells[name], name)
                elif isinstance(value, list):
                    self.assertEqual(value, cells[name].split(), name)
                else:
                    self.assertEqual(value, json.loads(cells[name]), name)

    def test_rows_have_the_columns_of_the_csv(self):
        book = "tests/formats/book-1.book"
        settings = {"depth": 3, "rating": 2000, "repeats": 2, "book": plydepth.Book(book)}
        rows = plydepth.records(plydepth.analyze_file(OPERA, **settings))
        flags = ["-d3", "--rating=2000", "--repeats=2", f"--book={book}", "-fcsv"]
        self.assert_rows(rows, command("analyze", OPERA, *flags))

    def test_games_and_positions_are_selected(self):
        [game] = plydepth.games(GAMES, player="Fischer", since=1950)
        self.assertEqual((game.number, len(game.moves)), (2, 82))
        self.assertEqual(game.pgn, command("games", *GAMES, "--player=Fischer", "-fpgn"))
        morphys = plydepth.analyze_file(
            GAMES, depth=1, player=["Morphy"], own_moves=True, plies="-6"
        )
        self.assertEqual([one.record["ply"] for one in morphys], [1, 3, 5])
        for wrong in ({"plies": "x"}, {"sample": 2}, {"rated": "all"}, {"time_control": "slow"}):
            with self.subTest(wrong), self.assertRaises(plydepth.InputError):
                list(plydepth.games(GAMES, **wrong))

    def test_reports_keep_the_games_own_comments(self):
        annotated = "tests/cases/annotated.pgn"
        analyses = list(plydepth.analyze_file(annotated, depth=3))
        for kind in ("html", "pgn"):
            expected = command("analyze", annotated, "-d3", "-f", kind)
            self.assertEqual(plydepth.report(analyses, kind), expected)

    def test_a_run_is_interrupted_resumed_and_read_again(self):
        def interrupt(progress):
            if progress.done > 0:
                raise KeyboardInterrupt

        saved, settings = self.folder / "saved.jsonl", {"depth": 8, "threads": 1}
        with self.assertRaises(KeyboardInterrupt):
            plydepth.analyze_to(GAMES, saved, progress=interrupt, **settings)
        self.assertIn(len(saved.read_text().splitlines()), range(1, 115))
        heard = []
        plydepth.analyze_to(GAMES, saved, resume=True, progress=heard.append, **settings)
        self.assertEqual(heard[-1], plydepth.Progress("positions", 115, 115))
        self.assertEqual(saved.read_text(), command("analyze", *GAMES, "-d8", "-fjsonl"))
        self.assertEqual({one.table.shape[1] for one in plydepth.analyze_file(saved)}, {8})
        self.assertEqual(len(list(plydepth.measure_file(saved))), 115)
        with self.assertRaisesRegex(plydepth.InputError, "overwrite"):
            plydepth.analyze_to(saved, saved)

    def test_shards_merge(self):
        parts = [self.folder / name for name in "ab"]
        for part, shard in zip(parts, ("1/2", "2/2")):
            plydepth.analyze_to(OPERA, part, depth=2, shard=shard)
        plydepth.merge(parts, self.folder / "all.csv")
        merged = (self.folder / "all.csv").read_text()
        self.assertEqual(merged, command("analyze", OPERA, "-d2", "-fcsv"))

    def test_each_depth_is_heard_as_it_finishes(self):
        so_far = []
        final = plydepth.analyze("startpos", depth=5, on_depth=so_far.append)
        self.assertEqual([one.table.shape for one in so_far], [(20, d) for d in range(1, 6)])
        self.assertEqual(so_far[2].measures, plydepth.analyze("startpos", depth=3).measures)
        self.assertEqual(so_far[-1].measures, final.measures)
        with self.assertRaises(ZeroDivisionError):
            plydepth.analyze("startpos", depth=64, on_depth=lambda _: 1 / 0)

    def test_a_study_has_the_commands_tables(self):
        study = plydepth.study(GAMES, depth=3, group="player", skip_moves=4)
        command("study", *GAMES, "-d3", "--group=player", "--skip-moves=4", "-o", self.folder)
        for name in ("groups", "auc", "table-4-difficulty"):
            self.assert_rows(study.tables[name], (self.folder / f"{name}.csv").read_text())
        self.assertEqual(study.positions["in the first 4 moves"], 16)
        plydepth.study(GAMES, self.folder / "own", depth=3, group=["player"], skip_moves=4)
        pages = [
            (folder / "report.html").read_text() for folder in (self.folder, self.folder / "own")
        ]
        self.assertEqual(*pages)

    def test_a_model_is_fitted_and_rates_players(self):
        games, model = self.folder / "games.pgn", self.folder / "model.json"
        games.write_text('[WhiteElo "2400"][BlackElo "2600"]\n' + Path(GAMES[1]).read_text())
        fit = plydepth.fit(games, model, depth=3, hold_out="nothing", skip_moves=0)
        self.assertEqual((fit.judged, fit.by_rating[0]["rating"]), (0, 2400))
        later = self.folder / "later.json"
        plydepth.fit(games, later, depth=3, hold_out="nothing", skip_moves=0, prior=model)
        counts = [json.loads(file.read_text())["choices"] for file in (model, later)]
        self.assertEqual(2 * counts[0], counts[1])
        expected = command("players", games, "-d3", "--model", model, "-fcsv")
        self.assert_rows(plydepth.players(games, depth=3, model=model), expected)

    def test_puzzles_are_the_commands(self):
        puzzles, flags = list(plydepth.puzzles(OPERA, depth=6)), ["puzzles", OPERA, "-d6"]
        self.assert_rows([puzzle.row for puzzle in puzzles], command(*flags, "-fcsv"))
        self.assertEqual("".join(puzzle.pgn for puzzle in puzzles), command(*flags))
        self.assertEqual(puzzles[0].analysis.table.shape[1], 10)

    def test_books_are_built_merged_exported_audited_and_played(self):
        parts = [self.folder / name for name in "ab"]
        for games, part in zip(GAMES, parts):
            plydepth.Book.build(games, part, moves=10)
        book = plydepth.Book.merge(parts, self.folder / "merged")
        command("book", "build", *GAMES, "--moves=10", "-o", self.folder / "whole")
        self.assertEqual(book.path.read_bytes(), (self.folder / "whole").read_bytes())
        book.export(self.folder / "book.bin")
        drawn = plydepth.best_move("startpos", opening_book=self.folder / "book.bin")
        self.assertEqual(drawn["reason"], "opening_book")
        guided = plydepth.best_move("startpos", book=book, depth=5)
        flags = ["startpos", "--book", book.path, "-d5", "-fjson"]
        self.assertEqual(guided, json.loads(command("bestmove", *flags)))
        refuted = book.audit(min_games=1, margin=40, depth=5)
        flags = [book.path, "--min-games=1", "--margin=40", "-d5", "-fjson"]
        lines = command("book", "audit", *flags).splitlines()
        self.assertTrue(lines)
        self.assertEqual(refuted, [json.loads(line) for line in lines])

    def test_another_engine_is_checked_and_played(self):
        engine = {"engine": "/usr/games/glaurung", "engine_options": {"Hash": 4}}
        with self.assertWarnsRegex(plydepth.InputWarning, "first 5"):
            report = plydepth.crosscheck(OPERA, limit=5, depth=3, **engine)
        self.assertEqual((report["positions"], report["external_engine"][:8]), (5, "Glaurung"))
        games = self.folder / "games.pgn"
        score = plydepth.match("self", "self", "examples/openings.epd", games=2, depth=2, pgn=games)
        self.assertEqual((score["pairs"], score["elo"]["value"]), ([0, 0, 1, 0, 0], 0))
        self.assertEqual(len(list(plydepth.games(games))), 2)

    def test_a_network_is_tuned(self):
        games, net = self.folder / "games.pgn", self.folder / "net"
        moves = " ".join(next(plydepth.games(OPERA)).moves)
        games.write_text("".join(f'[White "{name}"]\n{moves} *\n' for name in range(40)))
        report = plydepth.tune(games, net, games=2, nodes=200)
        self.assertEqual((sum(report["positions"]), sum(report["match"]["games"])), (160, 2))
        used = plydepth.analyze("startpos", depth=1, net=net).record["net"]
        self.assertEqual(used, hashlib.sha256(net.read_bytes()).hexdigest()[:12])
