"""Validation rows for made-up data."""

from labutils.datasets.dataset import Dataset
from labutils.datasets.made_up import DEFAULT_NOISE, sample

VALIDATION_ROWS = 1000


def make_validation_data(name: str = "wave", noise: float = DEFAULT_NOISE, seed: int = 0) -> Dataset:
    """1,000 examples from the same source as `make_data`'s, but independent. The widgets use these."""
    return sample(name, VALIDATION_ROWS, noise, seed, stream=1)
