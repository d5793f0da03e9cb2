import re
import subprocess
import sys
from fractions import Fraction
from functools import partial
from io import BytesIO
from itertools import combinations
from random import Random

import matplotlib
import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imread

from numdino import Game, Rules, charts, exact, simulate
from numdino.charts.course_margins import margins
from numdino.words import LANGUAGES, in_language

FIVE = Rules(pairs=2, dinosaurs=1)
BOARDS = [Rules(), FIVE, Rules(pairs=1, dinosaurs=0), Rules(pairs=15, dinosaurs=8)]


def games(rules):
    return simulate.solo(0.5, games=1000, rules=rules, seed=1)


def match(rules):
    return simulate.match(["greedy", "easy"], games=20, rules=rules, seed=1)


def played(rules):
    game, rng = Game.new(players=1, rules=rules, seed=1), Random(1)
    while game.winners is None:
        game = game.flip(rng.choice(game.view.face_down))
    return game


# Each with all of its marks.
CHARTS = {
    "next_turn": lambda rules: charts.next_turn(exact.first_turn(rules=rules), prediction=0.25),
    "sample_space": lambda rules: charts.sample_space(rules=rules, prediction=0.25),
    "tree": lambda rules: charts.tree(rules=rules, prediction=0.25),
    "running_frequency": lambda rules: charts.running_frequency(
        games(rules).won, exact.solo(0.5, rules=rules).win_chance, prediction=0.25
    ),
    "pairs_found": lambda rules: charts.pairs_found(
        exact.solo(0.5, rules=rules), simulated=games(rules).pairs, yours=1, prediction=0.25
    ),
    "win_by_memory": lambda rules: charts.win_by_memory(
        rules=rules, memory=0.5, simulated=games(rules), prediction=(0.5, 0.25)
    ),
    "turns_by_size": lambda rules: charts.turns_by_size(pairs=rules.pairs + 1, prediction=25),
    "who_wins": lambda rules: charts.who_wins(match(rules), exact={"starts": 0.5}, prediction={"easy": 0.25}),
    "by_turn": lambda rules: charts.by_turn(exact.by_turn(0.5, rules=rules)),
    "win_chance": lambda rules: charts.win_chance(played(rules)),
}


def words_on(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def test_every_chart_is_tested_here():
    assert set(CHARTS) == set(charts.__all__) - {"render", "alt_text"}


@pytest.mark.parametrize("rules", BOARDS, ids=lambda rules: f"{rules.pairs}+{rules.dinosaurs}")
@pytest.mark.parametrize("name", CHARTS)
def test_no_words_overlap_or_leave_the_chart_and_all_are_legible(name, rules):
    figure = CHARTS[name](rules)
    legible_words(figure)
    if name not in ("by_turn", "win_chance"):  # These take no prediction.
        assert "25" in charts.alt_text(figure).split("predicted")[1]


@pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != "en"])
def test_a_translated_chart_fits_and_has_no_english_word_or_number(lang):
    for draw in (*CHARTS.values(), lambda rules: margins(rules=FIVE)):
        with in_language(lang):
            figure = draw(Rules())
        told = " ".join([*legible_words(figure), charts.alt_text(figure)])
        assert re.findall(r"\b(?:the|with|games?|your|pairs?|starts)\b|\d\.\d\d?\b", told) == []


def legible_words(figure):
    figure.set_dpi(200)
    FigureCanvasAgg(figure).draw()
    axes = figure.axes[0]
    texts = [*figure.texts, *axes.texts]
    for axis in (axes.xaxis, axes.yaxis):
        if axes.axison and axis.get_visible():
            assert axis.label.get_text()
            texts += [axis.label, *axis.get_ticklabels()]
    boxes = [(text.get_text(), text.get_window_extent().padded(-1)) for text in texts]
    assert [words for words, box in boxes if figure.bbox.count_contains(box.corners()) < 4] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []
    assert min(text.get_fontsize() for text in texts) >= 10
    return [words for words, _ in boxes]


@pytest.mark.parametrize("name", CHARTS)
def test_render_draws_what_matplotlib_would(name):
    figure, plain = CHARTS[name](Rules()), BytesIO()
    ours = imread(BytesIO(charts.render(figure)))
    figure.savefig(plain, format="png", dpi=200)
    theirs = imread(BytesIO(plain.getvalue()))
    assert ours.shape[1] == theirs.shape[1] == 960

    def blurred(picture):
        # Our letters sit on whole pixels, up to half a pixel from matplotlib's.
        rows = (min(len(ours), len(theirs)) - 1) // 16
        return picture[-16 * rows :].reshape(rows, 16, 60, 16, 4).mean(axis=(1, 3))

    assert abs(blurred(ours) - blurred(theirs)).max() < 0.1


def test_render_leaves_the_figure_as_it_was():
    figure = charts.tree()
    assert charts.render(figure) == charts.render(figure)
    assert figure.dpi == 100


def test_a_user_s_own_style_neither_changes_a_chart_nor_is_changed():
    usual = charts.render(charts.win_by_memory())
    with matplotlib.rc_context({"figure.facecolor": "black", "font.size": 30, "axes.grid": True}):
        assert charts.render(charts.win_by_memory()) == usual
        assert matplotlib.rcParams["font.size"] == 30


def test_a_chart_shows_itself_in_a_notebook_with_its_alt_text():
    figure = charts.tree(rules=FIVE)
    data, about = figure._repr_mimebundle_()
    assert data["image/png"] == charts.render(figure)
    assert about["image/png"] == {"width": 480, "alt": charts.alt_text(figure)}
    assert BeautifulSoup(data["text/html"], "html.parser").img["alt"] == charts.alt_text(figure)


