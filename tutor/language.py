"""Every message passes through gettext here, as one whole sentence with named placeholders.

`_` translates a message now. `N_` only marks one for extraction, where it is stored in a table
and translated later. Catalogues live in `locale/`, and a message without one stays English.
"""

import contextlib
import gettext
import os
import re
from collections.abc import Iterator
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")
ENGLISH = "en"
REMEMBERED = Path("exercises", ".language")  # in a course folder

current = ENGLISH
catalogue = gettext.NullTranslations()
_is_chosen = False  # by the user, which goes before a course's own language


def _(message: str) -> str:
    """A message in the reader's language."""
    return catalogue.gettext(message) if message else ""  # gettext keeps its header under ""


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a message that suits this count."""
    return catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message, and leave it in English."""
    return message


def languages() -> list[str]:
    """The codes of English and of each language that has a catalogue."""
    return [ENGLISH, *sorted(path.parts[-3] for path in LOCALE.glob("*/LC_MESSAGES/tutor.mo"))]


def known(code: str) -> str:
    """One of `languages()`, from a code such as "ja" or "ja_JP.UTF-8"."""
    given = str(code).strip().lower().replace("-", "_").partition(".")[0]
    for each in languages():
        if each.lower() in (given, given.partition("_")[0]):
            return each
    problem = _("There is no language {code!r}. The languages are: {languages}.")
    raise ValueError(problem.format(code=code, languages=", ".join(languages())))


def set_language(code: str) -> None:
    """Give every message from now on in this language: "en" or "ja".

    Until then, the language is that of `TUTOR_LANG`, or else that of the course folder which
    Python was started in, or else English.

    Args:
        code: The language's code.

    Examples:
        >>> set_language("en")
    """
    global _is_chosen
    _switch(known(code))
    _is_chosen = True


def follow(root: Path) -> None:
    """Take the language that a course folder remembers, unless the user has chosen one."""
    if not _is_chosen:
        _switch(remembered(root))


def remembered(root: Path) -> str:
    """The language of the course in this folder."""
    with contextlib.suppress(OSError, ValueError):
        return known((root / REMEMBERED).read_text(encoding="utf-8-sig"))
    return ENGLISH


@contextlib.contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use a language inside the block."""
    before = current
    _switch(code)
    try:
        yield
    finally:
        _switch(before)


def of_page(page: Path) -> str:
    """The language of a page: "ja" for name.ja.md."""
    found = re.search(r"\.([a-z]{2})\.md$", page.name)
    return found[1] if found else ENGLISH


def translations(page: Path) -> list[Path]:
    """name.ja.md and the like, for name.md."""
    return sorted(page.parent.glob(f"{page.stem}.??.md"))


def in_english(page: Path) -> Path:
    """name.md, for name.ja.md."""
    return page.with_name(page.name.replace(f".{of_page(page)}.md", ".md"))


def _switch(code: str) -> None:
    global catalogue, current
    if code != current:
        catalogue, current = gettext.translation("tutor", LOCALE, [code], fallback=True), code


def _begin() -> None:
    with contextlib.suppress(ValueError, OSError):  # importing must not fail
        if code := os.environ.get("TUTOR_LANG"):
            set_language(code)
        else:
            here = Path.cwd()
            follow(next((f for f in (here, *here.parents) if (f / REMEMBERED).is_file()), here))


_begin()
