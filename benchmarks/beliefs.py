"""How often a card is where the beliefs place it, and their log-loss against uniform ones."""

from benchmarks.measuring import line
from reference.calibration import claims, positions

SEED = 424243
DEALS, DRAWS = 4000, 4000


def main() -> None:
    for team in ("expert+learned", "folk+greedy", "points+heuristic"):
        games = positions(team, DEALS, SEED)
        read = claims(games, DRAWS)
        for tenth in (1, 3, 5, 7, 9):
            said, true, count = read.true_share(tenth / 10 - 0.05, tenth / 10 + 0.05)
            line(f"{team}: placed at {100 * said:.1f} %", f"there {100 * true:.1f} % of {count:,}")
        uniform = claims(games, 400, bids=False, play=False)
        line(f"{team}: log-loss", f"{read.log_loss:.3f}, and {uniform.log_loss:.3f} if uniform")
