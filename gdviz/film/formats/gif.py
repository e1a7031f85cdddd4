"""A looping GIF with one palette and no dithering, so that nothing flickers. A frame stores only what changes."""

from collections.abc import Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gdviz.config.registries import Format
from gdviz.core.arrays import Indices, Pixels
from gdviz.film.formats.footage import Footage, Size
from gdviz.film.render.patch import Patch

_TRANSPARENT, _COLORS = 0, 255  # the colours follow the transparent entry of the palette
_KEEP_WHAT_IS_BELOW, _END_OF_FILE = 1, b";"
_MOST_FLAT_COLORS = 96
_FLAT_SHARE = 1e-4  # a colour with this share of a frame is kept exactly


def _codes(pixels: Pixels) -> NDArray[np.uint32]:
    return pixels.view(np.uint32) & np.uint32(0xFFFFFF)


def _rgb(codes: NDArray[np.uint32]) -> Pixels:
    return codes.view(np.uint8).reshape(-1, 4)[:, :3]


def palette(frames: Iterable[Pixels]) -> Pixels:
    """The flat colours as they are, and the rest of the palette spent on the edges between them."""
    from PIL import Image

    flats: dict[int, float] = {}
    edges = []
    for frame in frames:
        codes = _codes(frame).ravel()
        starts = np.flatnonzero(np.concatenate([[True], codes[1:] != codes[:-1]]))
        colors, which = np.unique(codes[starts], return_inverse=True)
        shares = np.bincount(which, np.diff(starts, append=len(codes))) / len(codes)
        for color, share in zip(colors[shares > _FLAT_SHARE].tolist(), shares[shares > _FLAT_SHARE], strict=True):
            flats[color] = max(share, flats.get(color, 0))
        edges.append(colors)
    flat = np.array(sorted(flats, key=flats.__getitem__, reverse=True)[:_MOST_FLAT_COLORS], np.uint32)
    rest = Image.fromarray(_rgb(np.unique(np.concatenate(edges)))[None]).quantize(_COLORS - len(flat))
    return np.vstack([_rgb(flat), np.array(rest.getpalette(), np.uint8).reshape(-1, 3)])[:_COLORS]


class _Frames:
    """Encodes each patch as the smallest picture that holds its changes, transparent where nothing changed."""

    def __init__(self, size: Size, fps: float, colors: Pixels) -> None:
        self._fps, self._pairs_across = fps, size[0] // 2
        self._shown = np.zeros(size[1] * self._pairs_across, np.uint16)  # palette indices, two pixels at a time
        self._colors = colors.astype(np.float32)
        self._nearest = np.zeros(2**24, np.uint8)  # filled in as colours turn up

    def encode(self, number: int, patch: Patch) -> bytes:
        from PIL import GifImagePlugin, Image

        indices, before = self._indices(_codes(patch.pixels)), self._shown[patch.pairs].view(np.uint8)
        self._shown[patch.pairs] = indices.view(np.uint16)
        changes = (indices * (indices != before)).view(np.uint16)
        picture, corner = self._cropped(patch.pairs[changes > 0], changes[changes > 0])
        # Delays are whole hundredths of a second, so they are taken between rounded times, which do not drift.
        start, end = (round(100 * at / self._fps) for at in (number, number + 1))
        options = {"duration": 10 * (end - start), "transparency": _TRANSPARENT, "disposal": _KEEP_WHAT_IS_BELOW}
        return b"".join(GifImagePlugin.getdata(Image.fromarray(picture), corner, **options))

    def _indices(self, codes: NDArray[np.uint32]) -> Pixels:
        indices = self._nearest[codes]
        if indices.all():
            return indices
        new = np.unique(codes[indices == 0])
        for part in np.array_split(new, len(new) // 4096 + 1):
            distance = (self._colors**2).sum(axis=1) - 2 * _rgb(part).astype(np.float32) @ self._colors.T
            self._nearest[part] = distance.argmin(axis=1) + 1
        return self._nearest[codes]

    def _cropped(self, places: Indices, pairs: NDArray[np.uint16]) -> tuple[Pixels, tuple[int, int]]:
        """A picture that has these pairs of pixels, and where its upper left corner goes."""
        if not len(places):
            return np.zeros((1, 1), np.uint8), (0, 0)
        rows, columns = np.divmod(places, self._pairs_across)
        top, left = int(rows.min()), int(columns.min())
        picture = np.zeros((rows.max() - top + 1, columns.max() - left + 1), np.uint16)
        picture[rows - top, columns - left] = pairs
        return picture.view(np.uint8), (2 * left, top)


def gif(footage: Footage, path: Path) -> None:
    from PIL import GifImagePlugin, Image

    colors = palette(map(footage.frame, footage.telling_times()))
    screen = Image.new("P", footage.size)
    screen.putpalette((bytes(3) + colors.tobytes()).ljust(3 * (_COLORS + 1), b"\0"))
    header, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
    # A frame needs only its own patch, so each core encodes what it draws.
    with path.open("wb") as file, closing(footage.encoded(_Frames(footage.size, footage.fps, colors).encode)) as frames:
        file.writelines(chain(header, frames, [_END_OF_FILE]))


# Delays are hundredths of a second, and browsers slow a delay of one down to ten. So 50 fps is the most.
GIF = Format(name="gif", description="a looping GIF", rank=20, write=gif, size=(960, 540), fps=25, most_fps=50)
