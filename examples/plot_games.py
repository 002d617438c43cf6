"""From games to a plot: what the moves played lost, by how hard their positions were.

python examples/plot_games.py examples/byrne-fischer.pgn plot.png

It needs pandas and matplotlib beside plydepth.
"""

import argparse

import pandas as pd
import plydepth
from matplotlib.figure import Figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games")
    parser.add_argument("picture")
    parser.add_argument("--depth", type=int, default=10)
    arguments = parser.parse_args()

    analyses = plydepth.analyze_file(arguments.games, depth=arguments.depth)
    moves = pd.DataFrame(plydepth.records(analyses)).dropna(subset=["hazard", "points_lost"])
    bins = moves.groupby(pd.qcut(moves.hazard, 4, duplicates="drop"), observed=True)
    means = bins[["hazard", "points_lost"]].mean()

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.scatter(moves.hazard, moves.points_lost, alpha=0.4, label="a move")
    axes.plot(means.hazard, means.points_lost, "k-o", label="the mean of each quarter")
    axes.set(xlabel="hazard", ylabel="points lost by the move played")
    axes.legend()
    figure.savefig(arguments.picture)


if __name__ == "__main__":
    main()
