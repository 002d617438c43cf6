"""Trains a network further on an NVIDIA card. README.md in this folder gives the commands."""

import argparse
import time
from pathlib import Path

import torch
from kernels import SHARD
from network import Network
from samples import Samples
from student import Student

SHARDS_PER_BATCH = 64
WARM_UP_STEPS = 300
SECONDS_PER_REPORT = 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teacher", type=Path, required=True, help="in format 3")
    parser.add_argument("--from", type=Path, required=True, dest="start", help="in format 3")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--rate", type=float, default=0.002, help="the highest learning rate")
    parser.add_argument("--gigabytes", type=float, default=66, help="of the card, for samples")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("feed", nargs="+", help="the command that writes the walks")
    given = parser.parse_args()

    torch.set_default_device("cuda")
    start = Network.read(given.start)
    samples = Samples(given.feed, Network.read(given.teacher), len(start.pieces), given.gigabytes)
    student = Student(start, samples.factor_of)

    def report() -> None:
        student.network.write(given.output)
        millions = student.steps_done * SHARDS_PER_BATCH * SHARD / 1e6
        print(f"{millions:.0f} million samples: {samples.fit(student.network)}", flush=True)

    reported = time.monotonic()
    end = reported + 60 * given.minutes
    while (now := time.monotonic()) < end:
        warmth = min((student.steps_done + 1) / WARM_UP_STEPS, 1)
        share_left = (end - now) / (60 * given.minutes)
        student.learn(samples.batch(SHARDS_PER_BATCH), given.rate * warmth * share_left)
        if now > reported + SECONDS_PER_REPORT:
            reported = now
            report()
    report()
    samples.process.kill()


if __name__ == "__main__":
    main()
