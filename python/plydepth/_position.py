"""A FEN or a python-chess board, without depending on python-chess."""

from collections.abc import Sequence
from typing import Protocol

from ._native import InputError


class Move(Protocol):
    def uci(self) -> str: ...


class Board(Protocol):
    @property
    def chess960(self) -> bool: ...
    @property
    def move_stack(self) -> Sequence[Move]: ...
    def root(self) -> "Board": ...
    def fen(self) -> str: ...


def place(position: str | Board) -> tuple[str, list[str], bool]:
    """A board's moves go along, since repetitions count them."""
    if isinstance(position, str):
        return position, [], False
    if not hasattr(position, "move_stack"):
        raise TypeError(f"a position is a FEN or a chess.Board, not {type(position).__name__}")
    variant = getattr(position, "uci_variant", "chess")
    if variant != "chess":
        raise InputError(f"the board is of {variant}, not of chess or Chess960")
    moves = [move.uci() for move in position.move_stack]
    return position.root().fen(), moves, position.chess960
