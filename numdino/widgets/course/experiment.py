"""A part that a student sets and runs. Her settings and tallies are kept in her browser."""

import reprlib
from collections.abc import Callable, Iterable
from random import Random
from typing import TYPE_CHECKING, Any

from numdino.art.pictures import png_source
from numdino.language import _
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.base.visit import versioned
from numdino.widgets.course.part import Part, PartGroup

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Experiment(Part):
    """A subclass keeps all that she has done in `state`, so that a reload needs no more.

    Random results are kept as their seed.
    """

    def __init__(self, lesson: PartGroup, name: str, /, *, gate: str = "", **fresh: Any) -> None:
        """`fresh` is the state before she has done anything. A `seed` in it is replaced by a random one."""
        if not isinstance(lesson, PartGroup):
            raise ValueError(f"{type(self).__name__} needs a Lesson first, not {reprlib.repr(lesson)}")
        self.key, self._fresh = lesson.prefix + name, fresh
        self._prediction: str | None = None
        self._picture: tuple[object, Markup] | None = None
        super().__init__(lesson, gate=gate)

    @property
    def state(self) -> dict[str, Any]:
        state = self.group.store.read(self.key, self._checked)
        if state is None:
            state = dict(self._fresh)
            if "seed" in state:
                state["seed"] = new_seed()
                self.group.store.write(self.key, {"version": 1, **state})
        return state

    def _checked(self, data: Any) -> dict[str, Any]:
        if not all(isinstance(versioned(data, 1)[name], type(value)) for name, value in self._fresh.items()):
            raise ValueError("not this experiment's state")
        return {name: data[name] for name in self._fresh}

    def follow_guess(self, prediction: str | None) -> None:
        """Name the prediction that `guess` gives."""
        self._prediction = prediction
        if isinstance(self.guess, str):
            raise ValueError(
                f"{type(self).__name__} needs a prediction of a number, and {prediction!r} is a choice"
            )

    @property
    def guess(self) -> Any:
        return self._prediction and self.group.guess(self._prediction)  # type: ignore[attr-defined]

    def change(self, **changes: Any) -> None:
        self.group.store.write(self.key, {"version": 1, **self.state, **changes})

    def start_again(self) -> None:
        self.cancel_later()

    def forget_pupil(self) -> None:
        self.start_again()

    def act_clear(self, _arg: object) -> None:
        self.start_again()
        self.group.store.remove(self.key)

    @property
    def heading(self) -> str:
        return _(self.title)

    def panel(self, *content: Content) -> Markup:
        kicker = h("p.nd-kicker", self.heading)
        return h("div.nd-panel.nd-experiment", kicker, content, role="group", aria_label=self.heading)

    def picture(self, shows: object, draw: "Callable[[], Figure]", alt: str = "") -> Markup:
        """A chart in one <img>. It is drawn again only when `shows` changes, and so is a chart that fails."""
        if self._picture is None or self._picture[0] != shows:
            try:
                from numdino import charts

                figure = draw()
                width, height = (round(100 * side) for side in figure.get_size_inches())
                source, alt = png_source(charts.render(figure)), alt or self._describe(figure)
                self._picture = shows, h("img.nd-chart", src=source, alt=alt, width=width, height=height)
            except Exception as error:  # An author's function can fail in any way.
                self._picture = shows, self.failure(error)
        return self._picture[1]

    def _describe(self, figure: "Figure") -> str:
        """Our own charts describe themselves. Any other is described by its titles and labels."""
        texts = [figure.get_suptitle()]
        for axes in figure.axes:
            texts += [axes.get_title(), axes.get_ylabel(), axes.get_xlabel()]
        labels = ". ".join(filter(None, [_("A chart"), *texts]))
        return getattr(figure, "description", "") or f"{labels}."


def new_seed() -> int:
    return Random().randrange(2**31)


def amount(arg: object, amounts: Iterable[int]) -> int:
    """The one of `amounts` that an act's `arg` names, or 0."""
    return next((number for number in amounts if str(number) == arg), 0)
