"""Measure gdviz beside the baselines, and print the rows of docs/performance.md.

python benchmarks/run.py [--repeats 3] [--manim PYTHON] [GROUP ...]
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import imageio_ffmpeg
import numpy as np
from measure import BASELINES, CONFIGS, Bench
from scenes import HOUSES, RATES, SCENES

import gdviz
from gdviz.config.registries import FORMATS
from gdviz.publish.export.targets import TARGETS

POINTS = BASELINES / "points.csv"
LECTURE = CONFIGS.parent / "tests" / "releases" / "0.1.0" / "configs" / "regression-lecture.yaml"
FRAMES_300 = {"duration": 10, "hold": 0}
FIRST_ROW = {"scene": "descent", "data": str(POINTS), "alpha": 0.02, "iterations": 299, "pace": "linear", **FRAMES_300}
AS_GIF = ["--height", 540, "--fps", 25]


def row(work, ours, *against):
    print(f"| {work} | {ours} | {'; '.join(against)} |", flush=True)


def versus(name, theirs, ours):
    return f"**{theirs / ours:.1f}x** {name} ({theirs:.1f} s)"


def luma_psnr(video, clip):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", video, "-f", "rawvideo", "-"]
    errors, area, index = [], 1920 * 1080, 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as decoder:
        while raw := decoder.stdout.read(area * 3 // 2):
            if index % 7 == 0:
                exact = clip.frame(index / 30)[..., :3] @ np.float32([0.2126, 0.7152, 0.0722]) * (219 / 255) + 16
                errors.append(np.mean((np.frombuffer(raw, np.uint8, area) - exact.ravel()) ** 2))
            index += 1
    return 10 * np.log10(255**2 / np.mean(errors))


def mp4(bench, options):
    render, video = bench.gdviz("render", BASELINES / "gdviz.yaml"), bench.out / "gdviz" / "bench.mp4"
    scripts = {"blit.py": sys.executable, "funcanimation.py": sys.executable, "manim_scene.py": options.manim}
    others = {name: bench.baseline(name, POINTS, "b.mp4", python=python) for name, python in scripts.items() if python}
    *theirs, ours = bench.seconds(*others.values(), render)
    quality = f"{luma_psnr(video, gdviz.load(BASELINES / 'gdviz.yaml')[0]):.1f} dB"
    summary = f"{ours:.2f} s, {video.stat().st_size / 1e6:.2f} MB, {quality}"
    row("1080p MP4, 300 frames", summary, *(versus(*each, ours) for each in zip(others, theirs, strict=True)))


def gif(bench, options):
    blit, render = (
        bench.baseline("blit.py", POINTS, "b.gif", *AS_GIF),
        bench.gdviz("render", BASELINES / "gdviz-gif.yaml"),
    )
    theirs, ours = bench.seconds(blit, render)
    size = (bench.out / "gdviz-gif" / "bench.gif").stat().st_size / 1e6
    memory = f"memory {bench.megabytes(render):.0f} MB against {bench.megabytes(blit):.0f} MB"
    row("960x540 GIF, 300 frames", f"{ours:.2f} s, {size:.2f} MB", versus("blit.py", theirs, ours), memory)


def lecture(bench, options):
    (blit,) = bench.seconds(bench.baseline("blit.py", POINTS, "b.mp4"))
    (ours,) = bench.seconds(bench.gdviz("render", LECTURE))
    length = bench.duration(LECTURE.stem)
    ratio = f"**{blit / 10 / (ours / length):.1f}x** `blit.py`, second for second"
    row("A lecture of 14 clips", f"{ours:.1f} s for {length:.0f} s", ratio)


def narrated(bench, options):
    config, line = bench.folder / "narrated.yaml", "    predict: {size: 16.5}\n"
    export = bench.gdviz("export", config, "--to", "video", "--set", "voice=true")

    def seconds_with(sentence, cached):
        config.write_text(LECTURE.read_text().replace(line, f"{line}    script: [{{at: start, text: {sentence}}}]\n"))
        return bench.once(export, cached)

    bench.once(bench.gdviz("render", bench.config("voice", scene="card", title="Hello", voice=True)))  # downloads it
    first = seconds_with("We have a new house to sell.", cached=False)
    speed = f"**{bench.duration(config.stem) / first:.1f} times** as fast as it plays"
    row(
        "That lecture as a narrated video, from nothing",
        f"{first:.1f} s for {bench.duration(config.stem):.0f} s",
        speed,
    )
    again = seconds_with("Here is one more house to sell.", cached=True)
    row("The same, after one sentence is edited", f"{again:.1f} s", f"**1/{first / again:.0f}** of that time")


def explorer(bench, options):
    config = CONFIGS / "explore-rates.yaml"
    theirs, ours = bench.seconds(bench.gdviz("render", config), bench.gdviz("export", config, "--to", "explorer"))
    row("An explorer of 20 rates", f"{ours:.1f} s", versus("20 default renders", theirs, ours))


def preview(bench, options):
    keys = {**HOUSES, "alpha": 0.02, "name": "clip", "formats": ["png"]}
    config, edits, slides = bench.config("edited", **keys), [], []
    (png,) = bench.seconds(bench.gdviz("render", config))
    with bench.preview(config) as url:
        for step in range(12):
            version = json.load(urlopen(url + "state"))["revision"]
            started = time.perf_counter()
            bench.config("edited", **keys, title=f"Edit {step}")
            urlopen(f"{url}state?after={version}").read()
            urlopen(url + "frame?name=clip&t=5").read()
            edits.append(time.perf_counter() - started)
        for step in range(12):
            change = json.dumps({"keys": {"alpha": (step + 1) / 600}})
            query = urlencode({"name": "clip", "t": 99, "change": change, "width": 960})  # as the page asks
            started = time.perf_counter()
            urlopen(f"{url}frame?{query}").read()
            slides.append(time.perf_counter() - started)
    for work, waits in (("A moved slider", slides), ("An edit", edits)):
        wait = statistics.median(waits)
        against = f"**1/{png / wait:.0f}** of rendering a PNG ({png:.2f} s)"
        row(f"{work}, until `preview` has its frame", f"{wait:.3f} s", against)


def relative(bench, reference, others):
    """The time that each clip takes to save, as a multiple of the reference's, which is measured among them."""
    clips = [reference, reference, *others.values(), reference]
    command = [sys.executable, Path(__file__).with_name("frames.py")]
    answer = subprocess.check_output(command, input=json.dumps(clips).encode(), cwd=bench.folder)
    first, second, *times, last = json.loads(answer)
    return {name: each / statistics.median([first, second, last]) for name, each in zip(others, times, strict=True)}


