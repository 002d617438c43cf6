"""A network while it is trained.

As on a CPU, a row is its own weights plus a factor that it shares with rows like it, and a bucket's
head is its own weights plus a set that all buckets share.
"""

import torch
from kernels import launch
from network import (
    BUCKETS,
    FIRST_BIASES,
    FIRST_UNIT,
    LAST,
    LAST_BIAS,
    NEURONS,
    SECOND,
    SECOND_BIASES,
    UNITS,
    Network,
)
from soap import Adam, LayerSoap, RowSoap
from torch import Tensor

# The rates of single rows and of the head, as multiples of that of the factors.
ROW_RATE = 0.3
HEAD_RATE = 0.3
ROW_WEIGHT_DECAY = 0.02
HEAD_WEIGHT_DECAY = 0.03
# The cost of each product in the loss.
SPARSITY = 6e-6
LARGEST_BIAS = 100
STEPS_PER_OBSERVATION = 10
STEPS_PER_REFRESH = 400
# The bases change quickly at first.
EARLY_REFRESHES = {0, 1, 2, 3, 4, 6, 10, 20, 40, 70, 100, 200}


def with_shared_set(buckets: Tensor) -> Tensor:
    mean = buckets.mean(0, keepdim=True)
    return torch.cat([buckets - mean, mean])


def with_shared_slopes(buckets: Tensor) -> Tensor:
    return torch.cat([buckets, buckets.sum(0, keepdim=True)])


def move_head(sets: Tensor, rate: float, steps: Tensor, units: Tensor) -> Tensor:
    """Moves the buckets' own weights and the shared set, and returns their rounded sums."""
    sets.sub_(steps.add(sets, alpha=HEAD_WEIGHT_DECAY), alpha=rate * HEAD_RATE)
    limits = torch.where(units > FIRST_UNIT, LARGEST_BIAS, 127 / units)
    sums = (sets[:BUCKETS] + sets[BUCKETS]).clip(-limits, limits)
    sets[:BUCKETS] = sums - sets[BUCKETS]
    return (sums * units).round() / units


class Student:
    def __init__(self, start: Network, factor_of: Tensor) -> None:
        self.steps_done = 0
        self.factor_of = factor_of
        sizes = factor_of.bincount()
        self.members = factor_of.argsort().int()
        self.starts = torch.nn.functional.pad(sizes.cumsum(0), (1, 0)).int()

        self.network = start
        rows = torch.cat([start.pieces, start.relations]) / 255
        factors = (
            torch.zeros(len(sizes), start.width).index_add_(0, factor_of, rows) / sizes[:, None]
        )
        self.rows = torch.cat([rows - factors[factor_of], factors])
        self.first = with_shared_set(start.first)
        self.layers = with_shared_set(start.layers)

        self.units = torch.tensor(UNITS)[:, None]
        self.first_unit = torch.tensor(FIRST_UNIT)
        self.row_soap = RowSoap(self.rows)
        self.first_soap = LayerSoap(self.first)
        self.second_soap = LayerSoap(self.layers[:, SECOND])
        self.adam = Adam(self.layers[:, SECOND.stop :])

    def gradients(self, shards: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the gradients of `self.rows`, `self.first` and `self.layers`."""
        network, count = self.network, len(shards)
        accumulators, products, weighted = network.forward(shards)
        errors = network.errors(shards, weighted)
        wide = BUCKETS * NEURONS
        activations = torch.ones(len(products), 4 * NEURONS + 8, dtype=torch.half)
        slopes = torch.zeros(len(products), 2 * wide + BUCKETS, dtype=torch.half)
        launch(
            "back_through_head",
            shards,
            count,
            network.layers,
            weighted,
            errors[0],
            errors[1],
            activations,
            slopes,
        )

        of_first = torch.mm(products.T, slopes[:, :wide], out_dtype=torch.float).unflatten(
            1, (BUCKETS, NEURONS)
        )
        # One product has every activation, and the 1 in the last row, against every slope.
        table = torch.mm(activations.T, slopes, out_dtype=torch.float)
        by_first, by_second = (
            table[:, : 2 * wide].unflatten(1, (2, BUCKETS, NEURONS)).permute(1, 2, 0, 3)
        )
        by_output = table[:, 2 * wide :].T
        of_layers = torch.zeros_like(network.layers)
        of_layers[:, SECOND] = by_second[:, SECOND]
        of_layers[:, FIRST_BIASES] = by_first[:, -1]
        of_layers[:, SECOND_BIASES] = by_second[:, -1]
        of_layers[:, LAST] = by_output[:, : 4 * NEURONS].unflatten(1, (4, NEURONS))
        of_layers[:, LAST_BIAS, 0] = by_output[:, -1]

        by_products = slopes[:, :wide] @ network.first_of_all_buckets().T
        of_rows = torch.zeros_like(self.rows, dtype=torch.half)
        of_pieces, of_relations, of_factors = self.split(of_rows)
        inputs = (network.piece_rows, accumulators, by_products, SPARSITY)
        launch("back_to_rows", shards, count, network.width, *inputs, of_pieces, of_relations)
        launch(
            "sum_families",
            len(of_factors),
            network.width,
            self.starts,
            self.members,
            of_rows,
            of_factors,
        )
        return of_rows, with_shared_slopes(of_first.transpose(0, 1)), with_shared_slopes(of_layers)

    def learn(self, shards: Tensor, rate: float) -> None:
        of_rows, of_first, of_layers = self.gradients(shards)
        soaps: tuple[RowSoap | LayerSoap, ...] = (self.row_soap, self.first_soap, self.second_soap)
        steps = []
        for soap, gradient in zip(soaps, (of_rows, of_first, of_layers[:, SECOND]), strict=True):
            if self.steps_done % STEPS_PER_OBSERVATION == 0:
                soap.observe(gradient)
            if self.steps_done % STEPS_PER_REFRESH == 0 or self.steps_done in EARLY_REFRESHES:
                soap.refresh()
            steps.append(soap.steps(gradient))
        self.move(
            rate,
            steps[0],
            steps[1],
            torch.cat([steps[2], self.adam.steps(of_layers[:, SECOND.stop :])], 1),
        )
        self.steps_done += 1

    def split(self, rows: Tensor) -> list[Tensor]:
        """Returns those of the pieces, of the relations and of the factors."""
        return list(rows.tensor_split([len(self.network.pieces), len(self.factor_of)]))

    def move(
        self, rate: float, row_steps: Tensor, first_steps: Tensor, layer_steps: Tensor
    ) -> None:
        network = self.network
        *weights, factors = self.split(self.rows)
        *steps, factor_steps = self.split(row_steps)
        factors.mul_(1 - rate * ROW_WEIGHT_DECAY).sub_(factor_steps, alpha=rate)
        factor_of = self.split(self.factor_of)
        for part, (kernel, table) in enumerate(
            [("move_pieces", network.pieces), ("move_relations", network.relations)]
        ):
            sizes = (len(table), network.width, rate * ROW_RATE, ROW_WEIGHT_DECAY)
            launch(kernel, *sizes, steps[part], factor_of[part], factors, weights[part], table)

        network.first = move_head(self.first, rate, first_steps, self.first_unit)
        network.layers = move_head(self.layers, rate, layer_steps, self.units)
