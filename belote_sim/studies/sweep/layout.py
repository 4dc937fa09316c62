"""How the points of a sweep fall into curves, grids and matrices."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from belote_sim.fields import Named
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.teams import ParamValue

RULES, AGAINST = "rules.", "against."  # what starts the key of a rule, or of the opponent's setting
RULE_SET, OPPONENT = "rules", "against"  # the keys for all the rules, and for the whole team


def only(params: Mapping[str, ParamValue], keys: Iterable[str]) -> Params:
    return Named({key: params[key] for key in keys})


@dataclass(frozen=True)
class Group:
    """The points, by their indices, that have the values `given`."""

    given: Params
    indices: list[int]


@dataclass(frozen=True)
class Matrix:
    """Indices of points: a row for each of the team's choices, a column for each opponent."""

    given: Params
    rows: list[Params]
    columns: list[Params]
    indices: list[list[int]]


@dataclass(frozen=True)
class Layout:
    """`grid` has the values of every point, and `conditions` the keys that are not chosen."""

    grid: Sequence[Params]
    conditions: list[str]

    @property
    def parameters(self) -> list[str]:
        return [key for key in self.grid[0] if key not in self.conditions]

    @property
    def of_opponent(self) -> list[str]:
        return [key for key in self.conditions if key.lower().partition(".")[0] == OPPONENT]

    @property
    def groups(self) -> list[Group]:
        """One for each combination of the conditions. A best point is chosen within it."""
        return self.grouped_by(self.conditions)

    def grouped_by(self, keys: Collection[str]) -> list[Group]:
        indices = defaultdict(list)
        for index, params in enumerate(self.grid):
            indices[tuple(params[key] for key in keys)].append(index)
        return [Group(only(self.grid[own[0]], keys), own) for own in indices.values()]

    def in_order(self, keys: Sequence[str]) -> list[Params]:
        """Each combination of these keys' values. Numbers rise, and names stay as they came."""
        combinations = [group.given for group in self.grouped_by(keys)]

        def place(params: Params, key: str) -> float:
            value = params[key]
            if isinstance(value, str):
                return [each[key] for each in combinations].index(value)
            return value

        return sorted(combinations, key=lambda params: [place(params, key) for key in keys])

    @property
    def matrices(self) -> list[Matrix]:
        """If the opponent varies, one for each combination of the other conditions."""
        if not self.of_opponent:
            return []
        rows, columns = self.in_order(self.parameters), self.in_order(self.of_opponent)
        others = [key for key in self.conditions if key not in self.of_opponent]
        at = {frozenset(params.items()): index for index, params in enumerate(self.grid)}

        def matrix(given: Params) -> Matrix:
            cells = [
                [frozenset((given | row | column).items()) for column in columns] for row in rows
            ]
            return Matrix(given, rows, columns, [[at[cell] for cell in line] for line in cells])

        return [matrix(group.given) for group in self.grouped_by(others)]
