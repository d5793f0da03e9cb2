"""What the reports call each skill, and what they advise for it."""

from numdino.exercises.counting import LEVELS
from numdino.exercises.skills import Skill, Standing
from numdino.language import N_, _

STANDINGS: dict[Standing, str] = {
    "secure": N_("Secure"),
    "needs help": N_("Needs help"),
    "not asked enough": N_("Not asked enough yet"),
}

# A name, and something to do away from the screen, at school or at home.
_WORDS = {
    "in rows": (
        N_("Count to {top}, in rows"),
        N_(
            "Lay up to {top} spoons in a row. Touch each one as you count together, then ask how many "
            "there are."
        ),
    ),
    "scattered": (
        N_("Count to {top}, scattered"),
        N_(
            "Drop up to {top} buttons on the table. Move each one aside as you count it, so none is "
            "counted twice."
        ),
    ),
    "zero": (
        N_("Zero"),
        N_("Eat three raisins one by one, and say how many are left each time. Write 0 for the empty plate."),
    ),
    "give": (
        N_("Count out up to {top}"),
        N_(
            "Ask for a number of blocks, up to {top}, from a larger heap. Say the number again before "
            "counting, and stop at it."
        ),
    ),
    "match": (
        N_("Match numerals to {top}"),
        N_(
            "Write the numerals 1 to {top} on cards. Trace each with a finger, and put that many things on"
            " it."
        ),
    ),
    "quick-look": (
        N_("See up to {top} at a glance"),
        N_("Show up to {top} fingers for a moment. Ask how many there were, and how many on each hand."),
    ),
    "compare": (
        N_("Compare up to {top}"),
        N_(
            "Make a group of big things and a group of small ones, up to {top} each. Pair them off to see "
            "which has more."
        ),
    ),
    "more-less": (
        N_("One more, one less, to {top}"),
        N_(
            "Build a tower of up to {top} blocks. Add one or take one away, and say the new number before "
            "counting."
        ),
    ),
    "line": (
        N_("Order of numbers to {top}"),
        N_("Lay out number cards up to {top} in order. Turn one over in secret, and count along to find it."),
    ),
    "hiding": (
        N_("Parts of numbers to {top}"),
        N_(
            "Count up to {top} buttons, then hide some under a cup. Use fingers to work out how many, then"
            " look."
        ),
    ),
    "ten-and": (
        N_("Ten and more, to {top}"),
        N_(
            "Fill an egg box with ten things and lay more beside it. Count on from ten, and write the number."
        ),
    ),
}


def _words(skill: Skill) -> tuple[str, str]:
    if skill.exercise != "how-many":
        return _WORDS[skill.exercise]
    return _WORDS["zero" if skill.low == 0 else "scattered" if LEVELS[skill.level].scattered else "in rows"]


def skill_name(skill: Skill) -> str:
    return _(_words(skill)[0], top=skill.top)


def advice(skill: Skill) -> str:
    return _(_words(skill)[1], top=skill.top)
