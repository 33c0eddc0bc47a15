"""The shipped games that a group can start from."""

from functools import cache

from rules.core.shipped import SHIPPED

TEMPLATES = ("d20", "roll-under", "percentile", "two-dice", "successes", "best-die")


@cache
def template_source(template: str) -> str:
    return (SHIPPED / "declared" / "templates" / f"{template}.toml").read_text(encoding="utf-8")
