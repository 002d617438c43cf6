import json
from os import PathLike
from typing import Any

from . import _native
from ._position import Board, place


class Book:
    """An extended book that `plydepth book build` wrote."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._native = _native.Book(path)

    def probe(self, position: str | Board) -> list[dict[str, Any]]:
        """The known moves, largest bonus first, as `plydepth book probe --format json` has them."""
        moves: list[dict[str, Any]] = json.loads(self._native.probe(place(position)))
        return moves
