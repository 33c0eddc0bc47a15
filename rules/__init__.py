"""Five role-playing games, and any that a file declares, as a library.

`odds` and `roll` are its public interface.
"""

from rules.dice.odds import Odds
from rules.lookup import Result, odds, roll

__all__ = ["Odds", "Result", "odds", "roll"]
