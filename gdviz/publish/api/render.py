"""Rendering many configs and folders. Configs are read, and numpy imported, only if something may have changed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from gdviz.core.files import StrPath
from gdviz.publish.batch.faults import InputErrors
from gdviz.publish.batch.finding import find_configs
from gdviz.publish.batch.outcome import Report
from gdviz.publish.batch.progress import Progress
from gdviz.publish.batch.receipt import Receipt


def render_all(
    paths: StrPath | Iterable[StrPath],
    output: StrPath = "renders",
    *,
    overrides: Sequence[str] = (),
    only: Sequence[str] = (),
    draft: bool = False,
    force: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Render what is missing of some configs and folders of configs, as `gdviz render` does.

    Faults in the input raise one InputError before anything is drawn. A clip that fails later is in the report.
    The work is done in this process, unless `jobs` is above 1, or None for every core, or there is a `scheduler`.
    """
    faults, progress = InputErrors(), progress or Progress()
    sources = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    course = ", ".join(source.resolve().name for source in sources if source.is_dir())
    found = find_configs(sources, faults, progress.note)
    receipt = Receipt(found, [course, Path(output), list(overrides), list(only), draft])
    if not force and not faults.messages and (report := receipt.report()):
        progress.start(0)
        return report

    from gdviz.publish.batch import plan
    from gdviz.publish.batch.course import write_course_page
    from gdviz.publish.batch.run import Batch, depends_on, render_selections

    selections = plan.select(plan.load_configs(found, overrides, faults), Path(output), only, draft, faults)
    report = render_selections(selections, faults, force, jobs, scheduler, progress)
    if any(source.is_dir() for source in sources):
        page = Path(output, "index.draft.html" if draft else "index.html")
        folders = [selection.folder for selection in selections]
        if not write_course_page(page, course, folders, force, progress.note):
            return report
        report = replace(report, course_page=page)
    # Files may be saved during a long run. So they are noted now, and only then is the run checked against them.
    seen = depends_on(selections, report)
    if confirmed := Batch(selections, InputErrors(), False, Progress()).report_if_up_to_date():
        receipt.keep(seen, replace(confirmed, course_page=report.course_page))
    return report
