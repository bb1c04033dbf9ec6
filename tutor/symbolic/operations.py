"""What each piece of notation means, entry by entry. Nothing here uses the numpy formulas."""

from typing import Any

import sympy
from sympy import ImmutableMatrix as Matrix

from tutor.symbolic.notation import operation


def _dot(a: Matrix, b: Matrix) -> Any:
    return sympy.Add(*(p * q for p, q in zip(a, b, strict=True)))


def _lengths(X: Matrix) -> Matrix:
    return Matrix([sympy.sqrt(_dot(row, row)) for row in X.tolist()])


def _column_means(X: Matrix) -> Matrix:
    return Matrix([sum(column) / X.rows for column in X.T.tolist()])


def _step(z: Any) -> Any:
    return z.applyfunc(_step) if z.is_Matrix else sympy.Piecewise((1, z >= 0), (0, True))


def _largest_eigenvalue(A: Matrix) -> Any:
    polynomial = A.charpoly()
    if A.free_symbols:
        return sympy.Max(*sympy.roots(polynomial, strict=True))
    return sympy.real_roots(polynomial)[-1]


def _divide_columns(X: Matrix, sizes: Matrix) -> Matrix:
    return Matrix(*X.shape, lambda i, j: X[i, j] / sizes[j] if sizes[j] != 0 else 0)


def _products(a: list[str], b: list[str], between: str = " + ") -> str:
    return between.join(f"{p} × {q}" for p, q in zip(a, b, strict=True))


Dot = operation("#0·#1", r"#0 \cdot #1", _dot, _products)
SumOfProducts = operation("Σ #0ᵢ*#1ᵢ", r"\sum_i {#0}_i {#1}_i", _dot, _products)
SumOfSquares = operation(
    "Σ #0ᵢ²", r"\sum_i {#0}_i^2", lambda a: _dot(a, a), lambda a: f"({'² + '.join(a)}²)"
)
LeastProduct = operation(
    "min(#0ᵢ*#1ᵢ)",
    r"\min_i {#0}_i {#1}_i",
    lambda a, b: sympy.Min(*a.multiply_elementwise(b)),
    lambda a, b: f"min({_products(a, b, ', ')})",
)
Over = operation("#0 / (#1)", r"\frac{#0}{#1}", lambda a, b: a / b)
Ratio = operation("#0 / #1", r"\frac{#0}{#1}", lambda a, b: a / b)
Group = operation("(#0)", r"\left(#0\right)", lambda a: a)
Pair = operation("(#0, #1)", r"\left(#0,\ #1\right)", lambda a, b: Matrix([a, b]))
First = operation("#0₁", "{#0}_1", lambda v: v[0], lambda v: v[0])
Second = operation("#0₂", "{#0}_2", lambda v: v[1], lambda v: v[1])
Greatest = operation("max #0", r"\max_i #0", lambda v: sympy.Max(*v))
Squares = operation("#0²", "#0^2", lambda a: a.multiply_elementwise(a))
Roots = operation("√#0", r"\sqrt{#0}", lambda a: a.applyfunc(sympy.sqrt))
Lengths = operation("‖#0ᵢ‖", r"\left\|{#0}_i\right\|", _lengths)
Transpose = operation("#0ᵀ", r"{#0}^\top", lambda X: X.T)
Degrees = operation("#0 × 180/π", r"#0 \times \frac{180}{\pi}", lambda a: a * 180 / sympy.pi)
Step = operation("step(#0)", r"\operatorname{step}\left(#0\right)", _step)
Biased = operation(
    "(1, #0)", r"\left(1,\ #0\right)", lambda x: Matrix([1, *x]), lambda x: f"(1, {', '.join(x)})"
)
BiasedRows = operation(
    "(1, #0ᵢ)", r"\left(1,\ {#0}_i\right)", lambda X: Matrix([[1, *row] for row in X.tolist()])
)
Mean = operation("mean(#0)", r"\operatorname{mean}\left(#0\right)", _column_means)
Shifted = operation("#0 - #1", "#0 - #1", lambda X, mean: X - sympy.ones(X.rows, 1) * mean.T)
Scaled = operation("(#0) / #1", r"\frac{#0}{#1}", _divide_columns)
Eigenvalue = operation("λmax(#0)", r"\lambda_{\max}\left(#0\right)", _largest_eigenvalue)
