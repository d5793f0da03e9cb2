"""The first turn: counting outcomes, trees, and what a seen tile changes."""

from collections.abc import Iterator
from fractions import Fraction

from numdino import exact
from numdino.engine import Game, Rules
from numdino.engine.rules import PRINTED
from numdino.exercises.exercise import Exercise, exercise
from numdino.exercises.prediction import Prediction

TINY = Rules(pairs=2, dinosaurs=1)


def predictions() -> Iterator[Prediction]:
    yield Prediction(
        "tiny",
        f"A pair from {TINY.size} tiles",
        f"These {TINY.size} tiles are shuffled and laid face down. What is the chance that your first turn "
        "finds a pair?",
        exact.first_turn(rules=TINY).pair,
    )
    yield Prediction(
        "full",
        f"A pair from {PRINTED.size} tiles",
        f"Now all {PRINTED.size} tiles are face down. What is the chance that your first turn finds a pair?",
        exact.first_turn().pair,
    )


def exercises() -> Iterator[Exercise]:
    yield from (_ways(), _tiny_dinosaur(), _second_tile(), _multiply(), _any_dinosaur(), _later_on())


def _ways() -> Exercise:
    size = TINY.size
    ways = size * (size - 1)
    return exercise(
        "ways",
        f"There are {size} tiles. In how many ways can you pick a first tile, and then a different "
        "second tile?",
        answer=ways,
        mistakes={
            size * size: f"That is {size} × {size}, which lets you pick the same tile twice.",
            ways // 2: "That counts two tiles once, whichever came first. Here the order matters.",
            2 * size - 1: "You added the choices. But every first tile has its own full set of second tiles.",
        },
        hints=[
            "Put your finger on one tile. How many tiles are left to be the second?",
            f"Each of the {size} first tiles can be followed by {size - 1} second tiles.",
        ],
        solution=f"There are {size} first tiles, and each leaves {size - 1} second tiles: "
        f"{size} × {size - 1} = {ways} ways.",
    )


def _tiny_dinosaur() -> Exercise:
    size, chances = TINY.size, exact.first_turn(rules=TINY)
    ways = size * (size - 1)
    squares = int(chances.dinosaur * ways)
    return exercise(
        "tiny-dinosaur",
        f"A board has {TINY.pairs} pairs and {TINY.dinosaurs} dinosaur. "
        "What is the chance that your first turn meets the dinosaur?",
        answer=chances.dinosaur,
        mistakes={
            Fraction(1, size): "That is only the first tile. The dinosaur can be your second tile too.",
            Fraction(1, 3): "A turn can end in three ways, but they are not equally likely. Count squares.",
            Fraction(squares, size * size): "Leave out the empty squares: no tile can be picked twice.",
            chances.miss + chances.pair: "That is the chance of staying clear of the dinosaur.",
        },
        hints=[
            "In the grid, the dinosaur has a row and also a column.",
            f"Count the squares in both, and divide by all {ways} squares.",
        ],
        solution=f"The dinosaur comes first in {size - 1} of the {ways} ways, and second in {size - 1} more. "
        f"That is {squares}/{ways} = {chances.dinosaur}.",
    )


def _second_tile() -> Exercise:
    size = PRINTED.size
    game = Game.from_layout(" ".join(map(repr, PRINTED.tiles)), players=1).flip(6)
    chance = exact.next_turn(game.view).pair
    return exercise(
        "second-tile",
        f"On the full board of {size} tiles, your first tile is the numeral {game.view.seen[6].number}. "
        "What is the chance that your second tile is its partner?",
        answer=chance,
        mistakes={
            Fraction(1, size): "The first tile is no longer face down, so it cannot be your second tile.",
            exact.first_turn().pair: "That was the chance before you began. Now you know that your first "
            "tile is not a dinosaur.",
            Fraction(1, PRINTED.pairs): "You might turn any face-down tile, not only a quantity.",
            Fraction(1, 2 * PRINTED.pairs - 1): "The dinosaurs are face down too, and you might turn one.",
        },
        hints=["How many tiles are still face down?", f"Of those {size - 1}, how many are the partner?"],
        solution=f"{size - 1} tiles are still face down, and one is the partner. The chance is {chance}.",
    )


