"""Where names lie, measured on the drawn figure: none is nearer another's mark, or on top of one."""

import numpy as np
import pytest

import gdviz
from gdviz.draw.canvas.dots import Dots
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.markup import plain
from gdviz.pca.sim.selection import telling_arrows


class Picture:
    """A clip's last frame, in points."""

    def __init__(self, clip):
        self.clip, self.figure = clip, clip.figure()
        labels = [label for label in self.figure.findobj(Label) if label.shows and label.halo]
        self.names = {plain(label.text).replace("\n", " "): label.box for label in labels}
        self.lines = [line for ax in self.figure.axes for line in ax.lines if line.get_visible()]
        self.leaders = [self.points(line, line.get_xydata()) for line in self.lines if line.zorder == 2.5]

    def points(self, artist, data):
        return artist.get_transform().transform(data) * 72 / self.figure.dpi

    @property
    def dots(self):
        shown = [dots for dots in self.figure.findobj(Dots) if dots.get_visible() and dots.zorder == 4]
        cloud = max(shown, key=lambda dots: len(dots.points))
        return self.points(cloud, cloud.points) if len(cloud.points) > 1 else np.empty((0, 2))

    def arrows(self, coordinates):
        """By variable, points along its arrow. Each is known by its direction and length in `coordinates`."""
        (line,) = [line for line in self.lines if line.zorder == 5]
        data = line.get_xydata()
        tips = data[1::7] - data[0::7]
        factor = np.hypot(*tips.T).max() / np.hypot(*coordinates.T).max()
        found = {}
        for name, wanted in zip(self.clip.summary()["variables"], factor * coordinates, strict=True):
            if np.hypot(*(tips - wanted).T).min() < 1e-6 * factor:
                found[name] = self.points(line, data[0] + np.linspace(0, 1, 60)[:, None] * wanted)
        return found

    def is_led(self, box, mark):
        return any(np.hypot(*(start - mark)) < 1 and distance(box, end) < 6 for start, end in self.leaders)


def distance(box, points):
    points = np.reshape(points, (-1, 2))
    return np.hypot(*(points - points.clip(box[:2], box[2:])).T).min(initial=np.inf)


def random_table(seed, rows, count):
    draw = np.random.default_rng(seed)
    values = draw.normal(size=(rows, 2)) @ draw.normal(size=(2, count)) + draw.normal(size=(rows, count))
    names = {"who": [f"Person number {row}" for row in range(rows)]}
    return {f"Measure {chr(65 + index)}": column for index, column in enumerate(values.T)} | names


@pytest.fixture(params=["usarrests", "heptathlon", (0, 25, 5), (1, 60, 7), (2, 40, 20)], ids=str)
def keys(request):
    if request.param == "usarrests":
        return {"data": "usarrests", "labels": {"UrbanPop": "UrbanPop"}}
    if request.param == "heptathlon":
        table = request.getfixturevalue("shared_data").parent / "cases" / "pca" / "heptatlo.csv"
        return {"data": table, "label": "atleta", "columns": [2, 3, 4, 5, 6, 7, 8]}
    return {"data": random_table(*request.param), "label": "who"}


def assert_arrows_are_named(picture, arrows, strictly):
    assert len(arrows) >= 4
    for name in arrows:
        (text,) = [text for text in picture.names if name in text.replace(" and ", ", ").split(", ")]
        box, own = picture.names[text], [along[-1] for each, along in arrows.items() if each in text]
        others = distance(box, [along for each, along in arrows.items() if each not in text])
        is_led = not strictly and others > 18 and any(picture.is_led(box, tip) for tip in own)
        assert distance(box, own) < others or is_led, text
        assert distance(box, picture.dots) > 9, text


