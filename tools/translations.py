"""Brings the catalogues up to date with the sentences in the source: `make translations`."""

import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from belote_sim.language import LANGUAGES, catalogue_file, catalogue_of

PACKAGE = Path(__file__).parents[1] / "belote_sim"
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2"}
_OPTIONS = {"parse_template_string": True, "silent": "false"}
_WITH_CONTEXT = ((1, "c"), 2)
# A `Duty` and an `Objection` start with the words of their rule.
_KEYWORDS: dict[str, tuple[int | tuple[int, str], ...] | None] = {
    **dict.fromkeys(("say", "marked", "Duty", "Objection")),
    "say_as": _WITH_CONTEXT,
    "sayAs": _WITH_CONTEXT,
    "say_counted": (1, 2),
}
_SPEAKS = re.compile(r"belote_sim\.language import|\b(Duty|Objection)\(|words\.js|{{ say")


def sentences() -> Catalog:
    found = Catalog()
    for file in sorted(PACKAGE.rglob("*")):
        if file.suffix in _METHODS and _SPEAKS.search(file.read_text(encoding="utf-8")):
            method = _METHODS[file.suffix]
            for _, sentence, _, context in extract_from_file(method, file, _KEYWORDS, (), _OPTIONS):
                found.add(sentence, context=context)
    return found


def main() -> None:
    """Sorted and without line numbers, so that the file changes only where a sentence does."""
    source = sentences()
    for lang in LANGUAGES[1:]:
        catalogue = catalogue_of(lang)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            message.flags.clear()  # Babel takes a per cent sign for a format
        with catalogue_file(lang).open("wb") as file:
            write_po(file, catalogue, 0, no_location=True, sort_output=True, ignore_obsolete=True)
        print(f"{catalogue_file(lang)}: {sum(not each.string for each in catalogue)} to translate")


if __name__ == "__main__":
    main()
