import argparse
from pathlib import Path

from training.takes.recipe import Recipe, train

parser = argparse.ArgumentParser(description="Teach the face-up `expert` no trump and all trump.")
parser.add_argument("folder", type=Path, help="where the steps and the result are kept")
train(parser.parse_args().folder, Recipe())
