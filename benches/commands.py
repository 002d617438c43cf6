"""Times each command and its Python twin, on small and large input.

docs/performance.md explains the figures.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SMALL_GAMES = 1
# Commands that search nothing read the games so many times over.
COPIES = 50


@dataclass(frozen=True)
class Case:
    """`{games}`, `{many}`, `{saved}`, `{book}`, `{player}` and `{out}` stand for its files."""

    name: str
    command: str
    twin: str


CASES = [
    Case("position", "position startpos", "analyze('startpos')"),
    Case("bestmove", "bestmove startpos", "best_move('startpos')"),
    Case("games", "games {many}", "list(games({many}))"),
    Case("book build", "book build {many} -o {out}", "Book.build({many}, {out})"),
    Case("book probe", "book probe {book} startpos", "Book({book}).probe('startpos')"),
    Case("review", "analyze {games} -f html -o {out}", "analyze_to({games}, {out}, format='html')"),
    Case("saved to CSV", "analyze {saved} -f csv", "records(analyze_file({saved}))"),
    Case(
        "saved to a page",
        "analyze {saved} --rating own -f html -o {out}",
        "analyze_to({saved}, {out}, format='html', rating='own')",
    ),
    Case("measure", "measure {saved}", "list(measure_file({saved}))"),
    Case("profile", "profile {games} --player {player}", "profile({games}, {player})"),
    Case("saved to a profile", "profile {saved} --player {player}", "profile({saved}, {player})"),
    Case("saved to puzzles", "puzzles {saved}", "list(puzzles({saved}))"),
    Case("saved to players", "players {saved}", "players({saved})"),
    Case(
        "saved to a study",
        "study {saved} --group player --pool-time-controls -o {out}",
        "study({saved}, {out}, group='player', pool_time_controls=True)",
    ),
    Case(
        "saved to a model",
        "fit {saved} --skip-moves 0 --max-advantage 32000 --hold-out nothing -o {out}",
        "fit({saved}, {out}, skip_moves=0, max_advantage=32000, hold_out='nothing')",
    ),
]


def cost(command: list[str]) -> tuple[float, float]:
    """The seconds that pass, and those of all cores together."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started = time.perf_counter()
    used = cpu()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"{command} failed: {done.stderr.decode()}")
    return time.perf_counter() - started, cpu() - used


class Files:
    """The input of one program, which makes its own saved analysis and book when they are needed."""

    def __init__(self, program: str, folder: Path, games: str, player: str) -> None:
        folder.mkdir()
        self.program = program
        self.folder = folder
        self.player = player
        self.outputs = 0
        (folder / "games").write_text(games, encoding="utf-8")
        (folder / "many").write_text(games * COPIES, encoding="utf-8")

    def __getitem__(self, name: str) -> str:
        if name == "player":
            return self.player
        if name == "out":
            self.outputs += 1
            return str(self.folder / f"output-{self.outputs}")
        path = self.folder / name
        if not path.exists():
            recipe = {"saved": ["analyze", "-f", "jsonl"], "book": ["book", "build"]}[name]
            cost([self.program, *recipe, self["games"], "-o", str(path)])
        return str(path)

    def command(self, case: Case) -> list[str]:
        return [self.program, *(word.format_map(self) for word in case.command.split())]

    def twin(self, case: Case) -> list[str]:
        names = ("games", "many", "saved", "book", "player", "out")
        quoted = {name: repr(self[name]) for name in names if f"{{{name}}}" in case.twin}
        return [sys.executable, "-c", f"from plydepth import *; {case.twin.format_map(quoted)}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", help="rated games, all of one pool")
    parser.add_argument("--player", required=True, help="whose games are taken")
    parser.add_argument("--large", type=int, default=20, help="the games of the large input")
    parser.add_argument("--plydepth", default="target/release/plydepth")
    parser.add_argument("--baseline", help="another build, to time in turn with this one")
    parser.add_argument("--only", action="append", choices=[case.name for case in CASES])
    parser.add_argument("--no-python", action="store_true", help="leave the twins out")
    given = parser.parse_args()

    listing = [given.plydepth, "games", given.games, "--player", given.player, "-f", "pgn"]
    text = subprocess.run(listing, capture_output=True, check=True, encoding="utf-8").stdout
    # Each game is a block of tags and a block of moves.
    blocks = text.split("\n\n")
    print("| Job | Games | Seconds | CPU seconds | Python's seconds | Times the baseline's speed |")
    print("|---|---|---|---|---|---|")
    for count in (SMALL_GAMES, given.large):
        games = "\n\n".join(blocks[: 2 * count]) + "\n\n"
        with tempfile.TemporaryDirectory() as folder:
            ours = Files(given.plydepth, Path(folder, "ours"), games, given.player)
            theirs = Files(given.baseline, Path(folder, "theirs"), games, given.player)
            for case in CASES:
                has_input = "{" in case.command
                if case.name not in (given.only or [case.name]) or count > 1 and not has_input:
                    continue
                seconds, cpu = cost(ours.command(case))
                twin = "" if given.no_python else f"{cost(ours.twin(case))[0]:.2f}"
                ratio = f"{cost(theirs.command(case))[1] / cpu:.1f}" if given.baseline else ""
                shown = count * COPIES if "{many}" in case.command else count if has_input else ""
                cells = [case.name, shown, f"{seconds:.2f}", f"{cpu:.2f}", twin, ratio]
                print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
