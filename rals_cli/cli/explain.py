"""`rals explain`."""

import json
from collections.abc import Iterator
from typing import Any

import click

from rals_cli.cli.filtering import load_simplifier
from rals_cli.cli.options import json_option, settings_options
from rals_cli.formats.inert import inert_json, inert_line
from rals_cli.settings import Settings

MAX_WORD_CHARACTERS = 200


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@settings_options()
@json_option
def explain(words: tuple[str, ...], settings: Settings, as_json: bool) -> None:
    """Show a word's complexity, its senses, and why each candidate is taken or refused.

    Give the word in any form. Several words are one phrase.

    \b
      rals explain edificiul
    """
    word = " ".join(" ".join(words).split())
    if not 0 < len(word) <= MAX_WORD_CHARACTERS or any("\ud800" <= letter <= "\udfff" for letter in word):
        raise click.UsageError(f"WORD must be 1 to {MAX_WORD_CHARACTERS} characters of UTF-8 text.")
    explanation = load_simplifier(settings).explain(word)
    if as_json:
        click.echo(inert_json(json.dumps(explanation, ensure_ascii=False)))
    else:
        click.echo("\n".join(map(inert_line, _lines(explanation, settings.threshold))))


def _lines(explanation: dict[str, Any], threshold: float) -> Iterator[str]:
    complexity = explanation["complexity"]
    verdict = "above" if complexity > threshold else "not above"
    yield f"{explanation['word']}: complexity {complexity:.2f}, {verdict} the threshold of {threshold:g}"
    if not explanation["senses"]:
        yield "The lexicon has no replacement for it. You can give one with --glossary."
    for number, sense in enumerate(explanation["senses"], 1):
        yield ""
        yield f"{number}. {sense['lemma']} ({sense['pos']}, {sense['source']})" + _after(": ", sense["note"])
        if conditions := sense["conditions"]:
            yield "   when: " + (conditions if isinstance(conditions, str) else "; ".join(conditions))
        for candidate in sense["candidates"]:
            state = "taken  " if candidate["taken"] else "refused"
            yield f"   {state} {candidate['lemma']}" + _after(": ", candidate["reason"])


def _after(separator: str, text: str | None) -> str:
    return separator + text if text else ""
