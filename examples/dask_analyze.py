"""Runs `plydepth analyze` as shards on a Dask cluster, and merges them.

    python dask_analyze.py --scheduler ADDRESS --shards 200 --work parts -o all.jsonl.zst \\
        -- games.pgn.zst --depth 19 --format jsonl

Every worker must see the program, the input and the work folder at the same paths. A shard whose
worker is lost is resumed on another, and so is everything when this script is run again.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from distributed import Client, as_completed


def analyze(command: list[str], folder: Path) -> str:
    """Runs one shard, and gives its warnings."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip() or f"plydepth ended with status {done.returncode}")
    return done.stderr


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--scheduler", required=True, help="the address of a Dask scheduler")
    parser.add_argument("--shards", type=int, required=True, help="a few for each worker thread")
    parser.add_argument("--work", type=Path, required=True, help="a shared folder for the shards")
    parser.add_argument("-o", "--output", required=True, help="the merged file")
    parser.add_argument("--plydepth", default="plydepth", help="the program")
    parser.add_argument("analyze", nargs="+", help="after --: the arguments of `plydepth analyze`")
    arguments = parser.parse_args()
    if arguments.shards < 1:
        parser.error("--shards is 1 or more")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    count = arguments.shards
    arguments.work.mkdir(parents=True, exist_ok=True)
    parts = [str(arguments.work / f"{k}-of-{count}.jsonl.zst") for k in range(1, count + 1)]
    start = [arguments.plydepth, "analyze", *arguments.analyze, "--threads", "1", "--resume"]
    commands = [[*start, f"--shard={k}/{count}", "-o", part] for k, part in enumerate(parts, 1)]
    with Client(arguments.scheduler) as client:
        futures = client.map(analyze, commands, folder=Path.cwd(), pure=False, retries=2)
        for done, future in enumerate(as_completed(futures), 1):
            try:
                warnings = future.result()
            except (RuntimeError, OSError) as error:
                print(error, file=sys.stderr)
                return 1
            # Each shard reads all of the input, so they have the same warnings.
            print(f"{warnings if done == 1 else ''}{done} of {count} shards", file=sys.stderr)
    return subprocess.call([arguments.plydepth, "merge", *parts, "-o", arguments.output])


if __name__ == "__main__":
    sys.exit(main())
