"""What remembering is worth."""

from collections.abc import Iterator
from fractions import Fraction

from numdino import exact
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exercises.exercise import Exercise, exercise
from numdino.exercises.prediction import Prediction
from numdino.exercises.writing import decimal, percent

HALF = 0.5


def _wins(memory: float) -> Fraction:
    return Fraction(exact.solo(float(memory)).win_chance)


def predictions() -> Iterator[Prediction]:
    yield Prediction(
        "perfect",
        "A win with perfect memory",
        "An elephant never forgets a tile: its memory is 1. What is its chance of beating the dinosaur?",
        _wins(1),
    )
    yield Prediction(
        "half",
        f"A win with memory {HALF}",
        f"A player with memory {HALF} remembers about half of what she sees. What is her chance of beating "
        "the dinosaur?",
        _wins(HALF),
    )
    yield Prediction(
        "even",
        "The memory that makes the game even",
        "How much memory, from 0 to 1, does it take to win just half of the games?",
        Fraction(exact.even_memory()),
        kind="number",
    )


def exercises() -> Iterator[Exercise]:
    yield from (_even(), _last_half(), _both(), _second_look(), _every_pair(), _one_pair(), _mean_pairs())


def _even() -> Exercise:
    even = exact.even_memory()
    below, above = int(100 * even) / 100, (int(100 * even) + 1) / 100
    return exercise(
        "even",
        "Use the slider. At what memory is the exact chance of winning closest to 50%? "
        "Give two decimal places.",
        answer=even,
        within=Fraction(1, 100),
        mistakes={
            HALF: f"That memory wins {percent(_wins(HALF), 2)} of the games. "
            "Look for a chance to win of 50%.",
            Fraction(1, 4): f"That memory already wins {percent(_wins(0.25), 2)} of the games. Go lower.",
        },
        hints=[
            "Watch the exact chance, not the simulated one, which wobbles.",
            f"It lies between {int(10 * even) / 10} and {(int(10 * even) + 1) / 10}. "
            "The − and + buttons take small steps.",
        ],
        solution=f"Memory {below} wins {percent(_wins(below))} and memory {above} wins "
        f"{percent(_wins(above))}. "
        f"The game is even between them, at about {decimal(even)}.",
        is_chance=False,
    )


def _last_half() -> Exercise:
    none, half, perfect = (100 * _wins(memory) for memory in (0, HALF, 1))
    return exercise(
        "last-half",
        f"Use the slider again. A player trains her memory from {HALF} all the way up to 1. "
        "Out of 100 games, about how many more does she win now?",
        answer=perfect - half,
        within=1,
        mistakes={
            half - none: f"That is the gain from 0 to {HALF}. She starts at {HALF}.",
            perfect: "That is how many she wins now. How many more is that than before?",
            half: "That is how many she won before. How many more does she win now?",
            100 * HALF: "Her memory rose by that much, but her wins did not. Read them from the curve.",
        },
        hints=[f"Read the exact chance at memory {HALF}, and again at 1.", "Subtract one from the other."],
        solution=f"She goes from about {decimal(half)} wins to about {decimal(perfect)}: only "
        f"{decimal(perfect - half, 2)} more. "
        f"The first half of her memory was worth {decimal(half - none, 2)}.",
    )


def _both() -> Exercise:
    memory = Fraction(3, 10)
    shown = decimal(memory)
    return exercise(
        "both",
        f"A player with memory {shown} turns two new tiles, and misses. "
        "What is the chance that she remembers both?",
        answer=memory**2,
        mistakes={
            memory: "That is the chance for one tile. She needs to remember the other too.",
            2 * memory: "You added. Remembering both is harder than remembering one.",
            1 - (1 - memory) ** 2: "That is the chance that she remembers at least one.",
            10 * memory**2: f"Mind the decimal point: {shown} of {shown} is less than {shown}.",
        },
        hints=["Each tile sticks, or slips away, independently of the other.", "Multiply along the path."],
        solution=f"She must remember the first and the second: {shown} × {shown} = {decimal(memory**2)}.",
    )


