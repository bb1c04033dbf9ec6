"""Read a user's table: `cells` opens it, `layout` finds its parts, and `dataset` makes X and y."""
