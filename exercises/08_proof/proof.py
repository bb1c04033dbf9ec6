"""Step 8: prove that training ends, one line at a time.

Read:   docs/lessons/08-proof.md
Grade:  pytest exercises/08_proof

Each function returns one expression as text in quotes, such as `return "2 * eta + sqrt(k)"`.
Use + - * / **, brackets, sqrt() and these symbols. Any equivalent form passes.

    eta    the rate η                    uw   u·w before the update
    gamma  the margin γ                  ux   u·x
    R      the radius                    ww   w·w, which is ‖w‖², before the update
    k      the number of updates         wx   w·x
    y      the label, +1 or -1           xx   x·x, which is ‖x‖²

What you know: training starts from w = 0, and an update turns w into w + ηyx. It happens only on
a mistake, so y * wx <= 0. u has length 1. Every row has y * ux >= gamma and xx <= R**2.
Where a line asks for a bound, give the tightest one that these facts allow.
"""


def along_after() -> str:
    """Line 1. After one update, u·w equals this. Use uw, ux, eta and y."""
    raise NotImplementedError


def along_gain() -> str:
    """Line 2. So one update raises u·w by at least this. Use eta and gamma."""
    raise NotImplementedError


def along_floor() -> str:
    """Line 3. So after k updates, u·w is at least this. Use k, eta and gamma."""
    raise NotImplementedError


def square_after() -> str:
    """Line 4. After one update, ‖w‖² equals this. Use ww, wx, xx, eta and y."""
    raise NotImplementedError


def square_gain() -> str:
    """Line 5. So one update raises ‖w‖² by at most this. Use eta and R."""
    raise NotImplementedError


def length_ceiling() -> str:
    """Line 6. So after k updates, the length ‖w‖ is at most this. Use k, eta and R."""
    raise NotImplementedError


def update_limit() -> str:
    """Line 7. Since u·w <= ‖w‖, line 3 <= line 6. So k is at most this. Use R and gamma."""
    raise NotImplementedError
