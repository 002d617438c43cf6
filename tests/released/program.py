"""A program written against release 625f305. It must never be changed."""

import warnings

import plydepth

ROW = """game ply fen depth nodes white black best best_san best_value played played_san played_value
legal_moves best_swing loss swing complexity relative_depth difficulty discrimination aggregate_swing
weighted_swing steady_difficulty rating chance_of_best expected_loss trap difficulty_rating slope
difficulty_mean difficulty_standard_error"""
SETTINGS = {
    "depth": 4,
    "exact": True,
    "blind": True,
    "threads": 2,
    "scale": 0.5,
    "damping": 2.0,
    "weights": [1, 2, 3],
    "repeats": 2,
    "repeat_seed": 7,
    "rating": 1900,
    "pool": None,
    "model": "tests/formats/model-1.json",
    "net": None,
    "engine": None,
    "book": plydepth.Book("tests/formats/book-1.book"),
}

with warnings.catch_warnings(record=True) as heard:
    warnings.simplefilter("always")
    mate = plydepth.analyse("6k1/5ppp/8/8/8/8/8/R3K3 w - -", **SETTINGS)
    game = list(
        plydepth.analyse_file(["examples/opera.pgn"], language="en", strict=True, **SETTINGS)
    )
assert {warning.category for warning in heard} == {plydepth.InputWarning}
assert (mate.best, mate.moves[0], mate.table.shape, mate.table[0, 3]) == (
    "a1a8",
    "a1a8",
    (15, 4),
    31999,
)
assert mate.fen.startswith("6k1/") and len(mate.swings) == 15 and len(mate.measures) == 7
assert plydepth.Analysis(mate.record).row() == mate.row()

rows = plydepth.records(game)
assert len(rows) == 33 and set(ROW.split()) <= set(rows[0])
assert [rows[0][name] for name in ("ply", "white", "played_san", "rating")] == [
    1,
    "Morphy, Paul",
    "e4",
    1900,
]
assert SETTINGS["book"].probe("startpos")[0]["uci"] == "e2e4"
assert plydepth.measure([[0.1, -0.4], [0, 0.25]], unit=1, weights="uniform")["complexity"] == 2
assert issubclass(plydepth.InputError, ValueError) and issubclass(
    plydepth.EngineError, RuntimeError
)
print(plydepth.__version__)
