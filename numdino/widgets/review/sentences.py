"""The review's verdict, in words."""

from fractions import Fraction

from numdino.exact.flips import Flip
from numdino.exact.review import Account
from numdino.exact.verdict import Mistake, Verdict
from numdino.exercises.writing import percent
from numdino.language import N_, _

_ADVICE = {
    Flip.PARTNER: N_("You had seen the other {number}, and could have taken the pair."),
    Flip.PAIRED: N_("You had seen both tiles with {number}, and could have taken that pair first."),
    Flip.NEW: N_("It was better to turn a tile that nobody had seen."),
    Flip.SINGLE: N_("It was better to begin with a tile that you had seen, and so show fewer new ones."),
    Flip.IDLE: N_("It was better to miss on purpose with a tile that you had seen, and give nothing away."),
}


def advice(mistake: Mistake) -> str:
    return _(_ADVICE[mistake.better], number=mistake.number)


def fall(before: Fraction, after: Fraction) -> dict[str, str]:
    """Both chances, with enough digits to tell them apart."""
    digits = next((n for n in range(2, 9) if percent(before, n) != percent(after, n)), 9)
    return {"before": percent(before, digits), "after": percent(after, digits)}


def opening(account: Account, verdict: Verdict) -> list[str]:
    """One or two sentences to `account.seat`."""
    chances, is_over = account.chances, account.game_after(len(account.steps)).is_over
    if not any(chances):
        return [_("Against perfect play, this board cannot be won.")]
    if chances[-1] == 1 and not is_over:
        return [_("If you forget nothing, you are sure to win from here.")]
    if mistake := verdict.main:
        return [_about_mistake(mistake, slipped=bool(verdict.slip), chances=chances), advice(mistake)]
    faultless = _("None of your choices lowered your chance.")
    if not is_over:
        return [
            _("If you forget nothing, your chance from here is {chance}.", chance=percent(chances[-1], 2))
        ]
    if chances[-1] == 1:
        return [_about_win(chances), faultless]
    if account.start.players == 1:
        faultless = _("None of your choices lowered your chance: the dinosaurs came too early.")
    return [_("The win was never sure."), faultless]


def _about_mistake(mistake: Mistake, *, slipped: bool, chances: list[Fraction]) -> str:
    facts = {"flip": mistake.flip, **fall(mistake.before, mistake.after)}
    if slipped:
        return _("You could have been sure to win, but it slipped away at flip {flip}.", **facts)
    if chances[-1] < 1:
        return _(
            "The win was never sure, but flip {flip} lowered your chance from {before} to {after}.", **facts
        )
    if mistake.before == 1:
        return _("You won, but at flip {flip} you put a sure win at risk.", **facts)
    return _("You won, although flip {flip} lowered your chance from {before} to {after}.", **facts)


def _about_win(chances: list[Fraction]) -> str:
    unsure = max((flips for flips, chance in enumerate(chances) if chance < 1), default=None)
    if unsure is None:
        return _("You won, and could be sure of it from the start.")
    if unsure + 2 == len(chances):
        return _("You won, but could not be sure of it until the last flip.")
    return _("You won, and could be sure of it after flip {flip}.", flip=unsure + 1)


def about_retry(mistake: Mistake, chance: Fraction) -> str:
    """`chance` is what the tile that she has now picked would leave her."""
    if chance == 1:
        return _("Yes! With that tile you are sure to win.")
    if chance >= mistake.before:
        chances = fall(chance, mistake.after)
        return _("Yes! That tile gives you {before}, where your first choice gave {after}.", **chances)
    return _(
        "That tile gives you {after}. Another gives you {before}: try again.", **fall(mistake.before, chance)
    )
