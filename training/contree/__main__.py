import argparse
from pathlib import Path

from training.contree.recipe import Recipe, train

parser = argparse.ArgumentParser(description="Train Contrée's `expert`.")
parser.add_argument("folder", type=Path, help="where the stages and the result are kept")
train(parser.parse_args().folder, Recipe())