def test_in_a_biplot_each_name_is_nearest_its_own_mark_and_the_extremes_have_one(keys):
    picture = Picture(gdviz.clip(scene="pca", **keys))
    summary, dots = picture.clip.summary(), picture.dots
    arrows = picture.arrows(np.array(summary["loadings"])[:, :2])
    assert_arrows_are_named(picture, arrows, strictly=False)
    named = [row for row, label in enumerate(summary["labels"]) if label in picture.names]
    extremes = {*dots.argmax(axis=0), *dots.argmin(axis=0)}
    assert extremes <= set(named)
    for row in named:
        box = picture.names[summary["labels"][row]]
        others = distance(box, np.delete(dots, row, 0))
        is_led = isinstance(keys["data"], dict) and row in extremes and others > 18 and picture.is_led(box, dots[row])
        assert 9 < distance(box, dots[row]) < others or is_led
        assert distance(box, list(arrows.values())) > 9


def test_in_the_circle_each_name_is_nearest_its_own_arrow(keys):
    picture = Picture(gdviz.clip(scene="pca", view="correlation", **keys))
    summary = picture.clip.summary()
    arrows = picture.arrows((np.array(summary["loadings"]) * summary["sdev"])[:, :2])
    assert_arrows_are_named(picture, arrows, strictly=not isinstance(keys["data"], dict))


@pytest.mark.parametrize("view", ["projection", "contributions"])
def test_a_led_name_keeps_away_from_other_arrows_tips(view):
    picture = Picture(gdviz.clip(scene="pca", data="wine", view=view))
    lines = [line for line in picture.lines if line.zorder == 5]
    tips = np.vstack([picture.points(line, line.get_xydata()[1::7]) for line in lines])
    assert len(tips) == 13
    led = [(box, tip) for box in picture.names.values() for tip in tips if picture.is_led(box, tip)]
    assert len(led) >= 3
    for box, tip in led:
        assert distance(box, tips) >= min(distance(box, tip), 45)


@pytest.mark.parametrize(
    "keys",
    [{"data": "usarrests"}, {"data": random_table(1, 60, 6)}, {"data": "usarrests", "standardize": False}],
    ids=["usarrests", "random", "unscaled"],
)
def test_no_dashed_line_of_a_scree_crosses_a_number(keys):
    picture = Picture(gdviz.clip(scene="pca", view="scree", **keys))
    numbers = [box for text, box in picture.names.items() if "keep" not in text]
    dashed = [
        picture.points(line, line.get_xydata()) for line in picture.lines if line.is_dashed() and line.zorder == 3
    ]
    assert len(dashed) == 3
    assert len(numbers) >= 8
    along = np.vstack([np.linspace(line[:-1], line[1:], 200).reshape(-1, 2) for line in dashed])
    assert min(distance(box, along) for box in numbers) > 3


def test_the_group_key_stands_apart_from_the_headings_under_it():
    table = random_table(0, 40, 2) | {"team": ["Red", "Blue"] * 20}
    figure = gdviz.clip(scene="pca", data=table, group="team", view="regression").figure()
    boxes = {label.text: label.box for label in figure.findobj(Label) if label.shows}
    assert boxes["Red"].bottom - boxes["PC1"].top > 24


def test_of_many_arrows_those_that_explain_both_axes_are_chosen():
    bundle = [(1, 0.01 * index) for index in range(20)]
    tips = np.array([*bundle, (0.1, -0.7), (-0.6, 0.1), (0.6, 0.6), (0.05, 0.05)])
    chosen = telling_arrows(tips, 5)
    assert {20, 21, 22} < set(chosen)
    assert 23 not in chosen
    assert 23 in telling_arrows(tips, 5, wanted=[23])


def test_many_groups_get_a_key_in_which_no_two_look_alike():
    table = random_table(0, 120, 3) | {"team": [f"t{row % 30}" for row in range(120)]}
    figure = gdviz.clip(scene="pca", data=table, group="team").figure()
    key = [dots for dots in figure.findobj(Dots) if len(dots.points) == 1]
    assert len({(dots.marker, dots._colors.tobytes()) for dots in key}) == 30
    assert {f"t{team}" for team in range(30)} <= {label.text for label in figure.findobj(Label)}


