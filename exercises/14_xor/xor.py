"""Step 14: two layers do what one cannot.

Read:   docs/lessons/14-xor.md
Grade:  pytest exercises/14_xor
"""


def xor_weights() -> tuple[list[list[float]], list[float]]:
    """Return (hidden, output): weights with which two layers of neurons compute XOR.

    The inputs 00, 01, 10 and 11 must give 0, 1, 1 and 0. Any weights that work pass.

    hidden  a row [bias, weight of x1, weight of x2] for each hidden neuron
    output  [bias, then a weight for each hidden neuron]

    Every neuron outputs 1 where its sum is >= 0, and 0 otherwise.

    Example of the form, which computes only x1: return [[-1, 1, 0], [-1, 0, 1]], [-1, 1, 0]
    """
    raise NotImplementedError
