"""The 3-D clips as a lecturer writes them: an mplot3d FuncAnimation. Usage: orbit.py surface|cloud DATA OUT."""

import sys

import imageio_ffmpeg
import matplotlib
import numpy as np
from descent import cost_grid, descend
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

FRAMES = 300
kind, data, out = sys.argv[1:]
matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
figure = Figure(figsize=(16, 9), dpi=120)
ax = figure.add_subplot(projection="3d", computed_zorder=False)
figure.suptitle(kind, fontsize=26)


def surface():
    thetas, costs = descend(*np.loadtxt(data, delimiter=",", skiprows=1, unpack=True), 0.02, FRAMES)
    grid = cost_grid(*np.loadtxt(data, delimiter=",", skiprows=1, unpack=True), thetas)
    ax.plot_surface(*grid, rcount=40, ccount=40, cmap="Blues_r")
    (path,) = ax.plot([], [], [], color="crimson", linewidth=3)
    readout = figure.text(0.06, 0.89, "", fontsize=20)

    def show(i):
        path.set_data_3d(*thetas[: i + 1].T, costs[: i + 1])
        readout.set_text(f"iteration {i}    J = {costs[i]:.4f}")
        ax.view_init(42, -58 + i / 3)

    return show


def cloud():
    points = np.loadtxt(data, delimiter=",", skiprows=1)
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    axes = np.linalg.svd(points, full_matrices=False)[2][:2]
    fallen = points @ axes.T @ axes
    ax.plot_surface(*(np.stack(np.meshgrid([-3, 3], [-3, 3]), axis=-1) @ axes).transpose(2, 0, 1), alpha=0.2)
    (dots,) = ax.plot(*points.T, "o")
    (ties,) = ax.plot([], [], [], color="grey", linewidth=0.8)

    def show(i):
        now = points + (fallen - points) * np.clip(i / 100 - 1, 0, 1)
        dots.set_data_3d(*now.T)
        ties.set_data_3d(*np.stack([now, fallen, fallen * np.nan], axis=1).reshape(-1, 3).T)
        ax.view_init(20 + i / 6, -58 + i / 3)

    return show


FuncAnimation(figure, {"surface": surface, "cloud": cloud}[kind](), frames=FRAMES).save(out, writer="ffmpeg", fps=30)
