"""The PCA's audit: the phrases that need no check, and how to read the others."""

import re

import numpy as np

from .harness import Audit

# Names, headings, instructions, and what holds of every PCA by definition.
NEUTRAL = {
    "pca": "add* component* row no_group in_deviations from_mean and and_before_i and_more more unnamed arrows",
    "pca-projection": "title in_view across up turn turn_whole turn_other arrows",
    "pca-rotation": "title kept lost angle variance error along start project settle across guess",
    "pca-steps": "title mean start centre covariance eigenvectors guess rotate drop",
    "pca-checklist": "*",
    "pca-lecture": "*",  # the cards of `init --full`, which tests/cli/test_init_full.py checks
    "pca-formulas": "*",
    "pca-cloud": "title kept lost edge start plane guess fall face",
    "pca-ranking": "title kept weight rank weigh project sort sorted place places guided",
    "pca-scree": "title component eigenvalue kept share by_* bars sum cumulative parallel",
    "pca-scaling": "title unscaled standardised variance weight arrows turn no_widest done",
    "pca-correlation": "title variable component columns circle rows",
    "pca-reconstruction": "title error used axis start to_mean none",
    "pca-ascent": "title iteration variance angle weight step start gradient back repeat",
}
# What a ranking says of supplementary rows and columns is checked in tests/pca/test_interpreting.py.
AUDIT = Audit("pca", [f"{section}.{name}" for section, names in NEUTRAL.items() for name in names.split()])
check = AUDIT.check


def is_shown_as(text, value):
    """Whether the text is that number, rounded. Nothing rounds to 0%, 100% or a perfect correlation."""
    text = text.replace("−", "-")
    if text.endswith("%"):
        text, value = text[:-1], 100 * value
        if text in ("0.0", "100.0"):
            return abs(value - float(text)) < 1e-7
    elif text.lstrip("-") == "1.00":
        return abs(value - float(text)) < 1e-9
    if text[0] in "<>≈":
        return {"<": value < float(text[1:]), ">": value > float(text[1:]), "≈": abs(value) < 0.005}[text[0]]
    return abs(value - float(text)) <= 0.50001 * 10.0 ** -len(text.partition(".")[2])


def index_of(component):
    return int(component.removeprefix("PC")) - 1


def listed(text):
    """The numbers in the names of a list such as "v1, v4 and 3 more", and how long the whole list is."""
    named, more = [int(number) for number in re.findall(r"\b[vwt](\d+)", text)], re.search(r"(\d+) more", text)
    return named, len(named) + (int(more[1]) if more else 0)


def heaviest_side(weights, text):
    """The variables that a list stands for: it names the heaviest of those whose weights have one sign."""
    named, count = listed(text)
    along = weights * np.sign(weights[named[0]])
    side = np.argsort(-along)[:count]
    assert (along[side] > 0).all()
    assert along[named].min() >= np.sort(along)[-len(named)] - 1e-6
    return side


def assert_are_the_main_ones(weights, main):
    rest = np.delete(np.abs(weights), main)
    assert (weights[main] ** 2).sum() >= 0.66
    assert rest.max(initial=0) < min(np.abs(weights[main]).min(), 0.61 * np.abs(weights).max())
