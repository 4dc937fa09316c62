import re
from importlib import import_module

import pytest

from tests.support import ROOT
from tools import api_reference


@pytest.fixture(scope="module")
def pages():
    return api_reference.pages()


def test_the_api_reference_is_made_from_todays_docstrings(pages):
    stored = {
        file.name: file.read_text(encoding="utf-8") for file in api_reference.FOLDER.iterdir()
    }
    assert stored == pages, "Run `make api`."


@pytest.mark.parametrize("module", ["belote_sim", *api_reference.MODULES])
def test_every_public_name_has_an_entry_that_explains_it(pages, module):
    own_page = pages.get(module.rpartition(".")[2] + ".md")
    text = own_page or "".join(pages[f"{page}.md"] for page in api_reference.PAGES)
    entries = dict(re.findall(r"^## `(\w+)`\n(.*?)(?=^## |^<!--|\Z)", text, re.S | re.M))
    for name in import_module(module).__all__:
        words = re.sub(r"```.*?```|^(\||It is a kind of).*?$", "", entries[name], flags=re.S | re.M)
        assert words.strip(), f"{name} has no docstring"


def test_an_entry_has_inherited_options_attribute_docstrings_and_the_classes_given_back(pages):
    hands = pages["commands.md"].partition("## `hands`")[2].partition("\n## ")[0]
    assert "-> HandsResult" in hands and "| `seed` | `None` |" in hands
    assert "| `by_belote` | `DataFrame` | By turn, and whether" in pages["results.md"]
    assert "## `BreakEven`" in pages["results.md"] and "## `Replayed`" in pages["results.md"]
    assert "_cards" not in pages["strategies.md"].replace("sees_all_cards", "")


def test_the_links_of_the_api_reference_lead_somewhere(pages):
    for text in pages.values():
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
            if anchor:
                assert f"## `{anchor}`" in pages[target].lower()
            else:
                assert target in pages or (ROOT / "docs/api" / target).resolve().exists()
