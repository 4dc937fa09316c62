import belote_sim
from belote_sim import Strategy, bidders, players


def test_every_shipped_strategy_can_be_imported():
    listing, of_contree = belote_sim.strategies(), belote_sim.strategies(rules="contree")
    every_bidder = [each.name for each in listing.bidders]
    every_bidder += [f"contree_{each.name}" for each in of_contree.bidders]
    for module, names in ((bidders, every_bidder), (players, [p.name for p in listing.players])):
        assert sorted(module.__all__) == sorted(names)
        for name in module.__all__:
            assert isinstance(getattr(module, name), Strategy)
            assert getattr(module, name).name == name.removeprefix("contree_")
