import argparse
from pathlib import Path

from belote_sim.network import load_call_weights
from training.contree.recipe import Recipe, for_all_contracts, train

parser = argparse.ArgumentParser(description="Train Contrée's `expert`.")
parser.add_argument("folder", type=Path, help="where the stages and the result are kept")
parser.add_argument(
    "suits", type=Path, nargs="?", help="add a network for contracts=all to this one"
)
given = parser.parse_args()
train(given.folder, for_all_contracts(load_call_weights(given.suits)) if given.suits else Recipe())