def scenes(bench, options):
    ratios = relative(bench, FIRST_ROW, {name: {**keys, **FRAMES_300} for name, keys in SCENES.items()})
    listed = ", ".join(f"{name} {ratio:.1f}" for name, ratio in sorted(ratios.items(), key=lambda pair: -pair[1]))
    row("A frame of another scene or view", f"at most **{max(ratios.values()):.1f} times** the first row's", listed)


def cores(bench, options):
    config = bench.config("long", **{**FIRST_ROW, "duration": 20, "panels": ["surface"], "orbit": True})
    render = bench.gdviz("render", config)
    commands = {"`--jobs 1`": [*render, "--jobs", "1"]}
    if shutil.which("taskset"):  # With `--jobs 1`, the encoder still has a core of its own.
        commands["one core"] = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *render]
    *theirs, ours = bench.seconds(*commands.values(), render)
    gains = (versus(*each, ours) for each in zip(commands, theirs, strict=True))
    row("One long clip, an orbiting surface", f"{ours:.1f} s", *gains)


def solid(bench, options):
    table = bench.table(150, 3)
    jobs = {
        "An orbiting surface": ("surface", POINTS, {**FIRST_ROW, "panels": ["surface"], "orbit": True}),
        "The PCA cloud": ("cloud", table, {"scene": "pca", "data": table, "view": "cloud", **FRAMES_300}),
    }
    for work, (kind, data, keys) in jobs.items():
        render = bench.gdviz("render", bench.config(kind, **keys))
        theirs, ours = bench.seconds(bench.baseline("orbit.py", kind, data, "b.mp4"), render)
        row(work, f"{ours:.1f} s", versus("mplot3d", theirs, ours))


