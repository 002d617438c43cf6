"""A network in format 3, which nets/README.md describes, and its forward pass as far as the head."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import torch
from kernels import SHARD, launch
from torch import Tensor

BUCKETS = 8
NEURONS = 32
RELATIONS = 51_904
PIECE_SQUARES = 768
MAGIC = b"PLYDNNUE" + struct.pack("<i", 3)
FIRST_UNIT = 128

# These are the rows of `Layers` in kernels.cu, and the integer that stands for 1 in each.
SECOND, FIRST_BIASES, SECOND_BIASES, LAST, LAST_BIAS = slice(0, 64), 64, 65, slice(66, 70), 70
UNITS = [64] * 64 + [128 * 128, 128 * 64] + [128] * 4 + [128 * 128]


@dataclass
class Network:
    scale: int
    king_buckets: Tensor
    pieces: Tensor
    relations: Tensor
    biases: Tensor
    # The head's weights are floats, by bucket, input and neuron.
    first: Tensor
    layers: Tensor
    # Only the teacher has these: those of the pieces, and those of the relations.
    psqt: tuple[Tensor, Tensor] | None

    def __post_init__(self) -> None:
        self.width = len(self.biases)
        self.piece_rows = (
            self.king_buckets[:, None].int() * PIECE_SQUARES + torch.arange(PIECE_SQUARES)
        ).int()

    @staticmethod
    def read(path: Path) -> "Network":
        data = bytearray(path.read_bytes())
        if not data.startswith(MAGIC):
            raise ValueError(f"{path} is not a network of format 3")
        place = len(MAGIC) + 4

        def field(dtype: torch.dtype, *shape: int) -> Tensor:
            nonlocal place
            numbers = torch.frombuffer(
                data, dtype=dtype, count=torch.Size(shape).numel(), offset=place
            )
            place += numbers.nbytes
            return numbers.reshape(shape).to(torch.get_default_device(), copy=True)

        width, scale = field(torch.int32, 2).tolist()
        king_buckets = field(torch.uint8, 32)
        layers = torch.zeros(BUCKETS, len(UNITS), NEURONS)
        for bucket in layers:
            bucket[FIRST_BIASES] = field(torch.int32, NEURONS)
            bucket[SECOND] = field(torch.int8, 16, NEURONS, 4).transpose(1, 2).flatten(0, 1)
            bucket[SECOND_BIASES] = field(torch.int32, NEURONS)
            bucket[LAST] = field(torch.int8, 4, NEURONS)
            bucket[LAST_BIAS, 0] = field(torch.int32, 16).sum()
        relations = field(torch.int8, RELATIONS, width)
        pieces = field(torch.int16, (int(king_buckets.max()) + 1) * PIECE_SQUARES, width)
        biases = field(torch.int16, width)
        first = field(torch.int16, BUCKETS, width, NEURONS) / FIRST_UNIT
        psqt = None
        if place < len(data):
            of_relations = field(torch.int32, RELATIONS, BUCKETS)
            psqt = (field(torch.int32, len(pieces), BUCKETS), of_relations)
        return Network(
            scale,
            king_buckets,
            pieces,
            relations,
            biases,
            first,
            layers / torch.tensor(UNITS)[:, None],
            psqt,
        )

    def write(self, path: Path) -> None:
        fields = [torch.tensor([self.width, self.scale], dtype=torch.int32), self.king_buckets]
        for bucket in (self.layers * torch.tensor(UNITS)[:, None]).round().int():
            second = bucket[SECOND].reshape(16, 4, NEURONS).transpose(1, 2).char()
            fields += [
                bucket[FIRST_BIASES],
                second,
                bucket[SECOND_BIASES],
                bucket[LAST].char(),
                bucket[LAST_BIAS, :16],
            ]
        fields += [
            self.relations,
            self.pieces,
            self.biases,
            (self.first * FIRST_UNIT).round().short(),
        ]
        body = b"".join(numbers.cpu().numpy().tobytes() for numbers in fields)
        draft = path.with_suffix(".draft")
        draft.write_bytes(MAGIC + struct.pack("<I", zlib.crc32(body)) + body)
        draft.replace(path)

    def first_of_all_buckets(self) -> Tensor:
        """Weighing every sample for all buckets in one product is faster than sorting the samples."""
        return self.first.transpose(0, 1).flatten(1).half()

    def forward(self, shards: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the accumulators, their products, and the first layer's weighted inputs."""
        samples = len(shards) * SHARD
        accumulators = torch.empty(samples, 2, self.width, dtype=torch.int16)
        products = torch.empty(samples, self.width, dtype=torch.half)
        tables = (self.piece_rows, self.pieces, self.relations, self.biases)
        launch("accumulate", shards, len(shards), self.width, *tables, accumulators, products)
        return (
            accumulators,
            products,
            torch.mm(products, self.first_of_all_buckets(), out_dtype=torch.float),
        )

    def label(self, shards: Tensor) -> None:
        if self.psqt is None:
            raise ValueError("the teacher must be Stockfish 19's network")
        psqt_sums = torch.empty(len(shards) * SHARD, 2, BUCKETS, dtype=torch.int32)
        launch("accumulate_psqt", shards, len(shards), *self.psqt, psqt_sums)
        launch("label", shards, len(shards), self.layers, self.forward(shards)[2], psqt_sums)

    def errors(self, shards: Tensor, weighted: Tensor) -> Tensor:
        """Returns each sample's error, and then its distance from its siblings' mean."""
        errors = torch.empty(2, len(weighted))
        launch("judge", shards, len(shards), self.layers, weighted, errors[0])
        launch("centre", shards, len(shards), errors[0], errors[1])
        return errors
