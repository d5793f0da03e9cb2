"""The kinds of question and prediction. A new kind is a subclass of `Item`, and a line in `question`."""

from typing import Any

from numdino.exercises.item import Item
from numdino.widgets.course.kinds.choice import choice_question
from numdino.widgets.course.kinds.number import number_question
from numdino.widgets.course.kinds.own_words import OwnWords
from numdino.widgets.course.kinds.tree import tree_question


def question(
    *, answer: Any, choices: Any, tree: Any, mistakes: Any, within: Any, is_chance: Any, **common: Any
) -> Item:
    """The kind that the arguments of `Lesson.ask` call for."""
    if tree is not None:
        if answer is not None or choices is not None:
            raise ValueError("a tree holds its own answers, so it takes no answer or choices")
        return tree_question(tree, mistakes, **common)
    if mistakes and answer is None:
        raise ValueError("it has mistakes but no answer")
    if choices is not None:
        return choice_question(choices, answer, mistakes, **common)
    if answer is None:
        return OwnWords(**common)
    if isinstance(answer, str):
        raise ValueError(f"the answer {answer!r} is text, so it needs choices. A number has no quotes")
    return number_question(answer=answer, mistakes=mistakes, within=within, is_chance=is_chance, **common)
