"""Fairness between two players who remember everything."""

from collections.abc import Iterator
from fractions import Fraction

from numdino import exact
from numdino.engine import Rules
from numdino.engine.rules import PRINTED
from numdino.exact.flips import DuelState, Flip
from numdino.exact.study import endings, flip_shares
from numdino.exercises.exercise import Exercise, exercise
from numdino.exercises.prediction import Prediction
from numdino.exercises.writing import decimal, percent

TINY = Rules(pairs=1, dinosaurs=1)
# Three pairs are left. The player to move is a pair ahead, the rival has the figure, a new tile is up,
# and one tile of another pair is known.
ENDGAME = DuelState(
    unknown=1, half=2, known=0, dinosaurs=0, lead=1, figure=-1, first=Flip.SINGLE, first_was_new=True
)


def starter_share(rules: Rules = PRINTED) -> Fraction:
    return exact.duel("greedy", "greedy", rules=rules)


def predictions() -> Iterator[Prediction]:
    yield Prediction(
        "tiny",
        f"The starter wins with {TINY.size} tiles",
        f"Two players use just these {TINY.size} tiles. What is the chance that the one who starts wins?",
        starter_share(TINY),
    )
    share = starter_share()
    yield Prediction(
        "real",
        "The better seat in the real game",
        f"With all {PRINTED.size} tiles, and two players who never forget, which seat would you pick?",
        Fraction(0 if 2 * share > 1 else 1 if 2 * share < 1 else 2),
        kind="choice",
        options=("Starting is better", "Going second is better", "They are exactly equal"),
    )
    yield Prediction(
        "figure",
        "The figure picks the winner",
        "What is the chance that both players find equally many pairs, so that the figure picks the winner?",
        endings("greedy", "greedy").figure_decides,
    )
    shares = flip_shares(ENDGAME)
    new, known = shares[Flip.NEW], shares[Flip.IDLE]
    yield Prediction(
        "known",
        "The better second flip",
        "Which second flip gives you the better chance of winning?",
        Fraction(0 if new > known else 1 if new < known else 2),
        kind="choice",
        options=(
            "A new tile: it might be the partner",
            "The tile that I already know",
            "It makes no difference",
        ),
    )


def exercises() -> Iterator[Exercise]:
    yield from (_tiny(), _coin(), _edge(), _fewest(), _all_piles(), _waiting(), _design())


def _tiny() -> Exercise:
    size = TINY.size
    first, second, chance = Fraction(size - 1, size), Fraction(1, size - 1), starter_share(TINY)
    return exercise(
        "tiny",
        f"With these {size} tiles, the starter wins only by finding the pair on the very first turn. "
        "What is the chance of that?",
        answer=chance,
        mistakes={
            second: "That is only the second flip. The first tile must not be the dinosaur either.",
            first: "That is only the first flip. The second tile could still be the dinosaur.",
            first / size: f"After the first flip, only {size - 1} tiles are face down.",
            chance / 2: "Either tile of the pair may come first. You counted only one order.",
        },
        hints=[
            "What is the chance that the first tile is not the dinosaur?",
            f"That is {first}. Then {size - 1} tiles are left, and one is the partner. "
            "Multiply along the path.",
        ],
        solution=f"The first tile is not the dinosaur with chance {first}, and then the second is "
        "its partner "
        f"with chance {second}: {first} × {second} = {chance}.",
    )


def _coin() -> Exercise:
    starts, coin = starter_share(TINY), Fraction(1, 2)
    first, second = coin * starts, coin * (1 - starts)
    return exercise(
        "coin",
        "You and a friend play this tiny game, but you toss a coin to see who starts. "
        "Before the toss, what is your chance of winning?",
        answer=first + second,
        mistakes={
            starts: "That is your chance if you start. You might go second.",
            1 - starts: "That is your chance if you go second. You might have to start.",
            first: "That is one path: you start and win. You can also go second and win.",
            1: "Each of those two chances applies only half of the time.",
        },
        hints=[
            "Two paths lead to a win: you start and win, or you go second and win.",
            f"They are {coin} × {starts} and {coin} × {1 - starts}.",
        ],
        solution=f"{coin} × {starts} + {coin} × {1 - starts} = {first + second}. The coin makes the whole "
        "contest fair, though the seats are not.",
    )


