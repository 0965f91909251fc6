"""Linear ridge on standardised columns, for every λ from one eigendecomposition of the Gram matrix XᵀX.

It is quicker than a QR and an SVD. It squares the condition number, but λ bounds that, and one step of
iterative refinement wins the digits back.
"""

import numpy as np

from labutils.aliases import Array

MANY_COLUMNS = 100
LEAST_LAMBDA = 1e-7  # for each row


def gram_suits(X: Array, lambdas: Array) -> bool:
    return len(X) > X.shape[1] > MANY_COLUMNS and lambdas.min() > LEAST_LAMBDA * len(X)


def ridge_by_gram(X: Array, y: Array, lambdas: Array) -> Array:
    """A row of weights for each λ, given a centred y."""
    gram = X.T @ X
    eigenvalues, V = np.linalg.eigh(gram)
    V[gram.diagonal() == 0] = 0  # a constant column's weight is exactly 0

    def solve(right_sides: Array) -> Array:
        return right_sides @ V / (eigenvalues + lambdas[:, None]) @ V.T

    W = solve((y @ X)[..., None, :])
    return W + solve((y[..., None, :] - W @ X.T) @ X - lambdas[:, None] * W)
