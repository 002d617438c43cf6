"""Searching positions and files."""

import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._analysis import Analysis
from ._book import Book
from ._native import InputError, Stream
from ._position import Board, place

if TYPE_CHECKING:
    from typing_extensions import Unpack

File = str | PathLike[str]


class InputWarning(UserWarning):
    """A fault in the input that reading went on from, or a model that does not suit."""


class Settings(TypedDict, total=False):
    """Each is the command's flag of the same name."""

    depth: int
    exact: bool
    blind: bool
    threads: int
    scale: float
    damping: float
    weights: str | Sequence[float]
    repeats: int
    repeat_seed: int
    rating: int | Literal["own"] | None
    pool: Literal["over-the-board", "online"] | None
    model: File | None
    net: File | None
    engine: File | None
    book: Book | None


DEFAULTS: dict[str, Any] = dict.fromkeys(Settings.__annotations__) | {
    "depth": 12,
    "exact": False,
    "blind": False,
    "threads": 0,
    "scale": 1.0,
    "damping": 1.0,
    "weights": "linear",
    "repeats": 0,
    "repeat_seed": 1,
}
LIMITS = {"depth": 64, "threads": 4096, "repeats": 1000, "repeat_seed": 2**64 - 1, "rating": 65535}


def analyze(position: str | Board, **settings: "Unpack[Settings]") -> Analysis:
    """Searches every legal move of a FEN, "startpos" or a python-chess board, at every depth."""
    [analysis] = _analyses(Stream.of_position(place(position), _options(settings)), stacklevel=3)
    return analysis


def analyze_file(
    files: File | Iterable[File],
    *,
    language: str = "en",
    strict: bool = False,
    **settings: "Unpack[Settings]",
) -> Iterator[Analysis]:
    """Each position of PGN games or of EPD, FEN and CSV lists, in order, searched on all cores."""
    paths = [files] if isinstance(files, str | PathLike) else list(files)
    return _analyses(Stream.of_files(paths, language, strict, _options(settings)), stacklevel=2)


def _options(settings: Settings) -> dict[str, Any]:
    for name, value in settings.items():
        if name not in DEFAULTS:
            raise TypeError(f"there is no setting {name!r}; there are {', '.join(DEFAULTS)}")
        if name in LIMITS and isinstance(value, int) and not 0 <= value <= LIMITS[name]:
            raise InputError(f"{name} is {value}, which is negative or above {LIMITS[name]}")
    options: dict[str, Any] = {**DEFAULTS, **settings}
    options["constants"] = options["scale"], options["damping"], options["weights"]
    if options["book"] is not None:
        if not isinstance(options["book"], Book):
            raise TypeError("book is a plydepth.Book")
        options["book"] = options["book"]._native
    return options


def _analyses(stream: Stream, stacklevel: int) -> Iterator[Analysis]:
    try:
        while message := stream.next_message():
            kind, text = message
            if kind == "warning":
                warnings.warn(text, InputWarning, stacklevel=stacklevel)
            else:
                yield Analysis(json.loads(text))
    finally:
        stream.close()
