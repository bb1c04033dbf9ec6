"""Whether training ends: separability, its exact proofs, and the bound on updates."""
