"""How every command says no."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from rules.refusal import Refusal


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        raise typer.Exit(2) from None
