from collections import Counter
from pathlib import Path
from typing import Any

import click

import gdviz
from gdviz.cli import options


@click.command()
@click.argument("paths", metavar="CONFIG|FOLDER...", type=options.PATH, nargs=-1, required=True)
@options.output
@options.overrides
@options.only
@options.draft
@click.option("--force", is_flag=True, help="Render everything again, and replace files that gdviz did not write.")
@options.jobs
@options.scheduler
def render(paths: tuple[Path, ...], output: Path, **choices: Any) -> None:
    """Render the clips that are missing or have changed."""
    from glob import glob

    from gdviz.cli.progress import showing_progress

    # Windows' shells leave *.yaml to us.
    found = [name for path in paths for name in ([] if path.exists() else sorted(glob(str(path)))) or [str(path)]]  # noqa: PTH207
    with showing_progress() as progress:
        report = gdviz.render_all(found, output, progress=progress, **choices)
    for folder in report.folders:
        outcomes = [outcome for outcome in report.outcomes if outcome.folder == folder.path]
        if len(report.folders) > 1 and all(outcome.status == "cached" for outcome in outcomes):
            continue  # in a course, what changed should stand out
        width = max(len(outcome.name) for outcome in outcomes)
        page = folder.path / "index.html"
        click.echo(page if page.exists() else folder.path)
        for outcome in outcomes:
            kinds = " ".join(file.name.removeprefix(outcome.name) for file in outcome.files)
            click.echo(f"  {outcome.status:8}  {outcome.name:{width}}  {kinds}".rstrip())
    counts = Counter(outcome.status for outcome in report.outcomes)
    click.echo(", ".join(f"{count} {status}" for status, count in counts.items()) + ".")
    report.raise_for_failures()
