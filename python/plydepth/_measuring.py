import json
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._job import Job, request
from ._options import File, Monitoring


def measure(
    values: ArrayLike,
    *,
    unit: float = 100.0,
    scale: float = 1.0,
    damping: float = 1.0,
    weights: str | Sequence[float] = "linear",
) -> dict[str, Any]:
    """The measures of any table: a row for each option, a column for each depth, higher better.

    `unit` is the value that counts as a pawn does. The result has each measure by name, and
    `swing` and `points_lost`, arrays in the order of the rows.
    """
    try:
        table = np.asarray(values, dtype=np.float64)
    except ValueError as error:
        raise _native.InputError(f"not a table of numbers: {error}") from error
    if table.ndim != 2:
        raise _native.InputError(f"a table has 2 dimensions, options by depths, not {table.ndim}")
    if not 0 < unit < math.inf:
        raise _native.InputError(f"a unit is a number above 0, not {unit}")
    rows = (table * (100.0 / unit)).tolist()
    constants = request({"scale": scale, "damping": damping, "weights": weights})
    measured: dict[str, Any] = json.loads(_native.measure(rows, constants))
    arrays = {name: np.array(measured[name], dtype=np.float64) for name in ("swing", "points_lost")}
    return measured | arrays


def measure_file(
    file: File,
    *,
    unit: float = 100.0,
    scale: float = 1.0,
    damping: float = 1.0,
    weights: str | Sequence[float] = "linear",
    model: File | None = None,
    rating: int | None = None,
) -> Iterator[dict[str, Any]]:
    """The lines of `plydepth measure`: for JSON lines, saved analysis or a long CSV."""
    if (model is None) != (rating is None):
        raise _native.InputError("a forecast needs both a model and a rating")
    given: dict[str, Any] = {"scale": scale, "damping": damping, "weights": weights}
    job = Job("measure", Monitoring, {}, file, unit, model=model, rating=rating, **given)
    return job.items(stacklevel=2)
