import functools
import http.server
import os
import shutil
import threading

import pytest
from project import python


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site's address, under a sub-path as on GitHub Pages."""
    root = tmp_path_factory.mktemp("www")
    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Quiet, directory=root)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/course/"
    built = python(
        "-m", "mkdocs", "build", "--strict", "-d", root / "course", env={"SITE_URL": address}
    )
    assert built.returncode == 0, built.stderr
    yield address
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def browser():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if not program:
        pytest.skip("Chromium is not on the PATH, and CHROMIUM does not name it")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(browser, site):
    """Opens pages as a new visitor. Any console error or outside request fails the test."""
    contexts, problems = [], []

    def open_page(path, context=None, **options):
        if context is None:
            contexts.append(context := browser.new_context(base_url=site, **options))
            context.set_default_timeout(60_000)
            context.requested = []
            context.on("request", lambda request: context.requested.append(request.url))
        page = context.new_page()
        page.on(
            "console", lambda message: message.type == "error" and problems.append(message.text)
        )
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        problems += [
            url for url in context.requested if not url.startswith((site, "blob:", "data:"))
        ]
        context.close()
    assert problems == []


@pytest.fixture
def interactive():
    if not shutil.which("npm"):
        pytest.skip("npm is not installed, so the site has still figures only")
