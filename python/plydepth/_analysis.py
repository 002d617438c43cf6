"""One analysed position, as arrays and as a flat row."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

MEASURES = (
    "complexity",
    "relative_depth",
    "difficulty",
    "discrimination",
    "aggregate_swing",
    "weighted_swing",
    "steady_difficulty",
)
FORECASTS = ("rating", "chance_of_best", "expected_loss", "trap", "difficulty_rating", "slope")


@dataclass(frozen=True, repr=False)
class Analysis:
    """`record` has every field that `plydepth analyze --format jsonl` writes."""

    record: dict[str, Any]

    @property
    def fen(self) -> str:
        return str(self.record["fen"])

    @property
    def best(self) -> str | None:
        """In UCI notation; None if the game is over."""
        return self.moves[0] if self.moves else None

    @property
    def moves(self) -> list[str]:
        """Every legal move in UCI notation, best first."""
        return [move["uci"] for move in self.record["moves"]]

    @property
    def table(self) -> NDArray[np.int32]:
        """Centipawns for the side to move: a row for each of `moves`, a column for each depth."""
        rows = [move["values"] for move in self.record["moves"]]
        return np.array(rows, dtype=np.int32).reshape(len(rows), self.record["depth"])

    @property
    def swings(self) -> NDArray[np.float64]:
        """One for each of `moves`."""
        return np.array([move["swing"] for move in self.record["moves"]], dtype=np.float64)

    @property
    def measures(self) -> dict[str, float | None]:
        """By name; each is None with fewer than two moves or depths."""
        return {name: self.record.get(name) for name in MEASURES}

    def row(self) -> dict[str, Any]:
        """Plain values only, for a data frame. `loss` and `swing` are the played move's."""
        record, tags = self.record, self.record.get("tags", {})
        moves: dict[str, dict[str, Any]] = {move["uci"]: move for move in record["moves"]}
        best, played = (moves.get(record.get(name) or "", {}) for name in ("best", "played"))
        row = {name: record.get(name) for name in ("game", "ply", "fen", "depth", "nodes")}
        row |= {"white": tags.get("White"), "black": tags.get("Black")}
        for name, move in (("best", best), ("played", played)):
            row[name], row[f"{name}_san"] = move.get("uci"), move.get("san")
            row[f"{name}_value"] = move["values"][-1] if move else None
        row |= {"legal_moves": len(record["moves"]), "best_swing": best.get("swing")}
        row |= {"loss": played.get("loss"), "swing": played.get("swing"), **self.measures}
        if "forecast" in record:
            row |= {name: record["forecast"][name] for name in FORECASTS}
        for name, spread in record.get("repeats", {}).items():
            row |= {f"{name}_{part}": spread[part] for part in ("mean", "standard_error")}
        return row

    def __repr__(self) -> str:
        return f"Analysis({self.fen!r}, depth={self.record['depth']}, best={self.best!r})"


def records(analyses: Iterable[Analysis]) -> list[dict[str, Any]]:
    """A flat row for each, ready for `pandas.DataFrame`."""
    return [analysis.row() for analysis in analyses]
