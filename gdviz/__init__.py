"""Lecture animations of gradient descent and PCA.

A `Clip` is one animation. Build one, or take it from a config:

    clip = gdviz.clip(scene="descent", data="houses", x="size", y="price", alpha=0.02)
    clip.log            # theta and the cost at every iteration
    clip.figure(2.5)    # the frame at 2.5 s, as a matplotlib figure
    clip.save("descent.mp4")

A `Lecture` is a config file and its clips:

    lecture = gdviz.load("lecture.yaml")
    lecture["linearReg0.02"].summary()
    lecture.render("renders")    # only what has changed

`render_all` does the same for many configs and folders, and `init` writes a config to start from.
`export_to(lecture, "pptx")` makes a deck, slides to paste or one video of a lecture.
"""

from typing import TYPE_CHECKING

from gdviz.core.errors import GdvizError, InputError
from gdviz.version import __version__

if TYPE_CHECKING:
    from gdviz.publish.api.clip import Clip, clip, clips
    from gdviz.publish.api.lecture import Lecture, load, load_all, simulate_all
    from gdviz.publish.api.render import render_all
    from gdviz.publish.api.starter import init
    from gdviz.publish.batch.outcome import Outcome, Report
    from gdviz.publish.batch.progress import Progress
    from gdviz.publish.export.run import export_to
else:
    # Imported on first use, so that `import gdviz` and `gdviz --help` do not load numpy.
    _HOMES = {
        "publish.api.clip": ("Clip", "clip", "clips"),
        "publish.api.lecture": ("Lecture", "load", "load_all", "simulate_all"),
        "publish.api.render": ("render_all",),
        "publish.api.starter": ("init",),
        "publish.batch.outcome": ("Outcome", "Report"),
        "publish.batch.progress": ("Progress",),
        "publish.export.run": ("export_to",),
    }

    def __getattr__(name):
        from importlib import import_module

        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"gdviz.{module}"), name)
        raise AttributeError(f"module 'gdviz' has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "Clip",
    "GdvizError",
    "InputError",
    "Lecture",
    "Outcome",
    "Progress",
    "Report",
    "__version__",
    "clip",
    "clips",
    "export_to",
    "init",
    "load",
    "load_all",
    "render_all",
    "simulate_all",
]
