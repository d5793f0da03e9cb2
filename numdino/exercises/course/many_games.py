"""Many games: frequency, streaks, spread and expected value."""

from collections.abc import Iterator
from fractions import Fraction

from numdino import exact
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exercises.course.first_turn import TINY
from numdino.exercises.course.trials import mean_gap
from numdino.exercises.exercise import Exercise, exercise
from numdino.exercises.prediction import Prediction
from numdino.exercises.writing import decimal, percent

PUPILS, GAMES_EACH = 30, 100
STREAK = 10


def predictions() -> Iterator[Prediction]:
    chance = Fraction(exact.solo(0).win_chance)
    yield Prediction(
        "goldfish", "The goldfish wins", "What is the chance that the goldfish beats the dinosaur?", chance
    )
    options = (
        "Higher than usual: a win is due",
        "Just the same as usual",
        "Lower than usual: it is on a bad run",
    )
    yield Prediction(
        "streak",
        f"The chance of a win after {STREAK} losses",
        f"The goldfish has just lost {STREAK} games in a row. What is its chance of winning the next one?",
        Fraction(options.index("Just the same as usual")),
        kind="choice",
        options=options,
    )
    yield Prediction(
        "gap",
        "Wins between the luckiest goldfish and the unluckiest",
        f"{PUPILS} goldfish play {GAMES_EACH} games each. How many more wins will the luckiest have than "
        "the unluckiest?",
        Fraction(mean_gap(float(chance), games=GAMES_EACH, pupils=PUPILS)),
        kind="number",
        most=GAMES_EACH,
    )


def exercises() -> Iterator[Exercise]:
    yield from (_frequency(), _how_often(), _race(), _due(), _twice(), _enough(), _expected(), _margin())


def _frequency() -> Exercise:
    won, lost = 18, 132
    share = Fraction(won, won + lost)
    return exercise(
        "frequency",
        f"One afternoon the goldfish wins {won} games and loses {lost}. "
        "What is the relative frequency of its wins?",
        answer=share,
        mistakes={
            Fraction(won, lost): "You divided by the losses. Divide by all the games that were played.",
            1 - share: "That is the relative frequency of its losses.",
            Fraction(won, 100): f"It played more than 100 games, so {won} wins is less than {won}%.",
        },
        hints=["How many games did it play in all?", f"Divide the {won} wins by the {won + lost} games."],
        solution=f"It played {won} + {lost} = {won + lost} games, and won {won}/{won + lost} = "
        f"{percent(share)} of them.",
    )


def _how_often() -> Exercise:
    games, chance = 1200, exact.first_turn().pair
    return exercise(
        "how-often",
        f"The chance of a pair on the first turn is {chance}. A school plays {games} games. "
        "About how many of them will begin with a pair?",
        answer=games * chance,
        mistakes={
            chance.denominator: f"It is one game in every {chance.denominator}. "
            f"How many lots of {chance.denominator} are there in {games}?",
            games * (1 - chance): "That is how many games begin without a pair.",
            games / chance: f"That is more than all the games! Take {chance} of {games}.",
        },
        hints=[
            "In the long run, the share of games with a pair is close to the chance of a pair.",
            f"Find {chance} of {games}.",
        ],
        solution=f"{games} × {chance} = {games * chance}. "
        "The real count will probably be a little more or less.",
    )


def _race() -> Exercise:
    turn, turns = exact.first_turn(rules=TINY), TINY.size * (TINY.size - 1)
    pairs, dinosaurs = turn.pair * turns, turn.dinosaur * turns
    chance = exact.solo(0, rules=TINY).win_chance
    return exercise(
        "race",
        f"On a board of {TINY.size} tiles, a turn finds a pair with chance {turn.pair}, meets the "
        "only dinosaur "
        f"with chance {turn.dinosaur}, and otherwise misses. The goldfish wins if it finds a pair before it "
        "meets the dinosaur. What is its chance of winning?",
        answer=chance,
        mistakes={
            turn.pair: "That is a win on the very first turn. After a miss it gets another go.",
            turn.pair / turn.dinosaur: "A pair and the dinosaur are not equally likely. "
            "Compare the pairs with all the turns that settle the game.",
            1 - turn.dinosaur: "Missing the dinosaur once is not yet a win. A miss only means another turn.",
            1 - chance: "That is the dinosaur's chance.",
        },
        hints=[
            f"Imagine {turns} turns. How many are pairs, and how many are dinosaurs?",
            f"Cross out the misses. {pairs + dinosaurs} turns are left. What share of them are pairs?",
        ],
        solution=f"Of {turns} typical turns, {pairs} are pairs and {dinosaurs} are dinosaurs. "
        "The misses change "
        f"nothing. So a pair comes first with chance {pairs}/{pairs + dinosaurs} = {chance}.",
    )


