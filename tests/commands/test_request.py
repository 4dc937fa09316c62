"""A command is declared once, and all else follows from its request and its result."""

import inspect
import pickle
import re

import pytest

import belote_sim
from belote_sim.commands import discovery, options
from belote_sim.plugins import catalogue
from tests.support.commands import typed

REQUESTS = discovery.requests()


@pytest.mark.parametrize("name", REQUESTS)
def test_every_option_is_explained_in_the_help_and_in_the_docstring(name):
    request = REQUESTS[name]
    if request.topic:
        shown = re.sub(r"\s", "", typed(name, "--help"))
        for option in request.options.values():
            assert (option.description.replace(" ", "") in shown) == option.on_command_line
    if name != "new":
        function = getattr(belote_sim, request.function_name())
        assert pickle.loads(pickle.dumps(function)) is function
        explained = re.findall(r"^    (\w+): \S", function.__doc__, re.M)
        assert explained == list(inspect.signature(function).parameters)


def test_a_misspelt_keyword_is_refused_with_the_functions_name():
    with pytest.raises(TypeError, match=r"simulate\(\).*'deal'"):
        belote_sim.simulate(deal=5)


def test_the_default_team_is_the_one_that_fills_a_lone_name():
    assert str(catalogue.Catalogue().team("points")) == options.DEFAULT_TEAM
