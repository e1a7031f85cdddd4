"""A frame as video encoders take it: yuv420p, in which only the changed pixels are converted."""

import numpy as np

from gdviz.core.arrays import Pixels
from gdviz.film.formats import ffmpeg
from gdviz.film.formats.footage import Size
from gdviz.film.render.patch import Patch

# The sRGB transfer tag makes Safari and Chrome show the same colours.
TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"


def _block_matrix() -> np.ndarray[tuple[int, ...], np.dtype[np.float32]]:
    """BT.709 in limited range, from a block's 16 RGBA bytes to its four Y, its U and its V."""
    luma = np.array([0.2126, 0.7152, 0.0722, 0])
    chroma = np.array([((0, 0, 1, 0) - luma) / 1.8556, ((1, 0, 0, 0) - luma) / 1.5748])
    matrix = np.vstack([np.kron(np.eye(4), luma * 219 / 255), np.tile(chroma * 224 / 255 / 4, 4)]).T
    # With 16 binary places every sum is exact in float32, so all machines give the same bytes.
    return np.asarray(np.round(matrix * 2**16) / 2**16, np.float32)


_MATRIX = _block_matrix()
_BLOCKS_AT_ONCE = 16_384  # small enough to stay in the processor's cache
# There is a row for every block, because numpy is ten times slower to repeat so short a row itself.
_OFFSETS = np.tile(np.array([16.5, 16.5, 16.5, 16.5, 128.5, 128.5], np.float32), (_BLOCKS_AT_ONCE, 1))


class Yuv420:
    def __init__(self, size: Size) -> None:
        area, self._stride = size[0] * size[1], size[0] // 2
        self._buffer: Pixels = np.zeros(area * 3 // 2, np.uint8)
        self._luma_pairs = self._buffer[:area].view(np.uint16)
        self._u, self._v = self._buffer[area:].reshape(2, -1)

    def apply(self, patch: Patch) -> Pixels:
        for start in range(0, len(patch.pairs), _BLOCKS_AT_ONCE):
            pairs, pixels = (part[start : start + _BLOCKS_AT_ONCE] for part in patch)
            yuv = (pixels.astype(np.float32) @ _MATRIX + _OFFSETS[: len(pixels)]).astype(np.uint8)
            blocks = pairs[:, 0] - pairs[:, 0] // (2 * self._stride) * self._stride
            luma = yuv.view(np.uint16)
            self._luma_pairs[pairs[:, 0]], self._luma_pairs[pairs[:, 1]] = luma[:, 0], luma[:, 1]
            self._u[blocks], self._v[blocks] = yuv[:, 4], yuv[:, 5]
        return self._buffer


def yuv_input(size: Size, fps: float) -> list[str]:
    """The arguments that tell ffmpeg what `Yuv420` feeds it."""
    return ["-color_range", "tv", "-colorspace", "bt709", *ffmpeg.raw_input(size, fps, "yuv420p")]
