import re
import string
from concurrent.futures import ThreadPoolExecutor

import pytest

from belote_sim import InputError
from belote_sim.language import catalogue_of, in_figures, say, say_counted, speaking
from tools import translations


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def blanks(sentence):
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name}


@pytest.fixture(scope="module")
def source():
    return {(each.context, *forms(each.id)) for each in translations.sentences() if each.id}


@pytest.fixture(scope="module")
def french():
    return {(each.context, *forms(each.id)): each for each in catalogue_of("fr") if each.id}


def test_every_sentence_is_translated_and_no_other(source, french):
    done = {key for key, each in french.items() if all(forms(each.string)) and not each.fuzzy}
    assert source == done == french.keys(), "Run `make translations`, and fill in the French."


def test_a_translation_has_the_blanks_of_its_sentence(french):
    for (_, *english), message in french.items():
        assert blanks(forms(message.string)[-1]) == blanks(english[-1])
        assert blanks(forms(message.string)[0]) <= blanks(english[-1])


def test_no_sentence_of_a_script_escapes_the_catalogue(source):
    known = {sentence for _, sentence, *_ in source}
    for file in translations.PACKAGE.rglob("*.js"):
        said = re.findall(r'\bsay(?:\(|As\("[^"]*",)\s*"([^"]*)"', file.read_text(encoding="utf-8"))
        assert set(said) <= known, f"Babel misses a `say` inside another, in {file.name}."


def test_a_language_holds_only_in_its_own_thread_and_block():
    with speaking(" FR"), ThreadPoolExecutor(1) as other:
        assert say("follow suit") == "fournir à la couleur demandée"
        assert other.submit(say, "follow suit").result() == "follow suit"
    assert say("follow suit") == "follow suit"


def test_figures_have_the_separators_of_the_language():
    assert say_counted("{count} deal", "{count} deals", 1250) == "1,250 deals"
    with speaking("fr"):
        assert in_figures("1,250.5 ± 0.3") == "1\u202f250,5 ± 0,3"


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="Choose from: en, fr"), speaking("de"):
        pass