def large(bench, options):
    small = {**FIRST_ROW, "data": bench.table(100), "alpha": 0.01, "pace": "auto"}
    jobs = {
        "100,000 rows": {**small, "data": bench.table(100_000)},
        "A million iterations": {**small, "iterations": 10**6},
    }
    for work, ratio in relative(bench, small, jobs).items():
        row(f"{work}, drawn", f"{ratio:.1f} times", "100 rows and 300 iterations")
    pca = {"scene": "pca", "data": bench.table(100, 6), **FRAMES_300}
    for work, ratio in relative(
        bench, pca, {"A PCA of 100,000 rows": {**pca, "data": bench.table(100_000, 6)}}
    ).items():
        row(f"{work}, drawn", f"{ratio:.1f} times", "100 rows")
    short, long = (bench.gdviz("render", bench.config(f"s{n}", **{**FIRST_ROW, "duration": n})) for n in (10, 100))
    base, ours = bench.seconds(short, long)
    memory = f"memory {bench.megabytes(long):.0f} MB against {bench.megabytes(short):.0f} MB"
    row("A clip ten times as long", f"{ours / base:.1f} times", memory)


def simulate(bench, options):
    (bench.folder / "lecture.yaml").unlink(missing_ok=True)
    bench.once(bench.gdviz("init"))
    steps = bench.config("steps", scene="descent", data="houses", alpha=0.0001, iterations=10**6)
    rows = bench.config("rows", scene="descent", data=bench.table(10**6), alpha=0.01)
    commands = [bench.gdviz("simulate", config) for config in ("lecture.yaml", steps, rows)]
    usage, starter, *others = bench.seconds(bench.gdviz("--help"), *commands)
    row("`--help`; `simulate` on the starter", f"{usage:.2f} s; {starter:.2f} s")
    for work, ours in zip(("iterations", "rows"), others, strict=True):
        row(f"`simulate`, a million {work}", f"{ours:.2f} s", f"{ours / starter:.1f} times the starter")


def batch(bench, options):
    render = bench.gdviz("render", CONFIGS / "learning-rates.yaml")
    (first,), (again,) = bench.seconds(render), bench.seconds(render, cached=True)
    row("`learning-rates.yaml`, unchanged", f"{again:.2f} s", f"1/{first / again:.0f} of its first {first:.1f} s")
    keys = {"scene": "descent", "data": "houses", "size": "640x360", "duration": 1}
    configs = [bench.config(f"n{n}", **keys, clips=[{"alpha": (i + 1) / 5000} for i in range(n)]) for n in (10, 100)]
    few, many = (bench.gdviz("render", config) for config in configs)
    base, ours = bench.seconds(few, many)
    memory = f"memory {bench.megabytes(many):.0f} MB against {bench.megabytes(few):.0f} MB"
    row("100 small clips", f"{ours:.1f} s", f"{ours / base:.1f} times 10 clips", memory)


def outputs(bench, options):
    renders = [bench.gdviz("render", bench.config(kind, **FIRST_ROW, formats=[kind])) for kind in FORMATS]
    times = list(map(bench.once, renders))
    row("The first row in each format", ", ".join(f"{kind} {s:.1f} s" for kind, s in zip(FORMATS, times, strict=True)))
    config = bench.config("deck", scene="descent", data="houses", alpha=RATES)
    exports = [bench.gdviz("export", config, "--to", target) for target in TARGETS]
    bench.once(bench.gdviz("render", config))
    for work in ("Exporting five rendered clips", "Exporting them again"):
        times = {target: bench.once(command, cached=True) for target, command in zip(TARGETS, exports, strict=True)}
        row(work, ", ".join(f"{target} {seconds:.1f} s" for target, seconds in times.items()))


GROUPS = [mp4, gif, lecture, narrated, explorer, preview, scenes, cores, solid, large, simulate, batch, outputs]

if __name__ == "__main__":
    groups = {group.__name__: group for group in GROUPS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=list(groups), help=", ".join(groups))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--manim", help="a Python that has manim and contourpy")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder, options.repeats)
        # Unmeasured, so that everything is timed with its bytecode compiled.
        bench.once(bench.gdviz("render", bench.config("warm", **FIRST_ROW, formats=["mp4", "gif", "png"])))
        print("| Work | gdviz | Against |\n|---|---|---|")
        for name in options.groups:
            started = time.perf_counter()
            groups[name](bench, options)
            print(f"({name} took {time.perf_counter() - started:.0f} s)", file=sys.stderr)
