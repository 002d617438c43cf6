"""Extended books, and the move that the engine plays with them."""

import json
from typing import TYPE_CHECKING, Any

from . import _native
from ._job import Job, text
from ._options import File, Files, Monitoring, Reading, Searching
from ._position import Board, place

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Book:
    """An extended book in a file."""

    def __init__(self, path: File) -> None:
        self.path = path
        self._native = _native.Book(path)

    @classmethod
    def build(
        cls,
        files: Files,
        output: File,
        *,
        moves: int = 30,
        as_of: str | int | None = None,
        **reading: "Unpack[Reading]",
    ) -> "Book":
        """Mines the selected games, up to a move number, into a book."""
        options = {"moves": moves, "as_of": text(as_of)}
        Job("build_book", Reading, reading, files, options, output=output).result()
        return cls(output)

    @classmethod
    def merge(
        cls,
        books: Files,
        output: File,
        *,
        as_of: str | int | None = None,
        **monitoring: "Unpack[Monitoring]",
    ) -> "Book":
        """Joins books; a game that is in several counts once."""
        Job("merge_books", Monitoring, monitoring, books, text(as_of), output=output).result()
        return cls(output)

    def probe(self, position: str | Board) -> list[dict[str, Any]]:
        """The known moves, largest bonus first, as `plydepth book probe --format json` has them."""
        moves: list[dict[str, Any]] = json.loads(self._native.probe(place(position)))
        return moves

    def export(self, output: File, *, min_games: int = 1) -> None:
        """Writes a Polyglot opening book."""
        Job("export_book", Monitoring, {}, (), min_games, output=output, book=self._native).result()

    def audit(
        self,
        start: str | Board = "startpos",
        *,
        min_games: int = 10,
        positions: int = 1000,
        margin: int = 100,
        **searching: "Unpack[Searching]",
    ) -> list[dict[str, Any]]:
        """The popular moves that the search refutes."""
        options = {"min_games": min_games, "positions": positions, "margin": margin}
        job = Job(
            "audit_book", Searching, searching, (), options, place=place(start), book=self._native
        )
        return list(job.items())


def best_move(
    position: str | Board,
    *,
    book: Book | None = None,
    opening_book: File | None = None,
    automatic: int | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    movetime: int | None = None,
    seed: int = 1,
    net: File | None = None,
    syzygy: File | None = None,
) -> dict[str, Any]:
    """The move that the engine plays and why, as `plydepth bestmove --format json` has it."""
    limits = {"depth": depth, "nodes": nodes, "movetime": movetime, "seed": seed}
    options = limits, opening_book, automatic
    given: dict[str, Any] = {"book": book and book._native, "net": net, "syzygy": syzygy}
    job = Job("best_move", Monitoring, {}, (), options, place=place(position), **given)
    best: dict[str, Any] = job.result()
    return best
