"""Sources of dice, what a throw can give, and exact odds."""
