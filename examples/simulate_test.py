"""Writes a simulated multiple-choice test: items.csv and responses.csv in a folder.

Each option has a merit from 0 to 1 at each of five depths of thought. In half of the items, a
wrong option looks right until some depth. Abler people think deeper and choose more surely.
"""

import argparse
import csv
import math
import random
from pathlib import Path

ITEMS, PEOPLE, DEPTHS, OPTIONS = 60, 200, 5, "ABCD"


def merits(rng: random.Random) -> list[list[float]]:
    """A row for each option."""
    right, lure = rng.sample(range(len(OPTIONS)), 2)
    shows_at = rng.choice([0, rng.randrange(1, DEPTHS)])
    rows = [[round(rng.uniform(0.1, 0.6), 2) for _ in range(DEPTHS)] for _ in OPTIONS]
    for depth in range(DEPTHS):
        rows[right if depth >= shows_at else lure][depth] = 1.0
    return rows


def answer(rng: random.Random, rows: list[list[float]], ability: float) -> str:
    depth = min(DEPTHS - 1, max(0, round(rng.gauss(2 + ability, 1))))
    weights = [math.exp((5 + ability) * row[depth]) for row in rows]
    return rng.choices(OPTIONS, weights)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(1)
    items = {f"q{number}": merits(rng) for number in range(1, ITEMS + 1)}
    with (folder / "items.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["item", "option", "depth", "value"])
        for item, rows in items.items():
            for option, row in zip(OPTIONS, rows, strict=True):
                writer.writerows([item, option, depth, value] for depth, value in enumerate(row, 1))
    with (folder / "responses.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["person", "item", "choice"])
        for person in range(1, PEOPLE + 1):
            ability = rng.gauss(0, 1)
            for item, rows in items.items():
                writer.writerow([f"p{person:03}", item, answer(rng, rows, ability)])


if __name__ == "__main__":
    main()
