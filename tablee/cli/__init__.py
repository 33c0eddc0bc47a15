"""The `tablee` command."""

import typer

from tablee.cli import backup, campaign_files, demo, forecast, odds, preview, serve

app = typer.Typer(
    help="A browser companion for tabletop role-playing, with the exact odds beside every roll.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(demo.demo)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(backup.recover)
app.command()(campaign_files.export)
app.command("import")(campaign_files.import_)
app.command(**odds.SETTINGS)(odds.odds)
app.command(**odds.SETTINGS)(odds.roll)
app.command()(forecast.forecast)
app.add_typer(preview.app, name="preview")
