"""How often a card is where the beliefs place it, and their log-loss against uniform ones."""

from belote_sim import Game
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from benchmarks.measuring import line
from reference.calibration import Beliefs, claims, of_a_strategy, of_the_advice, positions

SEED = 424243
DEALS, DRAWS = 4000, 4000
FOR_ODDS = 1000  # of those positions
IN_CONTREE = 112


def calibration(what: str, games: list[Game], beliefs: Beliefs) -> None:
    read = claims(games, beliefs)
    for tenth in (1, 3, 5, 7, 9):
        said, true, count = read.true_share(tenth / 10 - 0.05, tenth / 10 + 0.05)
        line(f"{what}: placed at {100 * said:.1f} %", f"there {100 * true:.1f} % of {count:,}")
    uniform = claims(games, of_a_strategy(400, bids=False, play=False))
    line(f"{what}: log-loss", f"{read.log_loss:.3f}, and {uniform.log_loss:.3f} if uniform")


def of_odds() -> None:
    games = positions("points+heuristic", DEALS, SEED)[:FOR_ODDS]
    for named in ("points+heuristic", REFERENCE_TEAM):
        calibration(f"points+heuristic, odds with {named} named", games, of_the_advice(named))


def in_contree() -> None:
    for team in (REFERENCE_TEAM, "folk+greedy"):
        games = positions(team, IN_CONTREE, SEED, "contree")
        calibration(f"Contrée, {team}", games, of_a_strategy(DRAWS))
        calibration(f"Contrée, {team}, odds", games, of_the_advice(REFERENCE_TEAM, "contree"))


def main() -> None:
    for team in (REFERENCE_TEAM, "folk+greedy", "points+heuristic"):
        calibration(team, positions(team, DEALS, SEED), of_a_strategy(DRAWS))
    of_odds()
    in_contree()
