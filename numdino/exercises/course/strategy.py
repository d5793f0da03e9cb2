"""Strategies, tournaments, and telling skill from luck."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb, isqrt

from numdino import exact
from numdino.exercises.exercise import Exercise, exercise
from numdino.exercises.prediction import Prediction
from numdino.exercises.writing import percent

GAMES, WINS = 10, 7


def predictions() -> Iterator[Prediction]:
    yield Prediction(
        "expert",
        "The expert beats the greedy player",
        "The expert and the greedy player take turns to start. "
        "What is the expert's chance of winning a game?",
        (exact.duel("expert", "greedy") + 1 - exact.duel("greedy", "expert")) / 2,
    )
    yield Prediction(
        "luck",
        f"At least {WINS} wins in {GAMES} by luck alone",
        f"Two players are exactly as good as each other. They play {GAMES} games. What is the chance that "
        f"one of them, either one, wins {WINS} or more?",
        Fraction(2 * sum(comb(GAMES, wins) for wins in range(WINS, GAMES + 1)), 2**GAMES),
    )


def exercises() -> Iterator[Exercise]:
    yield from (_sweep(), _share(), _new_tile(), _pairings(), _lower_end(), _how_long())


def _new_tile() -> Exercise:
    down, known = 12, 4
    new = down - known
    return exercise(
        "new-tile",
        f"Your first tile is up. {down} tiles are face down. You know {known} of them, and none of those is "
        "the partner. If you pick among the others, what is the chance that you find the partner?",
        answer=Fraction(1, new),
        mistakes={
            Fraction(1, down): f"That is for a player who picks at random. You can rule out {known} tiles.",
            Fraction(1, new - 1): f"The first tile is up already, so it is not one of the {down}.",
            Fraction(1, known): "Those are the tiles that you can rule out. Count the others.",
        },
        hints=["How many tiles could still be the partner?"],
        solution=f"The partner is one of the {down} − {known} = {new} new tiles, so the chance is 1/{new}.",
    )


def _pairings() -> Exercise:
    players = 8
    ordered = players * (players - 1)
    return exercise(
        "pairings",
        f"{players} players enter a tournament. Everyone plays one match against everyone else. "
        "How many matches are there?",
        answer=comb(players, 2),
        mistakes={
            ordered: "That counts every match twice: A against B, and B against A.",
            players**2: "Nobody plays against themselves, and A against B is the same match as B against A.",
            players - 1: "That is how many matches one player has.",
            players // 2: "That is only the first round.",
        },
        hints=[
            f"Picture a grid with {players} rows and {players} columns, and an empty diagonal.",
            f"It has {ordered} squares, but each match appears in two of them.",
        ],
        solution=f"Each of {players} players meets {players - 1} others, which counts each match twice: "
        f"{players} × {players - 1} ÷ 2 = {ordered // 2}.",
    )


def _share() -> Exercise:
    won, drawn, lost = 22, 16, 12
    games, points = won + drawn + lost, won + Fraction(drawn, 2)
    return exercise(
        "share",
        f"On a board without dinosaurs, your player wins {won} games, draws {drawn} and loses {lost}. "
        "A draw counts as half a win. What is its share of the wins?",
        answer=points / games,
        mistakes={
            Fraction(won, games): "You left out the draws. Each is worth half a win.",
            Fraction(won + drawn, games): "You counted each draw as a whole win.",
            Fraction(won, won + lost): "The drawn games were played too, and each is worth half a win.",
        },
        hints=[f"{drawn} draws are worth {Fraction(drawn, 2)} wins.", f"Divide by all {games} games."],
        solution=f"It has {won} + {Fraction(drawn, 2)} = {points} wins from {games} games: "
        f"{percent(points / games)}.",
    )


def _sweep() -> Exercise:
    games, even = 4, Fraction(1, 2)
    return exercise(
        "sweep",
        f"Your new player is really no better than your old one: it wins each game with chance {even}. "
        f"What is the chance that it wins all of its first {games} games anyway?",
        answer=even**games,
        mistakes={
            even: f"That is for one game. It must win all {games}.",
            even / games: "Each extra game halves the chance again. Multiply, game by game.",
            Fraction(1, games + 1): f"It can win 0 to {games} games, but those are not equally likely.",
            Fraction(1, games): f"That would be two games in a row. It must win {games}.",
        },
        hints=["The games are independent, so multiply along the path."],
        solution=f"{' × '.join([str(even)] * games)} = {even**games}. In a class where everyone tries this, "
        "somebody will probably be fooled.",
    )


def _lower_end() -> Exercise:
    games, won = 400, 212
    share, margin = Fraction(won, games), Fraction(1, isqrt(games))
    return exercise(
        "lower-end",
        f"Your player wins {won} of {games} games against the greedy player. "
        "With a margin of 1/√n, what is the lower end of the confidence interval for its chance?",
        answer=share - margin,
        mistakes={
            share: "That is the middle of the interval. Take the margin off.",
            share + margin: "That is the upper end.",
            margin: "That is the margin. Take it off your player's share.",
            share - Fraction(1, games): f"Take the square root of {games} first.",
        },
        hints=[
            f"Its share is {percent(share)}.",
            f"The margin is 1/√{games} = {margin} = {percent(margin)}.",
        ],
        solution=f"{percent(share)} − {percent(margin)} = {percent(share - margin)}. "
        "The interval includes an "
        "even game, so this match does not show that your player is better.",
        extension=True,
    )


def _how_long() -> Exercise:
    share = Fraction(54, 100)
    lead = share - Fraction(1, 2)
    return exercise(
        "how-long",
        f"Your player's true chance is {percent(share)}. How many games does it take for the margin, 1/√n, "
        "to shrink to the size of its lead over an even game?",
        answer=1 / lead**2,
        mistakes={
            1 / lead: "That is √n. Square it to get n.",
            1 / (2 * lead) ** 2: f"The lead over an even game is {percent(lead)}, not {percent(2 * lead)}.",
        },
        hints=[f"The lead is {percent(lead)}, or {lead}.", f"So √n = {1 / lead}."],
        solution=f"1/√n = {lead} gives √n = {1 / lead}, so n = {1 / lead**2} games.",
        extension=True,
    )
