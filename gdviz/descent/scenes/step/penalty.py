"""What a ridge penalty adds to the cost and to the gradient."""

from gdviz.descent.scenes.step.drawing.page import Page, Step
from gdviz.descent.scenes.step.examples import ExampleWriter
from gdviz.descent.scenes.step.writer import entries, sign


def penalty(writer: ExampleWriter, form: str) -> Page:
    work, math, number, shown = writer.work, writer.math, writer.number, writer.parameters
    weights = work.theta * (work.strengths > 0)
    cost = math(rf"{writer.cost} = {writer.fit_cost} + \dfrac{{\lambda}}{{2m}} \sum_{{j \ge 1}} \theta_j^2")
    cost += f" = {number(work.cost)} + {number(work.penalty_cost)} = {number(work.cost + work.penalty_cost)}"
    of_fit, of_whole = (rf"\dfrac{{\partial {name}}}{{\partial\theta_j}}" for name in (writer.fit_cost, writer.cost))
    slope = math(rf"{of_whole} = {of_fit} + \dfrac{{\lambda}}{{m}}\theta_j,\quad j \ge 1")
    steps = [
        Step("penalty", writer.say("ridge_cost" if work.model.intercept else "ridge_whole_cost"), cost, key=True),
        Step("penalty-gradient", writer.say("ridge_gradient" if weights.any() else "ridge_at_zero"), slope, key=True),
    ]
    gradient = entries(writer.each(work.gradient(form), shown), writer.look.theme.model, 1.4)
    blocks = [
        writer.matrix(rf"\nabla {writer.fit_cost}", entries(writer.each(work.fit_gradient(form), shown))),
        sign(f"+  {number(work.strengths.max())} ·", 1),
        writer.matrix(r"\theta_{j \ge 1}", entries(writer.each(weights, shown), at=1)),
        sign("=", 1.4),
        writer.matrix(rf"\nabla {writer.cost}", gradient),
    ]
    return Page(form, steps, blocks)
