"""Running `tablee` on a test table's data folder."""

from typer.testing import CliRunner

from tablee.cli import app


def stopped(table, *arguments):
    """Runs the command while the server is stopped."""
    table.gate.store.close()
    result = CliRunner().invoke(app, [*map(str, arguments), "--data", str(table.path.parent)])
    table.restart()
    return result
