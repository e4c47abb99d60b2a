"""Results as a plain table."""

from collections.abc import Mapping, Sequence

from rals_cli.evaluation.scoring import Difference, Result
from rals_cli.formats.inert import inert_line


def render(results: Sequence[Result], differences: Mapping[str, Difference]) -> str:
    header = ["metric", *(cell for result in results for cell in (inert_line(result.system), "95% interval"))]
    rows = [header + (["difference", "p"] if differences else [])]
    for name in results[0].metrics:
        row = [name]
        for result in results:
            bounds = result.intervals[name]
            row += _figure(result.metrics[name]), f"[{bounds[0]:.4f}, {bounds[1]:.4f}]" if bounds else "-"
        if differences:
            row += _figure(differences[name].difference, "+"), _figure(differences[name].p)
        rows.append(row)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    for result in results:
        counts = "{scored} of {rows} rows scored, {missed} missed".format_map(result.counts)
        if result.counts["trained_on"]:
            counts += f", {result.counts['trained_on']} SEEN IN TRAINING"
        lines += "", counts, inert_line(result.signature)
    return "\n".join(lines)


def _figure(value: float | None, sign: str = "") -> str:
    return "undefined" if value is None else f"{value:{sign}.4f}"
