"""Labels the walks that `net feed` makes, and keeps the latest.

The card learns several times faster than the processors walk, so each shard is shown several times.
"""

import queue
import socket
import subprocess
import threading

import torch
from kernels import SHARD_BYTES
from network import RELATIONS, Network
from torch import Tensor

# So many shards are labelled at a time.
CHUNK = 64
HELD_OUT_CHUNKS = 8
# Learning starts once there are so many, or it would learn the first ones by heart.
FIRST_CHUNKS = 1000


class Samples:
    def __init__(
        self, feed: list[str], teacher: Network, piece_rows: int, gigabytes: float
    ) -> None:
        self.teacher = teacher
        # A socket fills a whole buffer in one call, for which this thread needs no lock of the interpreter.
        self.socket, other_end = socket.socketpair()
        with other_end:
            other_end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 22)
            self.process = subprocess.Popen(["nice", *feed], stdout=other_end.fileno())
        self.factor_of = self.receive(
            torch.empty(piece_rows + RELATIONS, dtype=torch.int32, device="cpu")
        )
        self.arrivals: queue.Queue[Tensor] = queue.Queue(32)
        threading.Thread(target=self.receive_chunks, daemon=True).start()
        self.held_out = [self.label_next() for _ in range(HELD_OUT_CHUNKS)]
        chunks = int(gigabytes * 1e9) // (CHUNK * SHARD_BYTES)
        self.ring = torch.empty(chunks * CHUNK, SHARD_BYTES, dtype=torch.uint8)
        self.labelled = 0
        self.next_shown = 0
        for _ in range(min(FIRST_CHUNKS, chunks)):
            self.take_in()

    def receive(self, buffer: Tensor) -> Tensor:
        if (
            self.socket.recv_into(buffer.numpy().data.cast("B"), 0, socket.MSG_WAITALL)
            < buffer.nbytes
        ):
            raise EOFError("the feed has ended")
        return buffer.cuda()

    def receive_chunks(self) -> None:
        buffer = torch.empty(CHUNK, SHARD_BYTES, dtype=torch.uint8, device="cpu", pin_memory=True)
        with torch.cuda.stream(torch.cuda.Stream()):
            while True:
                self.arrivals.put(self.receive(buffer))

    def label_next(self) -> Tensor:
        chunk = self.arrivals.get(timeout=60)
        chunk.record_stream(torch.cuda.current_stream())
        self.teacher.label(chunk)
        return chunk

    def take_in(self) -> None:
        place = self.labelled % len(self.ring)
        self.ring[place : place + CHUNK] = self.label_next()
        self.labelled += CHUNK

    def batch(self, shards: int) -> Tensor:
        while not self.arrivals.empty():
            self.take_in()
        if self.next_shown + shards > min(self.labelled, len(self.ring)):
            self.next_shown = 0
        self.next_shown += shards
        return self.ring[self.next_shown - shards : self.next_shown]

    def fit(self, network: Network) -> str:
        """Describes the errors on the held-out samples, as the trainer for a CPU does."""
        squares, active = torch.zeros(2), torch.zeros(())
        for shards in self.held_out:
            _, products, weighted = network.forward(shards)
            squares += network.errors(shards, weighted).square().mean(1) / len(self.held_out)
            active += (products > 0).float().mean() / len(self.held_out)
        error, among_siblings = (200 * squares.sqrt()).tolist()
        return f"error {error:.3f}, and {among_siblings:.3f} among siblings; {active:.1%} of the products are not 0"
