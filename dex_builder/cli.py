"""The `dex-builder` command."""

import gc
import signal
import sys
from pathlib import Path

import click

from rals_cli.errors import RalsError
from rals_cli.formats.inert import inert_line

DUMP_URL = "https://dexonline.ro/static/download/dex-database.sql.gz"


@click.command("dex-builder", context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("dump", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Write the lexicon here, and not where rals finds it by itself.",
)
@click.option("--download", is_flag=True, help="Fetch the dump (380 MB), resuming an earlier attempt.")
@click.option("--url", metavar="URL", help=f"With --download, fetch from here.  [default: {DUMP_URL}]")
@click.option(
    "--model",
    metavar="NAME",
    help="Make word vectors with this sentence-transformers model or folder; needs the `builder` extra. "
    "By default the shipped ones are used, which come from paraphrase-multilingual-MiniLM-L12-v2.",
)
@click.option("-q", "--quiet", is_flag=True, help="Print nothing but errors.")
@click.version_option(package_name="rals")
def command(
    dump: str | None, output: Path | None, download: bool, url: str | None, model: str | None, quiet: bool
) -> None:
    """Compile a dexonline dump and the core table into a lexicon for rals.

    DUMP is a .sql or .sql.gz file, or - for stdin. A build that fails leaves the previous lexicon whole.

    \b
    Examples:
      dex-builder --download
      dex-builder dex-database.sql.gz -o lexicon
    """
    if dump and download:
        raise click.UsageError("give either DUMP or --download, not both")
    if url and not download:
        raise click.UsageError("--url needs --download")
    if not dump and not download and sys.stdin.isatty():
        raise click.UsageError("name a dump, or fetch one with --download")

    # Imported late, so that --help is quick.
    from dex_builder.build import build_lexicon
    from dex_builder.embedding import load_encoder
    from dex_builder.progress import show_steps
    from rals_cli.lexicon.locate import cache_folder, default_folder
    from rals_cli.lexicon.writer import check_destination

    folder = output or default_folder()
    check_destination(folder)
    encoder = (model, load_encoder(model)) if model else None
    with show_steps(quiet) as steps:
        if download:
            from dex_builder.download import download as fetch

            dump = str(cache_folder() / "dex-database.sql.gz")
            fetch(url or DUMP_URL, Path(dump), steps)
        name = "stdin" if dump in (None, "-") else str(dump)
        with click.open_file(dump or "-", "rb") as stream:
            counts = build_lexicon(stream, name, folder, steps, encoder).counts  # type: ignore[arg-type]
    if not quiet:
        sizes = ", ".join(f"{counts[what]:,} {what}" for what in ("lexemes", "forms", "senses", "synonyms"))
        use = f"Use it with: rals --lexicon {folder}" if output else "rals now uses it."
        click.echo(f"Wrote {sizes} to {folder}\n{use}", err=True)


def main() -> None:
    # A build makes millions of records and no cycles, so collecting only costs time.
    gc.disable()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(command.main(standalone_mode=False))
    except click.Abort:
        message, status = "interrupted; any previous lexicon is whole", 130
    except click.ClickException as error:
        message, status = f"{error.format_message().rstrip('.')}; see dex-builder --help", 2
    except RalsError as error:
        message, status = str(error), 2
    except OSError as error:
        message, status = f"{error.filename}: {error.strerror}; check the path and its permissions", 2
    except MemoryError:
        message, status = "out of memory; any previous lexicon is whole; a full build needs 3 GB", 2
    click.echo(f"dex-builder: {inert_line(message)}", err=True)
    sys.exit(status)
