"""Three lesson plans. Every chance and average in them is worked out when the plan is opened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from numdino import exact
from numdino.engine import Rules
from numdino.engine.rules import BOARDS, PRINTED
from numdino.exercises.writing import percent
from numdino.results.findings import board_name

CLASS_SIZE = 28  # for the examples


class Step(NamedTuple):
    minutes: int
    title: str
    text: str
    page: str = ""
    link: Mapping[str, str] = {}
    on_projector: bool = False
    """Whether she opens the page herself, and not the pupils."""


@dataclass(frozen=True)
class Plan:
    title: str
    ages: str
    idea: str
    goals: tuple[str, ...]
    curriculum: tuple[tuple[str, str], ...]
    prepare: str
    steps: tuple[Step, ...]
    questions: tuple[tuple[str, str], ...]
    mistakes: tuple[tuple[str, str], ...]
    easier: str
    harder: str
    offline: str
    topic: str
    """Of its worksheet."""

    @property
    def times(self) -> list[str]:
        ends = accumulate(step.minutes for step in self.steps)
        return [f"{end - step.minutes}–{end} min" for step, end in zip(self.steps, ends, strict=True)]

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)


def _board(rules: Rules, **more: str) -> dict[str, str]:
    return {**more, "pairs": str(rules.pairs), "dinosaurs": str(rules.dinosaurs)}


def _counting() -> Plan:
    smallest, small, middle, _ = BOARDS
    return Plan(
        title="Count it, find it, remember it",
        ages=AGES["counting"],
        idea="A pair is a numeral and that many things, so every turn of the game is a reason to count.",
        goals=(
            "Count up to ten things, touching each one once, and know that the last number says how many.",
            "Match a numeral to a quantity.",
            "Say which of two piles has more, or that they are the same.",
        ),
        curriculum=(
            ("Common Core K.CC.A.3", "a written numeral stands for a number of things"),
            ("Common Core K.CC.B.4 and B.5", "one number for each thing; counting to say how many"),
            ("Common Core K.CC.C.6", "comparing two groups"),
            (
                "England, Early Learning Goals",
                "subitising to 5 (Number); comparing to 10 (Numerical Patterns)",
            ),
        ),
        prepare="One tablet for two children is enough. Open both links on the tablets beforehand, and turn "
        "the sound low. Print a counting worksheet for each child, and keep a cut-out set at hand.",
        steps=(
            Step(
                5,
                "Quick look",
                "On the carpet. Dots flash up, and the children show how many on their fingers. "
                "Ask one child each time how she saw it.",
                "count",
                {"exercise": "quick-look", "level": "3"},
                on_projector=True,
            ),
            Step(
                10,
                "Play together",
                "Two teams take turns to call out a tile by its letter and number, or come up and point. "
                "Everyone counts aloud while you tap each thing. Thumbs up or down: is it a pair?",
                "play",
                _board(small, projector="1"),
                on_projector=True,
            ),
            Step(
                12,
                "Play in twos",
                f"Partners share a tablet, with {board_name(middle)}. One taps and counts; the other "
                "watches and agrees. Look out for children who count faster than they point.",
                "play",
                _board(middle, players="2"),
            ),
            Step(
                12,
                "Count alone",
                "One partner picks an animal and counts on the tablet, which finds her level by itself. "
                "The other starts the worksheet. Swap halfway, each with her own animal.",
                "count",
            ),
            Step(
                6,
                "Whose pile is higher?",
                "Back on the carpet, show two piles of tiles. Guess, then lay them side by side, then count. "
                "Afterwards, the grown-ups' panel on each tablet shows which numbers are secure.",
            ),
        ),
        questions=(
            (
                "How did you see so fast that it was five?",
                "“Four and one in the middle”: small groups seen whole.",
            ),
            ("You counted them. So how many are there?", "The last number again, without counting afresh."),
            ("If we start at the other end, how many will there be?", "The same. Let them try it."),
            ("You turned a 4. What are you hoping for?", "Four things of any kind, and not another 4."),
        ),
        mistakes=(
            ("One too many or too few.", "Her finger and her voice are out of step. Count slowly together."),
            ("She counts again when asked how many.", "Cover the things after she has counted, then ask."),
            ("Big things, or things spread out, look like more.", "Pair them off, one against one."),
            ("6 and 9 change places.", "Trace both in the air, and point out the line they stand on."),
        ),
        easier=f"Play with {board_name(smallest)}, or lay the cut-out tiles face up and only match them. "
        "Use the level 1 worksheet.",
        harder=f"Play the printed board, {board_name(PRINTED)}, against Monkey. After each pair ask for one "
        "more, one less, and how many more make ten. Use the level 6 worksheet.",
        offline="Flash the cut-out quantity tiles from behind a book. Play the class game with one set on "
        f"the carpet. Give each table the tiles up to {middle.pairs} and {middle.dinosaurs} dinosaurs, then "
        "the worksheet.",
        topic="counting",
    )


def _chance() -> Plan:
    size, first = PRINTED.size, exact.first_turn()
    plain, partner = Fraction(size - PRINTED.dinosaurs, size), Fraction(1, size - 1)
    none, perfect = exact.solo(0.0), exact.solo(1.0)
    nobody = (1 - first.pair) ** CLASS_SIZE
    return Plan(
        title="Is it just luck?",
        ages=AGES["chance"],
        idea="Pupils guess a chance, work it out, and test with their own games whether it is all luck.",
        goals=(
            "Find a chance by counting equally likely outcomes in a grid.",
            "Multiply along a tree diagram when the first tile is not put back.",
            "Compare what happened with what a model expects, and explain the gap.",
        ),
        curriculum=(
            ("Common Core 7.SP.C.5 and C.6", "chance as a number from 0 to 1; frequency in the long run"),
            ("Common Core 7.SP.C.7 and C.8", "a model against data; compound events with tables and trees"),
            ("England, Key Stage 3", "recording and analysing experiments; sample spaces"),
            ("England, GCSE P5 and P8", "larger samples come closer to theory; dependent events"),
        ),
        prepare="A device for every pupil, or one for two. Print a probability worksheet each for homework. "
        "Keep this page open at Class results for the show of hands.",
        steps=(
            Step(
                5,
                "Guess",
                "Play three turns as a class, to learn the rules. Then everyone writes down a guess: out of "
                "100 first turns, how many find a pair? Put the lowest and the highest on the board.",
                "play",
                _board(PRINTED, projector="1", ask="0"),
                on_projector=True,
            ),
            Step(
                17,
                "Work it out",
                "Pupils work through “The first turn” as far as the tree diagram; the page checks their "
                f"answers. Come together on {plain} × {partner} = {first.pair}, and revisit the guesses.",
                "first-turn",
            ),
            Step(
                10,
                "Play alone",
                "Everyone plays two games against the dinosaur and writes down the pairs found in each. "
                "Unlucky games count too.",
                "play",
                _board(PRINTED, players="1", ask="0", sound="0"),
            ),
            Step(
                9,
                "Pool the games",
                "Take a show of hands for each game. Show the chart against no memory first: that is luck "
                "alone. Does it fit us? Then show the memory that fits best.",
            ),
            Step(
                4,
                "Exit question",
                f"On a slip: “A board has {board_name(BOARDS[2])}. What is the chance of a pair on the first "
                f"turn?” The answer is {exact.first_turn(rules=BOARDS[2]).pair}.",
            ),
        ),
        questions=(
            (
                "A turn ends in a pair, a dinosaur or a miss. Is each a third?",
                f"No: they are {first.pair}, {first.dinosaur} and {first.miss}.",
            ),
            (
                f"If {CLASS_SIZE} of us play a first turn, must somebody find a pair?",
                f"No. Nobody does in {percent(nobody, 2)} of such classes.",
            ),
            (
                "How do we know that the game is not just luck?",
                f"Luck alone finds {none.mean_pairs:.1f} pairs on average and wins "
                f"{percent(none.win_chance, 2)} of games. Compare the class.",
            ),
            (
                "Does whoever found the most pairs have the best memory?",
                f"Not necessarily. Even perfect memory loses {percent(1 - perfect.win_chance, 2)} of games, "
                "when the dinosaurs come early.",
            ),
        ),
        mistakes=(
            (
                f"1/{size} for the second tile.",
                f"Hold the first tile in your hand, and count the {size - 1} left.",
            ),
            (f"{partner} for the whole turn.", "Ask what happens when the first tile is a dinosaur."),
            ("Adding along a path.", "Can needing two things be likelier than needing one of them?"),
            ("“I am due a pair.”", "Ask how a newly shuffled board could know what came before."),
        ),
        easier="Stay with the five-tile board and count squares in its grid. Use only the first page of the "
        "worksheet, with the cut-out tiles on the desk.",
        harder="Finish the page, then design a board on which the first turn finds a pair with chance "
        f"{exact.first_turn(rules=Rules(pairs=4, dinosaurs=2)).pair}. (One answer: "
        f"{board_name(Rules(pairs=4, dinosaurs=2))}.) Go on to “Many games”.",
        offline="Use the worksheet in place of “The first turn”. Partners share a cut-out set, take turns to "
        "play alone, and fill in the tally sheet. Draw the bar chart on the board, and compare its mean with "
        f"{none.mean_pairs:.1f} pairs for no memory and {perfect.mean_pairs:.1f} for perfect memory.",
        topic="probability",
    )


def _model() -> Plan:
    none, half, perfect = (exact.solo(memory) for memory in (0.0, 0.5, 1.0))
    spread = sqrt(
        sum(chance * (pairs - half.mean_pairs) ** 2 for pairs, chance in enumerate(half.pair_chances))
    )
    games = 3 * CLASS_SIZE
    means = "; ".join(f"{m:g}: {exact.solo(m).mean_pairs:.1f}" for m in (0.0, 0.1, 0.25, 0.5, 0.75, 1.0))
    return Plan(
        title="Measure the class's memory",
        ages=AGES["model"],
        idea="The class fits a model with one unknown to its own games, and then asks how far to trust it.",
        goals=(
            "Treat the pairs found as a random variable, and work out its mean from a frequency table.",
            "Estimate a model's parameter from data, with a range and not only one number.",
            "Name a model's assumptions, and say which ones the data put in doubt.",
        ),
        curriculum=(
            ("Common Core HSS-MD.A.1 and A.2", "a random variable, its distribution and its expected value"),
            ("Common Core HSS-MD.A.3 and A.4", "distributions from theory and from data"),
            ("England, GCSE P5", "larger samples come closer to theory"),
            ("England, GCSE P8 and P9", "dependent events; conditional probability (with the worksheet)"),
        ),
        prepare="A device for every student. Decide how results reach you: a show of hands is quickest, and "
        "a shared spreadsheet with the columns pupil and pairs can be pasted in.",
        steps=(
            Step(
                5,
                "State the model",
                "Explain the game alone. In the model, a player remembers each tile that is turned back with "
                "chance m, and never forgets it. Everyone writes down a guess at their own m, and at the m "
                "that wins half of its games.",
            ),
            Step(
                11,
                "Collect data",
                "Everyone plays three games without taking notes, and records the pairs found in each. "
                "Agree beforehand that no game is abandoned.",
                "play",
                _board(PRINTED, players="1", ask="0", sound="0"),
            ),
            Step(
                6,
                "Find the mean",
                "Pool the games in Class results, and copy the row of counts to the board. Students work out "
                "the mean from it before you show the chart.",
            ),
            Step(
                14,
                "Fit the model",
                "On “What is memory worth?”, students make their prediction, then move the slider until the "
                "model's mean is the class's. They also find the memory that wins half of its games.",
                "memory",
            ),
            Step(
                9,
                "Judge the model",
                "Show the chart, the best memory and its plausible range. Where do the bars and the dots "
                "disagree? Everyone writes down one assumption that they doubt, and a way to test it.",
            ),
        ),
        questions=(
            (
                "Which memory wins half of its games?",
                f"About {exact.even_memory():.2f}. Most people guess far higher.",
            ),
            (
                "Is half the memory worth half the pairs?",
                f"No. From none to half, the mean rises by {half.mean_pairs - none.mean_pairs:.1f} pairs; "
                f"from half to perfect, by only {perfect.mean_pairs - half.mean_pairs:.1f}.",
            ),
            (
                "Why can we estimate the class's memory, but hardly yours?",
                f"At memory {half.memory:g}, one game has a standard deviation of {spread:.1f} pairs. "
                f"The mean of {games} games has one of {spread / sqrt(games):.2f}.",
            ),
            (
                "What does the model leave out?",
                "People differ, forget as time passes, remember corners better, and improve with practice.",
            ),
        ),
        mistakes=(
            (
                f"“Nobody can find {perfect.mean_pairs:.2f} pairs.”",
                "An expected value is a long-run mean. It need not be a possible result.",
            ),
            ("Averaging the numbers of pairs without their counts.", "Write out ten games in full first."),
            (
                "Reading memory as the chance to win.",
                f"Memory {half.memory:g} wins {percent(half.win_chance, 2)}.",
            ),
            ("“It fits, so it is true.”", "Ask for a quite different kind of player with the same mean."),
        ),
        easier="Leave out the range. Compare the class's mean with no memory and with perfect memory only, "
        "and say which it is nearer to.",
        harder="The best memory on the chart is a maximum-likelihood estimate: why can it differ from the "
        "one that matches the mean? Then try “Is it fair?”, or for those who code, “Write a player”.",
        offline="Play on cut-out sets and fill in the tally sheet. Students plot the mean pairs against "
        f"memory ({means}) and read off the class's memory. Finish with the second page of the worksheet.",
        topic="probability",
    )


AGES = {"counting": "Ages 4 to 7", "chance": "Ages 11 to 14", "model": "Ages 15 and up"}
_MAKERS: dict[str, Callable[[], Plan]] = {"counting": _counting, "chance": _chance, "model": _model}


@cache
def plan(name: str) -> Plan:
    """One of `AGES`."""
    return _MAKERS[name]()
