"""The sound of clips that follow each other, joined from their AAC packets without encoding them again.

A packet holds 1,024 samples and cannot be cut. Each clip therefore begins on the packet that is nearest its own start
in the video. That is at most 11 ms off, and no error adds up from clip to clip.
"""

from collections.abc import Iterator, Mapping
from math import ceil
from pathlib import Path

from gdviz.film.formats import ffmpeg
from gdviz.publish.export import editing

_PACKET_SECONDS = 1024 / 48_000
_SILENCE = bytes.fromhex("fff14c8001bffc 211004608c1c")  # a header and a packet, for two channels at 48 kHz


def joined(clips: Mapping[float, Path], seconds: float, scratch: Path) -> list[str]:
    """The arguments that make the sound one of ffmpeg's inputs. `clips` has the MP4s with sound, by their start."""
    # An AAC stream opens with one more packet, which lies before its start and prepares the decoder.
    count = 1 + ceil(seconds / _PACKET_SECONDS)
    track = [_SILENCE] * count
    for start, video in sorted(clips.items()):
        packets = list(_packets(editing.sound_alone(video, scratch / "clip.aac").read_bytes()))
        first = round(start / _PACKET_SECONDS)
        track[first : first + len(packets)] = packets
    path = scratch / "soundtrack.aac"
    path.write_bytes(b"".join(track[:count]))
    return ["-itsoffset", f"{-_PACKET_SECONDS:.6f}", "-f", "aac", "-i", ffmpeg.file_argument(path)]


def _packets(stream: bytes) -> Iterator[bytes]:
    """Each packet with its ADTS header, in which 13 bits give the length of the two together."""
    start = 0
    while start < len(stream):
        length = int.from_bytes(stream[start + 3 : start + 6]) >> 5 & 0x1FFF
        yield stream[start : start + length]
        start += length
