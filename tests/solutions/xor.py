def xor_weights():
    at_least_one, not_both = [-0.5, 1, 1], [1.5, -1, -1]
    return [at_least_one, not_both], [-1.5, 1, 1]
