"""Compiles kernels.cu and calls it. Every kernel runs on the default stream, as PyTorch's own do."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path

import torch

SHARD = 2048
SHARD_BYTES = 2 * 192 + SHARD * (24 + 2 * 48)


@functools.cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "kernels.so")
        flags = [
            "-O3",
            "-arch=sm_90",
            "--extended-lambda",
            "--use_fast_math",
            "-shared",
            "-Xcompiler=-fPIC",
        ]
        subprocess.run(["nvcc", *flags, Path(__file__).with_suffix(".cu"), "-o", built], check=True)
        return ctypes.CDLL(str(built))


def launch(name: str, *arguments: torch.Tensor | float) -> None:
    def to_c(argument: torch.Tensor | float) -> object:
        if isinstance(argument, torch.Tensor):
            assert argument.is_contiguous()
            return ctypes.c_void_p(argument.data_ptr())
        return ctypes.c_float(argument) if isinstance(argument, float) else ctypes.c_int(argument)

    if code := library()[name](*map(to_c, arguments)):
        raise RuntimeError(f"{name} failed with CUDA error {code}")
