def along_after():
    return "eta * y * ux + uw"


def along_gain():
    return "gamma * eta"


def along_floor():
    return "eta * gamma * k"


def square_after():
    return "ww + 2 * eta * y * wx + (eta * y)**2 * xx"


def square_gain():
    return "(eta * R)**2"


def length_ceiling():
    return "sqrt(k * eta**2 * R**2)"


def update_limit():
    return "R**2 / gamma**2"
