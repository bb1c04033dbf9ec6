"""Each formula in sympy, the proofs about them, and `explain` and `verify`, which draw on both."""
