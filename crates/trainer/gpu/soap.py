"""The SOAP optimiser (Vyas and others, 2024): Adam in the eigenvectors of the gradient's covariance."""

import torch
from kernels import launch
from torch import Tensor

MOMENTUM_DECAY = 0.93
VARIANCE_DECAY = 0.99
COVARIANCE_DECAY = 0.95
# Rows with gradients below this size take shorter steps, so rare ones stay near their factors.
ROW_EPSILON = 0.3


class Basis:
    """Follows the eigenvectors of a running covariance."""

    def __init__(self, size: int) -> None:
        self.covariance = torch.zeros(size, size)
        self.vectors = torch.eye(size)

    def observe(self, covariance: Tensor) -> None:
        self.covariance = COVARIANCE_DECAY * self.covariance + covariance

    def refresh(self) -> Tensor:
        """Takes a step of power iteration, which keeps the vectors' order, and returns the turn from old to new."""
        old = self.vectors
        unit = self.covariance / self.covariance.norm(dim=(-2, -1), keepdim=True).clamp(min=1e-30)
        self.vectors = torch.linalg.qr(unit.double() @ old.double() + 1e-7 * old)[0].float()
        return old.mT @ self.vectors


class Adam:
    def __init__(self, like: Tensor) -> None:
        self.momenta = torch.zeros_like(like)
        self.variances = torch.zeros_like(like)

    def steps(self, gradient: Tensor) -> Tensor:
        self.momenta.lerp_(gradient, 1 - MOMENTUM_DECAY)
        self.variances.lerp_(gradient.square(), 1 - VARIANCE_DECAY)
        return self.momenta / (self.variances.sqrt() + 1e-6)


class LayerSoap:
    """For one layer's weights in every bucket. The buckets share the basis of the inputs."""

    def __init__(self, like: Tensor) -> None:
        self.adam = Adam(like)
        self.inputs = Basis(like.shape[1])
        self.neurons = Basis(like.shape[2])

    def observe(self, gradient: Tensor) -> None:
        self.inputs.observe(torch.einsum("bin,bjn->ij", gradient, gradient))
        self.neurons.observe(gradient.mT @ gradient)

    def refresh(self) -> None:
        self.adam.momenta = self.inputs.refresh().mT @ self.adam.momenta @ self.neurons.refresh()

    def steps(self, gradient: Tensor) -> Tensor:
        left, right = self.inputs.vectors, self.neurons.vectors
        return left @ self.adam.steps(left.mT @ gradient @ right) @ right.mT


class RowSoap:
    """For the accumulators' rows, which are too many to have a basis. Only the neurons have one."""

    def __init__(self, like: Tensor) -> None:
        self.momenta = torch.zeros_like(like, dtype=torch.half)
        self.variances = torch.zeros_like(like)
        self.neurons = Basis(like.shape[1])

    def observe(self, gradient: Tensor) -> None:
        self.neurons.observe(torch.mm(gradient.T, gradient, out_dtype=torch.float))

    def refresh(self) -> None:
        self.momenta = self.momenta @ self.neurons.refresh().half()

    def steps(self, gradient: Tensor) -> Tensor:
        basis = self.neurons.vectors.half()
        turned = gradient @ basis
        launch(
            "adam_steps",
            turned.numel(),
            MOMENTUM_DECAY,
            VARIANCE_DECAY,
            ROW_EPSILON,
            turned,
            self.momenta,
            self.variances,
        )
        return turned @ basis.T
