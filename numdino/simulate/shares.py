"""A share of the wins, and how far it can be trusted."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Share:
    """A `.share` of the wins, with its 95% confidence interval from `.low` to `.high`. Shares add with +.

    `wins`: how many were won. A win that two players share counts half for each.
    `games`: how many were played.

    >>> simulate.Share(7, 10)
    70.0% (95% interval 39.7% to 89.2%)
    """

    wins: float
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def low(self) -> float:
        """The lower end of the 95% confidence interval."""
        return _lower_end(self.wins, self.games)

    @property
    def high(self) -> float:
        return 1 - _lower_end(self.games - self.wins, self.games)

    def __add__(self, other: "Share") -> "Share":
        """Both together, as in a tournament's table."""
        if not isinstance(other, Share):
            return NotImplemented
        return Share(self.wins + other.wins, self.games + other.games)

    def __float__(self) -> float:
        return self.share

    def __repr__(self) -> str:
        return f"{self.share:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


def _lower_end(wins: float, games: int) -> float:
    # Wilson's interval: unlike the textbook one it keeps a width when a player wins every game, or none.
    if not wins:
        return 0.0
    return (wins + Z * Z / 2 - Z * sqrt(wins * (games - wins) / games + Z * Z / 4)) / (games + Z * Z)
