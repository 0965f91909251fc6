"""Exact minimisers of the regularized costs. Throughout, θ is (b, w) in one vector, b first.

Ridge has three routes, because none is quick, safe and reusable at once:

- normal_equation.py is several times the quickest, but squares the condition number. A fit tries it first.
  by_rows.py is the same equation, in the form that suits more columns than rows.
- orthogonal.py takes over where that would lose digits. It copes with any columns, in any units.
- grid.py gets every λ from one SVD. An SVD loses the weights of small columns, so it needs standardised ones.
  gram_ridge.py is its shortcut for large tables, where no λ is tiny.

For classes, each route only prepares the columns, and newton.py does the rest. The lasso is in lasso.py.
"""
