"""`rals apply`."""

import click

from rals_cli.cli.options import INPUT_FILE, encoding_option, output_option
from rals_cli.formats.decoding import open_source
from rals_cli.formats.inert import inert_line
from rals_cli.formats.input import STDIN
from rals_cli.formats.output import open_output
from rals_cli.formats.review import apply_review


@click.command()
@click.argument("edits", metavar="[EDITS.jsonl]", type=INPUT_FILE, default=STDIN)
@output_option
@encoding_option
def apply(edits: str, output: str, encoding: str | None) -> None:
    """Write the original document with the edits that are left in EDITS.jsonl.

    If one edit of a group has been removed, the whole group is left out.

    \b
      rals lege.txt --to jsonl -o edits.jsonl
      rals apply edits.jsonl -o simple.txt
    """
    with open_source(edits, encoding) as source, open_output(output, [edits]) as sink:
        count = apply_review(source, sink)
    if count:
        groups = "1 group was" if count == 1 else f"{count} groups were"
        click.echo(
            f"rals: {inert_line(source.name)}: {groups} partly removed, and so left out whole", err=True
        )