def _edge() -> Exercise:
    games, share = 10_000, starter_share()
    starter = round(games * share)
    second = games - starter
    return exercise(
        "edge",
        f"The starter wins {percent(share, 4)} of games, and the second player wins the rest. "
        f"In {games:,} games, about how many more does the second player win than the starter?",
        answer=second - starter,
        within=1,
        mistakes={
            second - games // 2: "That is how far the second player is above half. "
            "The starter is just as far below it.",
            second: "That is all of the second player's wins. How many more is that than the starter's?",
            starter: "That is all of the starter's wins. Now find the second player's, and compare.",
        },
        hints=[f"The starter wins about {starter} games. How many does that leave?"],
        solution=f"The starter wins about {starter} games and the second player {second}. "
        f"That is {second - starter} more, in {games:,} games.",
    )


def _fewest() -> Exercise:
    pairs = PRINTED.pairs
    fewest = next(mine for mine in range(pairs + 1) if 2 * mine + 1 > 2 * (pairs - mine))
    return exercise(
        "fewest",
        f"Two players share out {pairs} pairs. What is the smallest number of pairs that you can win with?",
        answer=fewest,
        mistakes={
            fewest + 1: "That always wins. But with the figure's help you can do it with fewer.",
            fewest
            - 1: f"Then your pile is at most {2 * fewest - 1} high, against {2 * (pairs - fewest + 1)}.",
            2 * fewest + 1: "That is the height of the pile. How many pairs are in it?",
        },
        hints=["A pair makes your pile 2 tiles higher. The figure makes it 1 higher."],
        solution=f"With {fewest} pairs and the figure, your pile is {2 * fewest + 1} high against "
        f"{2 * (pairs - fewest)}.",
    )


def _all_piles() -> Exercise:
    tiles = 2 * PRINTED.pairs
    return exercise(
        "all-piles",
        f"At the end, all {PRINTED.pairs} pairs have been found, and the holder of the figure has added one "
        "dinosaur tile. How many tiles are in the two piles together?",
        answer=tiles + 1,
        mistakes={
            tiles: "Those are the pairs. Add the tile that the figure earns.",
            PRINTED.size: "Only one dinosaur goes on a pile. The others stay on the table.",
            PRINTED.pairs + 1: "Each pair is two tiles.",
        },
        hints=["Count the tiles in the pairs first."],
        solution=f"{PRINTED.pairs} × 2 + 1 = {tiles + 1} tiles.",
    )


def _waiting() -> Exercise:
    unseen, fresh = ENDGAME.unseen, 2 * ENDGAME.unknown
    first, second = Fraction(fresh, unseen), Fraction(ENDGAME.half, unseen - 1)
    chance = flip_shares(ENDGAME)[Flip.IDLE]
    return exercise(
        "waiting",
        f"You turn the known tile. Now you win only if your rival's first tile is one of the {fresh} threes "
        f"among the {unseen} new tiles, and their second is not the other three. What is the chance of that?",
        answer=chance,
        mistakes={
            first: "That is only your rival's first flip. The second must miss too.",
            second: "That is only your rival's second flip. The first must be a three too.",
            first * (1 - second): "That is the chance that your rival finds both threes. You need a miss.",
            first
            * Fraction(unseen - 1, unseen): f"After the first flip, only {unseen - 1} new tiles are left.",
        },
        hints=[
            f"The first tile is a three with chance {fresh}/{unseen}.",
            f"Then {unseen - 1} new tiles are left, and {ENDGAME.half} of them are not the other three.",
        ],
        solution=f"Multiply along the path: {fresh}/{unseen} × {second} = {chance}.",
    )


def _design() -> Exercise:
    pairs = 2
    shares = {
        dinosaurs: starter_share(
            Rules(pairs=pairs, dinosaurs=dinosaurs, extra_turn=True, end_at_last_pair=True)
        )
        for dinosaurs in range(PRINTED.dinosaurs + 1)
    }
    (fair,) = (dinosaurs for dinosaurs, share in shares.items() if 2 * share == 1)
    return exercise(
        "design",
        f"Switch on both house rules. Just one board with {pairs} pairs is now exactly fair. "
        "How many dinosaurs does it have?",
        answer=fair,
        mistakes={
            dinosaurs: f"With both house rules on, the starter's share of that board is {percent(share)}."
            for dinosaurs, share in shares.items()
            if dinosaurs != fair
        },
        hints=[f"Tick both boxes, then try every square in the row for {pairs} pairs."],
        solution=f"With {pairs} pairs, {fair} dinosaurs and both house rules, the starter's share is exactly "
        f"{decimal(100 * shares[fair])}%.",
    )