def test_an_unscaled_table_opens_on_rows_that_are_apart():
    draw = np.random.default_rng(0).normal
    small = draw(size=50)
    table = {"a": small, "b": small + draw(size=50) / 2, "area": 1e5 * draw(size=50), "people": 4e3 * draw(size=50)}
    for keys in ({}, {"variables": ["a", "b"]}):
        picture = Picture(gdviz.clip(scene="pca", data=table, standardize=False, **keys))
        picture.figure = picture.clip.figure(0)
        assert np.ptp(picture.dots, axis=0).min() > 300


@pytest.mark.parametrize("count", [7, 13])
def test_a_matrix_keeps_its_numbers(count):
    table = random_table(0, 40, count)
    figure = gdviz.clip(scene="pca", data=table, view="correlation").figure(0)
    assert sum(label.shows and label.text == "1.00" for label in figure.findobj(Label)) == count


def test_among_many_arrows_two_with_close_tips_share_a_name():
    table = random_table(1, 60, 11)
    table["Twin"] = table["Measure A"] + 0.3 * np.random.default_rng(3).normal(size=60)
    picture = Picture(gdviz.clip(scene="pca", data=table, label="who"))
    arrows = picture.arrows(np.array(picture.clip.summary()["loadings"])[:, :2])
    assert 8 < np.hypot(*(arrows["Twin"][-1] - arrows["Measure A"][-1])) < 26
    assert all(any(name in text for text in picture.names) for name in arrows)
    assert any("Twin" in text and "Measure A" in text for text in picture.names)


def test_the_influential_rows_keep_their_names():
    figure = gdviz.clip(scene="pca", data=random_table(0, 25, 4), label="who", view="outlier").figure()
    assert not [label.text for label in figure.findobj(Label) if label.shows and "…" in label.text]


def test_the_number_of_the_ring_stands_clear_of_the_variables_names(keys):
    picture = Picture(gdviz.clip(scene="pca", view="contributions", **keys))
    ring = np.array(picture.names.pop("cos² = 0.5"))
    (rim,) = [line for line in picture.lines if line.zorder == 1 and line.get_linewidth() == 2.5]
    assert distance(ring, picture.points(rim, rim.get_xydata())) > 0
    for text, box in picture.names.items():
        assert max(*(ring[:2] - box[2:]), *(box[:2] - ring[2:])) > 36, text


@pytest.mark.parametrize(("language", "count", "has_numbers"), [("en", 8, True), ("pt", 8, False), ("pt", 4, True)])
def test_a_decimal_comma_keeps_its_zero_or_the_matrix_has_only_colours(language, count, has_numbers):
    clip = gdviz.clip(scene="pca", data=random_table(0, 40, count), view="correlation", language=language)
    texts = [label.text.lstrip("−") for label in clip.figure().findobj(Label)]
    assert not any(text.startswith(",") for text in texts)
    side_by_side = next(moment["time"] for moment in clip.film.describe()["moments"] if moment["name"] == "meaning")
    shown = [label.text.lstrip("−") for label in clip.figure(side_by_side).findobj(Label) if label.shows]
    assert any(text.startswith((".", "0.", "0,")) for text in shown) == has_numbers


@pytest.mark.parametrize("seed", [9, 24])
def test_no_leader_passes_through_the_head_of_another_arrow(seed):
    table = random_table(seed, 40, 7)
    table["Total"] = sum(column for name, column in table.items() if name != "who")
    picture = Picture(gdviz.clip(scene="pca", data=table, view="contributions", supplementary={"columns": ["Total"]}))
    tips = np.array([picture.points(line, line.get_xydata()[1]) for line in picture.lines if line.zorder == 5])
    for start, end in picture.leaders:
        others = tips[np.hypot(*(tips - start).T) > 26]
        assert np.linalg.norm(np.linspace(start, end, 50)[:, None] - others, axis=2).min() > 20
