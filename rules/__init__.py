"""Five role-playing games, and any that a file declares, as a library.

`odds`, `roll` and `forecast` are its public interface.
"""

from rules.dice.odds import Odds
from rules.forecasting import Forecast, forecast
from rules.lookup import Result, odds, roll

__all__ = ["Forecast", "Odds", "Result", "forecast", "odds", "roll"]