def test_the_charts_do_not_load_pyplot():
    code = "from numdino.charts import *; render(tree()); import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"matplotlib.figure", "matplotlib.pyplot"} & set(loaded) == {"matplotlib.figure"}


@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_the_grid_and_the_tree_arrive_at_the_exact_first_turn(rules):
    chances = exact.first_turn(rules=rules)
    squares = [len(group.get_paths()) for group in charts.sample_space(rules=rules).axes[0].collections[::2]]
    assert tuple(Fraction(count, sum(squares)) for count in squares) == chances
    paths = [Fraction(words[2:]) for words in words_on(charts.tree(rules=rules)) if words.startswith("= ")]
    assert (paths[0], sum(paths)) == (chances.pair, 1)


def test_the_bars_of_a_turn_are_its_chances():
    figure = charts.next_turn(exact.first_turn())
    assert [bar.get_width() for bar in figure.axes[0].patches[3:]] == pytest.approx([1 / 30, 11 / 30, 3 / 5])
    assert "a pair 1/30 ≈ 3.33%; a dinosaur 11/30 ≈ 36.7%; a miss 3/5 = 60%" in charts.alt_text(figure)


def test_pairs_found_lays_a_class_over_the_exact_bars():
    solo = exact.solo(1, rules=FIVE)
    figure = charts.pairs_found(solo, simulated=[0, 2, 2, 2], label="your class", yours=1)
    axes = figure.axes[0]
    assert [bar.vertices[1, 1] for bar in axes.collections[0].get_paths()] == pytest.approx(solo.pair_chances)
    assert list(axes.lines[0].get_ydata()) == [0.25, 0, 0.75]
    assert {"● your class, 4 games", "your game: 1"} <= set(words_on(figure))
    assert "53.3% of games find fewer" in charts.alt_text(figure)


def test_the_running_frequency_is_the_share_so_far_in_a_bounded_number_of_points():
    outcomes = np.random.default_rng(1).random(100_000) < 0.3
    across, shares = charts.running_frequency(outcomes, 0.3).axes[0].lines[1].get_data()
    so_far = np.round(10**across).astype(int)
    assert len(so_far) <= 500
    assert (so_far[0], so_far[-1]) == (1, 100_000)
    assert shares == pytest.approx(np.cumsum(outcomes)[so_far - 1] / so_far)


def test_the_even_memory_can_be_kept_from_a_student_who_has_yet_to_predict_it():
    shown, hidden = charts.win_by_memory(), charts.win_by_memory(even=False)
    assert "0.126" in charts.alt_text(shown)
    assert words_on(shown) == ["even at 0.126"]
    assert "0.126" not in charts.alt_text(hidden)
    assert words_on(hidden) == []


def test_the_turns_meet_the_published_line():
    told = charts.alt_text(charts.turns_by_size(pairs=20))
    assert "400 turns" in told
    assert told.count("31.76") == 2


def test_who_wins_takes_a_table_by_name_and_shows_names_as_typed():
    figure = charts.who_wins({"$my_bot^$": simulate.Share(30, 100), "expert": Fraction(2, 3)})
    assert {"$my_bot^$", "30%", "66.67%"} <= set(words_on(figure))
    assert "30% (95% interval 21.9% to 39.6%)" in charts.alt_text(figure)
    assert charts.render(figure).startswith(b"\x89PNG")


def test_a_turn_says_what_is_remembered():
    assert "every tile" in charts.alt_text(charts.next_turn(exact.first_turn(), remembering=True))


pairs_found = partial(charts.pairs_found, exact.solo(0.5))


@pytest.mark.parametrize(
    ("draw", "why"),
    [
        (lambda: charts.next_turn((0.1, 0.2, 0.7)), "exact.next_turn"),
        (lambda: charts.tree(prediction=30), "prediction must be a number from 0 to 1"),
        (lambda: charts.sample_space(rules=Rules(pairs=500)), "at most 15 pairs"),
        (lambda: charts.pairs_found(0.5), "exact.solo"),
        (lambda: pairs_found(simulated=[]), "one or more"),
        (lambda: pairs_found(simulated=["3"]), "one or more numbers"),
        (lambda: pairs_found(simulated=[[1], [1, 2]]), "one or more numbers"),
        (lambda: pairs_found(simulated=[3, 11]), "from 0 to 10, not 11"),
        (lambda: pairs_found(simulated=[2.5]), "not 2.5"),
        (lambda: pairs_found(simulated=[float("nan")]), "not nan"),
        (lambda: pairs_found(yours=11), "yours must be"),
        (lambda: pairs_found(label=""), "label must be"),
        (lambda: charts.running_frequency([0, 2], 0.5), "from 0 to 1, not 2"),
        (lambda: charts.win_by_memory(simulated=games(FIVE)), "same rules"),
        (lambda: charts.win_by_memory(prediction=0.5), r"\(memory, chance to win\)"),
        (lambda: charts.turns_by_size(pairs=1000), "from 2 to 60"),
        (lambda: charts.who_wins({}), "1 to 16"),
        (lambda: charts.who_wins({"me": 0.5}, exact={"you": 0.5}), "keys among"),
        (lambda: charts.render("chart"), "needs a matplotlib Figure"),
        (lambda: charts.alt_text(Figure()), "from numdino.charts"),
    ],
)
def test_bad_input_is_refused(draw, why):
    with pytest.raises(ValueError, match=why):
        draw()
