"""What a config may name among the things that draw or write. Each is imported only when it is used."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Entry:
    target: str
    description: str

    def load(self) -> Any:
        return resolve_name(f"gdviz.{self.target}")


SCENES = {
    "descent": Entry("scenes.descent.single:story", "one run: the fit, the cost contour and the cost curve"),
    "race": Entry("scenes.descent.race:story", "several runs on shared axes and one clock"),
    "step": Entry("scenes.step:story", "one update worked through with numbers"),
    "pca": Entry("scenes.pca:story", "principal components, in one of the views"),
    "card": Entry("scenes.card:story", "a title, a section heading or a page of text"),
}

PANELS = {
    "fit": Entry("panels.descent.fit:fit", "the data with the current model"),
    "contour": Entry("panels.descent.contour:contour", "the cost over two parameters, with the path"),
    "cost": Entry("panels.descent.cost:cost", "the cost against the iteration"),
    "traces": Entry("panels.descent.traces:traces", "each parameter against the iteration"),
    "surface": Entry("panels.descent.surface:surface", "the cost in 3-D, with the path"),
    "work": Entry("panels.descent.work:work", "the work of descent and of the normal equation as features grow"),
}

VIEWS = {
    "projection": Entry("scenes.pca.projection:story", "from two variables to a biplot"),
    "rotation": Entry("scenes.pca.rotation:story", "a line turns through the cloud and settles on PC1"),
    "steps": Entry("scenes.pca.steps:story", "centre, scale, find the eigenvectors, rotate, drop"),
    "cloud": Entry("scenes.pca.cloud:story", "three variables fall onto the best plane"),
    "ranking": Entry("scenes.pca.ranking:story", "the rows line up along PC1"),
    "scree": Entry("scenes.pca.scree:story", "the eigenvalues, and three rules for how many to keep"),
    "scaling": Entry("scenes.pca.scaling:story", "the unscaled solution turns into the standardised one"),
    "correlation": Entry("scenes.pca.correlation:story", "the correlation matrix becomes diagonal"),
    "reconstruction": Entry("scenes.pca.reconstruction:story", "the data rebuilt from more and more components"),
    "ascent": Entry("scenes.pca.ascent:story", "PC1 found by gradient ascent"),
}

FORMATS = {
    "mp4": Entry("formats.video:mp4", "H.264 video"),
    "gif": Entry("formats.gif:gif", "a looping GIF"),
    "webm": Entry("formats.video:webm", "VP9 video"),
    "png": Entry("formats.stills:png", "the final frame"),
    "svg": Entry("formats.stills:svg", "the final frame, as vectors"),
    "pdf": Entry("formats.stills:pdf", "the final frame, as vectors"),
    "frames": Entry("formats.stills:frames", "a folder of numbered PNG files"),
}

TARGETS = {
    "revealjs": Entry("export.revealjs:REVEALJS", "a reveal.js deck that opens from disk"),
    "pptx": Entry("export.pptx:PPTX", "a PowerPoint deck with the clips inside"),
    "pdf": Entry("export.handout:PDF", "a handout of each clip's key moments"),
    "video": Entry("export.video:VIDEO", "one MP4 with a title card, chapters and subtitles"),
    "mpe": Entry("export.markdown:MPE", "slides for Markdown Preview Enhanced"),
    "quarto": Entry("export.markdown:QUARTO", "slides for Quarto"),
    "marp": Entry("export.markdown:MARP", "slides for Marp"),
    "xaringan": Entry("export.markdown:XARINGAN", "slides for xaringan"),
    "beamer": Entry("export.beamer:BEAMER", "frames for LaTeX's Beamer"),
}
