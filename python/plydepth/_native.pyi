from collections.abc import Mapping, Sequence
from os import PathLike

__version__: str

class InputError(ValueError): ...
class EngineError(RuntimeError): ...

class Book:
    def __init__(self, path: str | PathLike[str]) -> None: ...
    def probe(self, place: tuple[str, list[str], bool]) -> str: ...

class Stream:
    @staticmethod
    def of_position(
        place: tuple[str, list[str], bool], options: Mapping[str, object]
    ) -> Stream: ...
    @staticmethod
    def of_files(
        files: Sequence[str | PathLike[str]],
        language: str,
        strict: bool,
        options: Mapping[str, object],
    ) -> Stream: ...
    def next_message(self) -> tuple[str, str] | None: ...
    def close(self) -> None: ...

def measure(
    rows: list[list[float]], constants: tuple[float, float, str | Sequence[float]]
) -> str: ...
