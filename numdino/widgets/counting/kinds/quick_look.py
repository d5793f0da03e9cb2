"""The question "Quick look": dots that show too briefly to be counted."""

from numdino.art import tile_spots
from numdino.art.layouts import frame_spots, pip_spots
from numdino.exercises.counting import Hint
from numdino.language import _
from numdino.widgets.base.markup import Content, h, pic
from numdino.widgets.counting.kinds.how_many import HowMany
from numdino.widgets.play.tap_counter import TapCounter, laid_out, ten_frame


class QuickLook(HowMany):
    cue = "eye"

    def lay_out(self) -> None:
        self.kind = "dot"
        self.looked = self.looking = False

    def sentence(self) -> str:
        return super().sentence() if self.looked else _("Tap the egg, and look quickly.")

    def pick(self, arg: object) -> None:
        if not self.looked and not self.looking:
            self._flash()

    def _flash(self) -> None:
        self.looking = True
        self.view.later(self.score.look_seconds(), self._hide)

    def _hide(self) -> None:
        self.looking, self.looked = False, True
        self.view.tell(self.sentence())

    def answer(self, said: int) -> None:
        if self.looked or self.looking:
            self.looked, self.looking = True, False
            super().answer(said)

    def help(self, hint: Hint) -> None:
        if len(self.tried) == 1:
            self.view.tell(_("Look once more."))
            self.view.later(1.2, self._flash, after_speech=True)
            return
        in_frame = self.task.form == "frame"
        self.score.counter = TapCounter("dot", tile_spots(self.task.number), framed=0 if in_frame else None)
        super().help(hint)

    def picture(self) -> Content:
        number = self.task.number
        if self.score.counter:
            return super().picture()
        heard = h("span.nd-unseen", ", ".join([_("dot")] * number) if self.looking else "", role="status")
        if not (self.looking or self.is_solved):
            egg = (pic("egg"), pic("hand", "nd-tap-here"))
            cover = h(
                "button.nd-dots-hidden", egg, act="pick", aria_label=_("Show the dots"), data_focus=True
            )
            return heard, h("div.nd-counter", h("b.nd-dots-hidden", "?") if self.looked else cover)
        if self.task.form == "frame":
            return heard, h("div.nd-counter", ten_frame(), laid_out("dot", frame_spots(number)))
        dice = (
            h("span.nd-die", laid_out("dot", pip_spots(n)))
            for n in ((number,) if number <= 6 else (5, number - 5))
        )
        return heard, h("div.nd-counter", h("div.nd-dice", dice))

    def answers(self) -> Content:
        return h("div", super().answers(), inert=not self.looked, classes={"nd-waiting": not self.looked})
