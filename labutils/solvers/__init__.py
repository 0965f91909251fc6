"""Exact minimisers of the regularized costs. Throughout, θ is (b, w) in one vector, b first."""