def _multiply() -> Exercise:
    rules = Rules(pairs=4, dinosaurs=2)
    size, numbers = rules.size, 2 * rules.pairs
    first, second = Fraction(numbers, size), Fraction(1, size - 1)
    chance = exact.first_turn(rules=rules).pair
    return exercise(
        "multiply",
        f"A board has {rules.pairs} pairs and {rules.dinosaurs} dinosaurs, so {size} tiles. "
        "What is the chance of a pair on the first turn?",
        answer=chance,
        mistakes={
            second: "That is only the second branch. First you must get past the dinosaurs.",
            first / size: f"After the first flip, fewer than {size} tiles are face down.",
            first + second: "You added the branches. Along one path, multiply.",
            chance / 2: "The numeral may come first, or the quantity may. You counted only one order.",
        },
        hints=[
            "Sketch the tree. What is the chance that the first tile is not a dinosaur?",
            f"That is {numbers}/{size}. "
            "Now how many tiles are face down, and how many of them are the partner?",
            f"Multiply along the path: {numbers}/{size} × {second}.",
        ],
        solution=f"The first tile is not a dinosaur with chance {numbers}/{size}. Then one of the "
        f"{size - 1} tiles left is its partner. Along the path, {numbers}/{size} × {second} = {chance}.",
    )


def _any_dinosaur() -> Exercise:
    rules = Rules(pairs=6, dinosaurs=3)
    size, dinosaurs, numbers = rules.size, rules.dinosaurs, 2 * rules.pairs
    first, second = Fraction(dinosaurs, size), Fraction(dinosaurs, size - 1)
    late, chance = (1 - first) * second, exact.first_turn(rules=rules).dinosaur
    return exercise(
        "any-dinosaur",
        f"A board has {rules.pairs} pairs and {dinosaurs} dinosaurs, so {size} tiles. "
        "What is the chance that "
        "your first turn meets a dinosaur, on either flip?",
        answer=chance,
        mistakes={
            first: "That is a dinosaur on the first flip. Another path ends at a dinosaur too.",
            late: "That is a dinosaur on the second flip. Another path ends at a dinosaur too.",
            2
            * first: "The second flip is not a copy of the first. Sometimes there is no second flip at all.",
            first + second: "You reach the second flip only if the first tile was not a dinosaur. "
            "Multiply along that path before you add.",
            first * late: "You multiplied two different paths. Either one will do, so add them.",
        },
        hints=[
            "Two paths of the tree end at a dinosaur. Find the chance of each.",
            f"They are {first} and {late}. A turn takes one path or the other, so add them.",
        ],
        solution=f"A dinosaur comes first with chance {first}, and second with chance {numbers}/{size} × "
        f"{dinosaurs}/{size - 1} = {late}. Add the two paths: {first} + {late} = {chance}.",
    )


def _later_on() -> Exercise:
    left = Rules(pairs=3, dinosaurs=2)
    size, numbers = left.size, 2 * left.pairs
    chances = exact.first_turn(rules=left)
    return exercise(
        "later-on",
        f"Late in a game, {left.pairs} pairs and {left.dinosaurs} dinosaurs are still face down, and you "
        "remember nothing. What is the chance that your turn does NOT find a pair?",
        answer=1 - chances.pair,
        mistakes={
            chances.pair: "That is the chance that you do find a pair. One more step!",
            chances.miss: "That is the chance of a miss. A turn that meets a dinosaur finds no pair either.",
            1 - Fraction(1, size - 1): "That would be right if the first tile could not be a dinosaur.",
            1 - exact.first_turn().pair: f"That is for the full board. Now only {size} tiles are face down.",
        },
        hints=[
            "It is easier to find the chance of a pair first.",
            f"A pair has chance {numbers}/{size} × 1/{size - 1}. Pair and no pair add up to 1.",
        ],
        solution=f"A pair has chance {numbers}/{size} × 1/{size - 1} = {chances.pair}. "
        f"So no pair has chance 1 − {chances.pair} = {1 - chances.pair}.",
    )
