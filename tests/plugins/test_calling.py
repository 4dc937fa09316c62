import belote_sim
from reference.dealing import records
from tests.support import write


def test_a_strategy_called_from_compiled_code_keeps_its_parameters_and_arrays(tmp_path):
    source = """
        from belote_sim import bidder
        from belote_sim.bidders import tuned

        bold = tuned.using(boldness=9)

        @bidder
        def borrowed(view):
            return bold(view) if view.round == 1 else tuned(view, boldness=9)
    """
    file = write(tmp_path / "mine.py", source)
    assert records("borrowed", load=file, deals=200) == records("tuned:boldness=9", deals=200)
    assert [found.name for found in belote_sim.check(file)] == ["borrowed"]
