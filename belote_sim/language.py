"""English and French, from one gettext catalogue: `locale/fr/LC_MESSAGES/messages.po`.

A sentence is written in English where it is used, whole, with `{names}` for its blanks. The pages'
`words.js` has the same functions. `make translations` collects the sentences of both.
"""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from belote_sim.errors import unknown

if TYPE_CHECKING:
    from babel.messages import Catalog

LANGUAGES = ENGLISH, FRENCH = "en", "fr"

_spoken: ContextVar[str] = ContextVar("language", default=ENGLISH)


def parse_language(lang: object) -> str:
    if (name := str(lang).strip().lower()) not in LANGUAGES:
        raise unknown("language", lang, LANGUAGES)
    return name


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Inside, this thread or task says everything in that language."""
    token = _spoken.set(parse_language(lang))
    try:
        yield
    finally:
        _spoken.reset(token)


def language() -> str:
    return _spoken.get()


def catalogue_file(lang: str) -> Path:
    return Path(__file__).parent / "locale" / lang / "LC_MESSAGES" / "messages.po"


@cache
def catalogue_of(lang: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with catalogue_file(lang).open("rb") as file:
        return read_po(file, locale=lang)


@cache
def _translations(lang: str) -> gettext.NullTranslations:
    """Compiled in memory, so that a checkout needs no build step."""
    if lang == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, catalogue_of(lang))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def say(sentence: str, /, **blanks: object) -> str:
    """The sentence in the language that is spoken, with its blanks filled."""
    return _translations(language()).gettext(sentence).format(**blanks)


def say_as(context: str, words: str, /, **blanks: object) -> str:
    """For words that are too short to tell their meaning, such as the rank `J`."""
    return _translations(language()).pgettext(context, words).format(**blanks)


def say_counted(one: str, several: str, count: int, /, **blanks: object) -> str:
    """The form that suits `count`, which fills `{count}`."""
    sentence = _translations(language()).ngettext(one, several, count)
    return sentence.format(count=in_figures(f"{count:,}"), **blanks)


def marked(sentence: str) -> str:
    """Only puts a sentence into the catalogue. It is for a constant that `say` is given later."""
    return sentence


def in_figures(english: str) -> str:
    """Figures such as `1,250.5 ± 0.3`, with the separators of the language that is spoken."""
    if language() == ENGLISH:
        return english
    from babel.numbers import get_decimal_symbol, get_group_symbol

    separators = {",": get_group_symbol(language()), ".": get_decimal_symbol(language())}
    return english.translate(str.maketrans(separators))


def translations_for(script: str) -> dict[str, str]:
    """Those that a page's script needs. As in gettext, `\\x04` follows a context."""
    if language() == ENGLISH:
        return {}
    return {
        f"{each.context}\x04{each.id}" if each.context else each.id: each.string
        for each in catalogue_of(language())
        if isinstance(each.id, str) and isinstance(each.string, str)
        if each.id and f'"{each.id}"' in script
    }
