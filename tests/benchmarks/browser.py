"""From a click to the answer on the page, in headless Chromium against a local server."""

import statistics
import tempfile
from pathlib import Path

from grading.wrong_answers import WRONG
from project import SOLVED, STEPS
from timing import heading, row, shown
from website.serving import chromium, served

# Clicks a button, and waits for an output to hold some text.
TIMED = """([button, output, wanted]) => new Promise((done) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (!document.querySelector(output)?.textContent.includes(wanted)) return;
    observer.disconnect();
    done((performance.now() - start) / 1000);
  }).observe(document.body, { childList: true, subtree: true });
  [...document.querySelectorAll("button")].find((b) => b.textContent === button).click();
})"""


def report(name, times):
    row(name, shown(statistics.median(times)), shown(max(times)))


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder)) as site,
        chromium() as browser,
    ):
        heading("In the browser", "Median", "Worst")
        page = browser.new_page(base_url=site)
        page.goto("playground/")
        page.get_by_role("button", name="Start the playground").wait_for()
        report(
            "Starting the playground",
            [page.evaluate(TIMED, ["Start the playground", ".count", "Update 0"])],
        )
        report(
            "A playground step",
            [page.evaluate(TIMED, ["Step", ".count", f"Update {k} "]) for k in range(1, 12)],
        )

        first, later = [], []
        for step in STEPS:
            page.goto(step.exercise.lesson.removeprefix("docs/").replace(".md", "/"))
            page.locator("[data-widget=exercise]").scroll_into_view_if_needed()
            name = step.answer.name
            for times, source in (
                (first, SOLVED[name]),
                (later, WRONG[name][0]),
                (later, SOLVED[name]),
            ):
                page.locator(".cm-content").click()
                page.keyboard.press("ControlOrMeta+a")
                page.keyboard.insert_text(source)
                times.append(
                    page.evaluate(TIMED, ["Grade", "[data-widget=exercise] output", "Score"])
                )
        report("A page's first grading, with loading Python", first)
        report("Later gradings, right and wrong, over all fourteen steps", later)