def _due() -> Exercise:
    chance = exact.first_turn().pair
    games = chance.denominator - 1
    return exercise(
        "due",
        f"The chance of a pair on the first turn is {chance}. You have begun {games} games in a row "
        "without one. You shuffle again. What is the chance that this game begins with a pair?",
        answer=chance,
        mistakes={
            1: f"One in {chance.denominator} is a long-run share. It does not promise a pair in every "
            f"{chance.denominator} games.",
            1 - chance: "The chance does not build up while you wait. The tiles keep no score.",
            Fraction(1, 2): "There are two possibilities, but they are not equally likely.",
            0: "A bad run does not make a pair impossible. The tiles keep no score.",
        },
        hints=["After a good shuffle, is anything about the tiles different from the first game?"],
        solution=f"It is still {chance}. Every shuffle starts afresh, whatever came before.",
    )


def _twice() -> Exercise:
    once = Fraction(PRINTED.dinosaurs, PRINTED.size)
    return exercise(
        "twice",
        f"The very first tile of a game is a dinosaur with chance {once}. You are about to play two games. "
        "What is the chance that both begin with a dinosaur?",
        answer=once**2,
        mistakes={
            once: "That is the chance for one game. "
            "Here neither game has been played yet, and you need both.",
            2 * once: "You added. Two things that must both happen are less likely than one of them.",
            once * Fraction(PRINTED.dinosaurs - 1, PRINTED.size - 1): "That would be two dinosaurs from one "
            "board. For the second game, every tile goes back.",
        },
        hints=["Sketch a tree: the first game, then the second.", "Multiply along the path."],
        solution=f"The games are independent, so the second branch is {once} too: "
        f"{once} × {once} = {once**2}.",
    )


def _enough() -> Exercise:
    games, closer = 200, 3
    return exercise(
        "enough",
        f"You estimate a chance from {games} games, but the result wobbles too much. "
        f"How many games do you need to make the wobble {closer} times smaller?",
        answer=games * closer**2,
        mistakes={
            games
            * closer: f"{closer} times the games is not enough. The wobble shrinks more slowly than that.",
            Fraction(games, closer): "Fewer games wobble more, not less.",
            games * 2 * closer: f"Square the {closer}: that is {closer} × {closer}, not {closer} × 2.",
            closer**2: "That is how many times more games you need. How many games is that?",
        },
        hints=[
            "A wobble 10 times smaller takes 10 × 10 times the games.",
            f"So a wobble {closer} times smaller takes {closer} × {closer} times the games.",
        ],
        solution=f"It takes {closer} × {closer} = {closer**2} times the games: "
        f"{closer**2} × {games} = {games * closer**2}.",
    )


def _expected() -> Exercise:
    solo = exact.solo(0, rules=Rules(pairs=2, dinosaurs=1))
    none, one, two = solo.pair_chances
    return exercise(
        "expected",
        f"On a small board the goldfish ends with no pair with chance {none}, one pair with chance {one}, "
        f"and two pairs with chance {two}. What is the expected number of pairs?",
        answer=solo.mean_pairs,
        mistakes={
            1: "That is the middle of 0, 1 and 2. But they are not equally likely.",
            0: "That is the likeliest result. The expected value is the long-run mean.",
            one + two: "That is the chance of at least one pair. A game with two pairs counts double.",
        },
        hints=[
            "Multiply each number of pairs by its chance.",
            f"Add up 0 × {none}, 1 × {one} and 2 × {two}.",
        ],
        solution=f"0 × {none} + 1 × {one} + 2 × {two} = {solo.mean_pairs}, or about "
        f"{decimal(solo.mean_pairs, 2)} pairs a game.",
        is_chance=False,
        extension=True,
    )


def _margin() -> Exercise:
    margin = Fraction(2, 100)
    root = 1 / margin
    return exercise(
        "margin",
        f"You want to estimate a chance to within {margin * 100} percentage points. "
        "By the rule that the margin is 1/√n, how many games should you play?",
        answer=root**2,
        mistakes={
            root: "That is √n. Square it to get n.",
            2 * root: f"Square the {root}: that is {root} × {root}, not {root} × 2.",
            1 / (margin * 100) ** 2: f"Write the margin as a share first: {decimal(margin)}.",
        },
        hints=[f"You need 1/√n = {decimal(margin)}.", f"So √n = {root}."],
        solution=f"1/√n = {decimal(margin)} gives √n = {root}, so n = {root} × {root} = {root**2} games.",
        extension=True,
    )
