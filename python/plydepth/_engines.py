"""plydepth beside other engines, and tuning its network."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ._job import Job, engine
from ._options import Batch, File, Files, Monitoring, Reading

if TYPE_CHECKING:
    from typing_extensions import Unpack


def crosscheck(files: Files, *, limit: int = 10_000, **keywords: "Unpack[Batch]") -> dict[str, Any]:
    """Our tables against those of `engine=`, as `plydepth crosscheck --format json` has it."""
    report: dict[str, Any] = Job("crosscheck", Batch, keywords, files, limit).result()
    return report


def match(
    first: File,
    second: File,
    openings: Files,
    *,
    games: int = 100,
    nodes: int | None = None,
    depth: int | None = None,
    movetime: int | None = None,
    tc: str | None = None,
    sprt: tuple[float, float] | None = None,
    pgn: File | None = None,
    concurrency: int = 1,
    adjudicate: bool = False,
    seed: int | None = None,
    first_options: Mapping[str, object] | None = None,
    second_options: Mapping[str, object] | None = None,
    engine_timeout: float | None = None,
    **monitoring: "Unpack[Monitoring]",
) -> dict[str, Any]:
    """Plays two UCI engines, either of which may be "self", and gives the first one's score."""
    engines = [
        engine(None if program == "self" else program, options, engine_timeout)
        for program, options in ((first, first_options), (second, second_options))
    ]
    options = {
        "engines": engines,
        "nodes": nodes,
        "depth": depth,
        "movetime": movetime,
        "tc": tc,
        "games": games,
        "concurrency": concurrency,
        "adjudicate": adjudicate,
        "sprt": sprt and f"{sprt[0]},{sprt[1]}",
        "seed": seed,
    }
    return _score(Job("match", Monitoring, monitoring, openings, options, output=pgn).result())


def tune(
    files: Files,
    output: File,
    *,
    positions: int = 200_000,
    depth: int = 1,
    rounds: int = 1,
    games: int = 200,
    nodes: int = 5000,
    net: File | None = None,
    threads: int = 0,
    **reading: "Unpack[Reading]",
) -> dict[str, Any]:
    """Tunes the network on the moves of games, writes it for `net=`, and says what changed."""
    options = {"positions": positions, "depth": depth, "rounds": rounds}, games, nodes
    report, played = Job(
        "tune", Reading, reading, files, options, output=output, net=net, threads=threads
    ).result()
    return {**report, "match": played and _score(played)}


def _score(result: tuple[dict[str, Any], dict[str, Any]]) -> dict[str, Any]:
    elo, score = result
    return {**score, "elo": elo}