def _second_look() -> Exercise:
    memory, looks = Fraction(1, 4), 3
    forgets = 1 - memory
    never, product = forgets**looks, " × ".join([str(forgets)] * looks)
    return exercise(
        "second-look",
        f"A player with memory {memory} sees the same tile turned back {looks} times. "
        "What is the chance that it has stuck by now?",
        answer=1 - never,
        mistakes={
            looks
            * memory: f"You added. By that sum, {memory.denominator + 1} looks would give a chance above 1!",
            never: "That is the chance that it slips away every time. One more step!",
            memory**looks: "It does not have to stick every time. Once is enough.",
            memory: f"That is for one look. She gets {looks}.",
        },
        hints=[
            "Turn it round: what is the chance that she forgets it every time?",
            f"That is {product}. Take it from 1.",
        ],
        solution=f"It slips away every time with chance {product} = {never}. "
        f"So it sticks with chance 1 − {never} = {1 - never}.",
    )


def _every_pair() -> Exercise:
    size, dinosaurs = PRINTED.size, PRINTED.dinosaurs
    chance = exact.solo(1).pair_chances[-1]
    return exercise(
        "every-pair",
        f"The elephant finds all {PRINTED.pairs} pairs only if the very last tile in the queue is "
        "a dinosaur. "
        f"There are {size} tiles, and {dinosaurs} are dinosaurs. "
        "What is the chance that it finds every pair?",
        answer=chance,
        mistakes={
            Fraction(1, size): f"Any of the {dinosaurs} dinosaurs will do.",
            Fraction(dinosaurs, size - dinosaurs): "Divide by all the tiles, the dinosaurs too.",
            1 - chance: "That is the chance that the last tile is not a dinosaur.",
            1: "Even the elephant cannot take a pair that it has not seen.",
        },
        hints=["In a shuffled queue, the last place is no different from the first."],
        solution=f"Each of the {size} tiles is equally likely to be last, so the chance is "
        f"{dinosaurs}/{size} = {chance}.",
    )


def _one_pair() -> Exercise:
    dinosaurs = PRINTED.dinosaurs
    chance = Fraction(exact.solo(1).mean_pairs) / PRINTED.pairs
    return exercise(
        "one-pair",
        "A harder one. What is the chance that the elephant finds the pair of threes? "
        f"Only the two threes and the {dinosaurs} dinosaurs matter.",
        answer=chance,
        mistakes={
            1 - chance: "That is the chance that a three comes last, and then the pair is lost.",
            Fraction(
                dinosaurs, dinosaurs + 1
            ): "The pair is two tiles, and either of them could come too late.",
            Fraction(
                dinosaurs, PRINTED.size
            ): "That is for every pair at once. Here, ignore the other numbers.",
            Fraction(1, PRINTED.pairs): "The elephant finds many pairs in a game, not just one.",
        },
        hints=[
            "Take all the other tiles out of the queue. "
            f"{dinosaurs + 2} tiles are left, in a shuffled order.",
            f"The pair is found if the last of those {dinosaurs + 2} is a dinosaur.",
        ],
        solution="Both threes must come before the last dinosaur. "
        f"So of these {dinosaurs + 2} tiles, the last "
        f"must be one of the {dinosaurs} dinosaurs. The chance is {chance}.",
    )


def _mean_pairs() -> Exercise:
    rules = Rules(pairs=6, dinosaurs=3)
    mean = Fraction(exact.solo(1, rules=rules).mean_pairs)
    each = mean / rules.pairs
    return exercise(
        "mean-pairs",
        f"A smaller board has {rules.pairs} pairs and {rules.dinosaurs} dinosaurs. "
        "What is the expected number of pairs that the elephant finds?",
        answer=mean,
        mistakes={
            each: f"That is the chance for one pair. There are {rules.pairs} of them.",
            rules.pairs * exact.solo(1).mean_pairs / PRINTED.pairs: "With fewer dinosaurs, the chance for "
            "each pair is different. Work it out again.",
            rules.pairs - mean: "That is how many pairs it leaves behind.",
        },
        hints=[
            f"First find the chance for one pair, from its 2 tiles and the {rules.dinosaurs} dinosaurs.",
            f"That is {each}. Each of the {rules.pairs} pairs adds that much to the mean.",
        ],
        solution=f"Each pair is found with chance {each}, so the mean is {rules.pairs} × {each} = "
        f"{decimal(mean)} pairs.",
        extension=True,
    )
