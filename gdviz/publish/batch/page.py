"""index.html: an offline page that plays a folder's clips."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdviz.config import Config
from gdviz.core.files import digest
from gdviz.publish.batch.build import build
from gdviz.publish.batch.folder import NotOurs, OutputFolder
from gdviz.publish.batch.manifest import Manifest, as_json

if TYPE_CHECKING:
    from jinja2 import Environment

PAGE = "index.html"


def publish(
    folder: OutputFolder, config: Config, keys: Mapping[str, str], force: bool, note: Callable[[str], None]
) -> None:
    """Bring the manifest's order and the page in line with the config, whose clips now have these cache keys.

    A folder that is up to date is not touched.
    """
    manifest = folder.manifest()
    if not manifest.written:
        return
    is_done = is_published(folder, manifest, config, keys)
    if stale := [clip.name for clip in manifest.earlier if clip.name in keys]:
        note(f"Out of date, and left out of {folder.path / PAGE} until rendered again: {', '.join(stale)}.")
    if is_done:
        return
    with folder.editing() as manifest:
        _arrange(manifest, folder, config, keys)  # again, since another run may have changed it meanwhile
        try:
            folder.install(manifest, {PAGE: _page(manifest)}, force)
            manifest.page = _shown(manifest)
        except NotOurs as error:
            note(str(error))  # the clips are what was asked for, so this is no failure


def is_published(folder: OutputFolder, manifest: Manifest, config: Config, keys: Mapping[str, str]) -> bool:
    """Arrange the manifest, in memory alone, and tell whether the folder and its page were so already."""
    before = manifest.to_bytes()
    _arrange(manifest, folder, config, keys)
    return folder.is_intact(manifest, PAGE) and manifest.page == _shown(manifest) and manifest.to_bytes() == before


def _arrange(manifest: Manifest, folder: OutputFolder, config: Config, keys: Mapping[str, str]) -> None:
    manifest.owner = folder.owner()
    manifest.title, manifest.author = config.lecture, config.author
    manifest.written = {name: sums for name, sums in manifest.written.items() if (folder.path / name).exists()}
    manifest.arrange(keys)


def _shown(manifest: Manifest) -> str:
    """A digest of all that the page depends on, which spares a cached render the template engine."""
    return digest(as_json([build(), manifest.config, manifest.title, manifest.author, manifest.clips]))


def _page(manifest: Manifest) -> bytes:
    language = manifest.clips[0].about["language"] if manifest.clips else "en"
    return fill_page("lecture", title=manifest.heading, author=manifest.author, language=language, clips=manifest.clips)


def prepare_page() -> None:
    """Do ahead of time the slow part of writing a page, which is to load its template."""
    _templates().get_template("lecture.html.j2")


def fill_page(template: str, **values: Any) -> bytes:
    return _templates().get_template(f"{template}.html.j2").render(**values).encode(errors="replace")


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    return Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined)
