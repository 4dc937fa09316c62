import belote_sim
from belote_sim import Strategy, bidders, players


def test_every_shipped_strategy_can_be_imported():
    listing = belote_sim.strategies()
    for module, listed in ((bidders, listing.bidders), (players, listing.players)):
        assert sorted(module.__all__) == sorted(entry.name for entry in listed)
        for name in module.__all__:
            assert isinstance(getattr(module, name), Strategy)
            assert getattr(module, name).name == name
