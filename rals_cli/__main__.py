"""`python -m rals_cli` is `rals`."""

from rals_cli.cli.main import run

if __name__ == "__main__":
    run()
