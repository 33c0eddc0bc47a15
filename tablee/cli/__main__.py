from tablee.cli import app

app(prog_name="tablee")
