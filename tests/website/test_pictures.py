import pytest
from playwright.sync_api import expect

import tutor
from tutor import wording

pytestmark = pytest.mark.usefixtures("interactive")


def place(page, x, y, low=-5, high=5):
    """Where a point of the plane is on the screen."""
    page.locator(".board").evaluate("board => board.scrollIntoView({block: 'center'})")
    box = page.locator(".board").bounding_box()
    return box["x"] + box["width"] * (x - low) / (high - low), box["y"] + box["height"] * (
        high - y
    ) / (high - low)


def drag(page, start, end, *view):
    page.mouse.move(*place(page, *start, *view))
    page.mouse.down()
    page.mouse.move(*place(page, *end, *view), steps=5)
    page.mouse.up()


def test_dragging_w_moves_the_line_the_angle_and_the_sign_with_no_python(visit):
    page = visit("lessons/03-normal/")
    readout, line = page.locator("[data-widget=drag] output"), page.locator(".board .line")
    before = line.get_attribute("points")
    drag(page, (1, 2), (-2, 1.5))
    expect(readout).to_contain_text(
        f"θ = {tutor.angle([-2, 1.5], [3, 1]):.1f}° w·x = -4.5 negative"
    )
    assert line.get_attribute("points") != before
    page.locator(".handle.x").focus()
    for _ in range(9):
        page.keyboard.press("ArrowLeft")
    expect(readout).to_contain_text("θ = 90.0° w·x = 0 zero")
    assert not any("/python/" in url for url in page.context.requested)


def test_a_finger_drags_too_in_japanese_and_in_the_dark(visit):
    page = visit(
        "ja/lessons/01-dot/",
        has_touch=True,
        color_scheme="dark",
        viewport={"width": 375, "height": 700},
    )
    page.locator("[data-widget=drag]").scroll_into_view_if_needed()
    screen = page.context.new_cdp_session(page)
    for kind, points in [
        ("Start", [(1, 3)]),
        ("Move", [(0, 0)]),
        ("Move", [(-3, -2)]),
        ("End", []),
    ]:
        touches = [dict(zip("xy", place(page, *point), strict=True)) for point in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(page.locator("[data-widget=drag] output")).to_contain_text("w·x = -8 負")


@pytest.fixture
def playground(visit):
    page = visit("playground/")
    assert not any("/python/" in url for url in page.context.requested)
    page.get_by_role("button", name="Start the playground").click()
    expect(page.locator(".count")).to_contain_text("Update 0", timeout=90_000)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_playground_run_equals_train(playground):
    page, count = playground, playground.locator(".count")
    page.get_by_role("combobox", name="Data").select_option("and_gate")
    page.get_by_label("Rate").fill("0.5")
    page.get_by_label("w₁").fill("-2")
    X, y = tutor.datasets.and_gate()
    check = tutor.check_convergence(tutor.with_bias(X), y, start=[0, -2, 0], rate=0.5)
    ending = f"of {check.run.updates}. Bound: {int(check.bound)}"
    expect(count).to_have_text(f"Update 0 {ending}")
    for step in check.run:
        press(page, "Step")
        expect(count).to_have_text(f"Update {step.number} {ending}")
        shown = page.locator(".readout").inner_text()
        assert shown.endswith(wording.vector(step.after)) and wording.vector(step.before) in shown
        assert "current" in page.locator(".handle").nth(step.row).get_attribute("class")
    press(page, "Back")
    expect(count).to_have_text(f"Update {check.run.updates - 1} {ending}")
    press(page, "Play")
    expect(count).to_have_text(f"Update {check.run.updates} {ending}")
    page.get_by_label("Rate").fill("0")
    expect(page.locator(".verdict")).to_contain_text("rate must be greater than 0")
    assert not any("sympy" in url for url in page.context.requested)


def test_moving_a_point_until_no_line_works_rings_the_rows_that_prove_it(playground):
    page = playground
    drag(page, (60, 40), (20, 150), -50, 175)
    expect(page.locator(".verdict")).to_contain_text("Not separable")
    X, y = tutor.datasets.rectangles()
    X[4] = 20, 150
    rows = page.locator(".handle").evaluate_all(
        "all => all.flatMap((h, i) => h.matches('.blocking') ? [i] : [])"
    )
    assert rows == list(tutor.separability(X, y).certificate)

    page.get_by_role("combobox", name="Data").select_option("own")
    page.mouse.click(*place(page, 1, 1))
    page.get_by_label("A click").select_option("-1")
    page.mouse.click(*place(page, 3, 3))
    run = tutor.train([[1, 1, 1], [1, 3, 3]], [1, -1])
    expect(page.locator(".count")).to_contain_text(f"of {run.updates}.")
    page.get_by_label("Bias").uncheck()
    expect(page.locator(".verdict")).to_contain_text("Try a bias")
    page.locator(".handle.minus").press("Delete")
    expect(page.locator(".verdict")).to_contain_text("Training converges")
