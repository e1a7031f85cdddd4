"""What the cost scene says, against plain numpy on random tables."""

import numpy as np
import pytest

import gdviz
from gdviz.draw.canvas.squares import Squares
from tests.audit.harness import Audit, heard

QUICK = 40
NEUTRAL = [
    "title",
    "line",
    "middle-height",
    "scaled",
    "term-*",
    "start",
    "first-line",
    "next-*",
    "residuals",
    "more",
    "guess",
]
AUDIT = Audit("descent", [f"cost.{name}" for name in NEUTRAL])
AUDIT.keys = {key for key in AUDIT.keys if key.startswith("cost.")}


class Reference:
    def __init__(self, seed):
        random = np.random.default_rng(seed)
        rows = int(random.choice([2, 3, 5, 12, 60, 700]))
        x = random.choice([0, 3, 2000]) + 10.0 ** random.integers(-2, 4) * random.normal(size=rows)
        noise = random.choice([0, 0.1, 3]) * random.standard_t(2, size=rows)
        self.y = 10.0 ** random.integers(-3, 7) * (random.normal() + random.normal() * (x - x.mean()) / x.std() + noise)
        self.keys = {"intercept": bool(random.integers(3)), "scale": str(random.choice(["none", "standard"]))}
        self.data = {"x": x, "y": self.y}
        if self.keys["scale"] == "standard":
            x = (x - x.mean() * self.keys["intercept"]) / x.std()
        self.design = np.column_stack([np.ones(rows), x] if self.keys["intercept"] else [x])
        best = np.linalg.lstsq(self.design, self.y)[0]
        self.best_cost = self.cost(best)
        if random.integers(2):
            lines = best * random.choice([0, 0.5, 1, 1, 1.001, 3], size=(random.integers(1, 5), 1))
            self.keys["lines"] = lines.tolist()
        self.clip = gdviz.clip(scene="cost", data=self.data, x="x", y="y", **self.keys)
        self.costs = [self.cost(line["theta"]) for line in self.clip.summary()["lines"]]

    def cost(self, theta):
        return np.mean((self.design @ theta - self.y) ** 2) / 2

    def near(self, cost):
        return pytest.approx(cost, rel=1e-6, abs=1e-14 * np.mean(self.y**2))

    def around(self, said):
        """The costs of the line on show while this is first said, and of the line before."""
        index = round(said.moments[0].step) - 1
        return self.costs[index - 1], self.costs[index]


@AUDIT.check("cost.number")
def the_cost_is_half_the_mean_square(reference, said):
    assert said["area"] / 2 == said["cost"] == reference.near(reference.costs[0])


@AUDIT.check("cost.lower", "cost.higher")
def the_cost_moves_as_said(reference, said):
    before, now = reference.around(said)
    assert (said["before"], said["cost"]) == (reference.near(before), reference.near(now))
    assert (now < before) == (said.key == "cost.lower")
    start, end = said.text.rpartition(" from ")[2].rstrip(".").split(" to ")
    assert start != end


@AUDIT.check("cost.level")
def a_tie_is_close(reference, said):
    before, now = reference.around(said)
    assert said["cost"] == reference.near(now)
    assert now == pytest.approx(before, rel=0.011) or now == reference.near(before)


@AUDIT.check("cost.best", "cost.best-slope", "cost.was-best")
def no_line_costs_less(reference, said):
    assert said["cost"] == reference.near(reference.best_cost)
    if said.key == "cost.was-best":
        assert reference.costs[said["number"] - 1] == reference.near(reference.best_cost)


@AUDIT.check("cost.line-cost", "cost.equals")
def a_label_has_its_lines_cost(reference, said):
    costs = [reference.costs[said["number"] - 1]] if "number" in said.values else reference.costs
    assert any(said["cost"] == reference.near(cost) for cost in costs)


@AUDIT.check("cost.first", "cost.bowl", "cost.best", "cost.first-slope", "cost.parabola", "cost.best-slope")
def the_shape_suits_the_parameters(reference, said):
    assert reference.keys["intercept"] == (said.key in ("cost.first", "cost.bowl", "cost.best"))
    assert np.linalg.matrix_rank(reference.design / abs(reference.design).max(axis=0)) == reference.design.shape[1]


@AUDIT.check("cost.squares")
def each_side_is_a_residual(reference, said):
    stage = reference.clip.film._stage
    stage.show(said.moments[-1])
    axes = stage.figure.axes[0]
    sides = next(each for each in axes.get_children() if isinstance(each, Squares)).squares[:, 2]
    points_per_unit = axes.get_position().height * stage.figure.get_figheight() * 72 / np.ptp(axes.get_ylim())
    misses = abs(reference.design @ reference.clip.summary()["lines"][0]["theta"] - reference.y) * points_per_unit
    assert (abs(sides[:, None] - misses).min(axis=1, initial=np.inf) < 0.01).all()
    assert len(sides) >= min((misses > 0.01).sum(), 100)


def test_claims(seed):
    reference = Reference(seed)
    is_drawn = seed % 8 == 0
    phrases = [said for said in heard(reference.clip, is_drawn) if is_drawn or said.key != "cost.squares"]
    assert not AUDIT.faults(reference, phrases)


def test_every_phrase_is_accounted_for():
    assert not AUDIT.unaccounted()
    assert not AUDIT.stale()
