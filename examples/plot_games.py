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
    moves = pd.DataFrame(plydepth.records(analyses)).dropna(subset=["steady_difficulty", "loss"])
    bins = moves.groupby(pd.qcut(moves.steady_difficulty, 4, duplicates="drop"), observed=True)
    means = bins[["steady_difficulty", "loss"]].mean()

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.scatter(moves.steady_difficulty, moves.loss, alpha=0.4, label="a move")
    axes.plot(means.steady_difficulty, means.loss, "k-o", label="the mean of each quarter")
    axes.set(xlabel="steady difficulty", ylabel="scaled loss of the move played")
    axes.legend()
    figure.savefig(arguments.picture)


if __name__ == "__main__":
    main()
