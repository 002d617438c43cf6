"""Measures how hard a chess decision is.

>>> import plydepth
>>> analysis = plydepth.analyze("6k1/5ppp/8/8/8/8/8/R3K3 w - -", depth=6)
>>> analysis.best, analysis.table.shape
('a1a8', (15, 6))
"""

from ._analysis import Analysis, records
from ._book import Book
from ._measuring import measure
from ._native import EngineError, InputError, __version__
from ._search import InputWarning, analyze, analyze_file

analyse = analyze
analyse_file = analyze_file

__all__ = [
    "Analysis",
    "Book",
    "EngineError",
    "InputError",
    "InputWarning",
    "__version__",
    "analyse",
    "analyse_file",
    "analyze",
    "analyze_file",
    "measure",
    "records",
]
