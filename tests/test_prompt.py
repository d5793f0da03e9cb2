"""The library as a student meets it: docstrings, tab completion, and how results show."""

import doctest
import inspect
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from random import Random

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from IPython.core.completer import IPCompleter, provisionalcompleter
from IPython.core.formatters import DisplayFormatter

import numdino
from numdino import Game, Rules, charts, exact, simulate
from numdino.engine import Tile, View
from numdino.widgets import Board, Lesson, course
from numdino.widgets.counting import Counting

NAMES = ("exact", "simulate", "charts", "players", "exercises", "widgets", "widgets.course")
MODULES = [numdino, *(import_module(f"numdino.{name}") for name in NAMES)]
EXPORTED = {name: getattr(module, name) for module in MODULES for name in dir(module)}
METHODS = [Game.new, Game.from_layout, Game.flip, Game.to_json, Game.from_json]
METHODS += [simulate.Games.table, simulate.Match.table]
METHODS += [getattr(Lesson, name) for name in Lesson.__dir__(None) if hasattr(Lesson, name)]
THINGS = [
    View,
    Tile,
    Counting,
    *METHODS,
    *(getattr(module, name) for module in MODULES for name in dir(module)),
]
PUBLIC = {f"{thing.__module__}.{thing.__qualname__}": thing for thing in THINGS if callable(thing)}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_names_each_argument_and_has_an_example_that_runs(name):
    thing = PUBLIC[name]
    text = inspect.getdoc(thing)
    is_error = isinstance(thing, type) and issubclass(thing, Exception)
    arguments = (
        [] if is_error else inspect.signature(thing.__init__ if isinstance(thing, type) else thing).parameters
    )
    assert [
        word for word in arguments if not re.match("_|self$|args$|kwargs$", word) and f"`{word}`" not in text
    ] == []
    names = EXPORTED | {"Fraction": Fraction, "Random": Random, "Counting": Counting, "course": course}
    example = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed


@pytest.mark.parametrize("use_jedi", [True, False])
def test_tab_completion_offers_the_public_names_only(use_jedi):
    def offered(thing):
        completer = IPCompleter(namespace={"it": thing}, use_jedi=use_jedi)
        completer.disable_matchers = ["IPCompleter.magic_matcher", "IPCompleter.file_matcher"]
        with provisionalcompleter():
            return {found.text.rpartition(".")[2] for found in completer.completions("it.", 3)}

    for module in (exact, simulate, charts, numdino.widgets):
        assert offered(module) == set(module.__all__)
    # Without Jedi, IPython adds the names of an object's class.
    if use_jedi:
        assert "predict" in offered(Lesson("coins")) and "claim" not in offered(Lesson("coins"))
        assert offered(Board(seed=20)) == {"game", "observe", "play_on", "start_again", "unobserve"}


def shown(result):
    return DisplayFormatter().format(result)[0]


def cells(result):
    rows = BeautifulSoup(shown(result)["text/html"], "html.parser").select("tr")
    return [[cell.text for cell in row] for row in rows]


def test_every_result_shows_as_a_small_table():
    games, match = simulate.solo(0.5, seed=1), simulate.match(["easy", 0.5], games=20, seed=1)
    results = [Rules(), Game.new().view, exact.first_turn(), games, games.table(), match, match.table()]
    for memory in (1, 0.0):
        solo, rows = exact.solo(memory), exact.by_turn(memory)
        results += [solo, solo.pair_chances, rows, rows[3], exact.game_length(memory)]
    for result in results:
        assert 3 <= len(cells(result)) <= 15
    assert cells(exact.first_turn())[0] == [".pair", "1/30 ≈ 0.0333333"]
    assert cells(exact.solo(1))[0] == [".win_chance", "5016823/5311735 ≈ 0.944479"]
    assert cells(exact.solo(Fraction(1, 2)))[0] == [".win_chance", "≈ 0.850053"]
    assert sum(float(row[1]) for row in cells(exact.game_length(0.0))[1:]) == pytest.approx(1, abs=1e-5)
    assert re.search(r" [78]\.\d+% of games last longer", shown(exact.by_turn(0.0, turns=40))["text/html"])


def test_a_players_name_stays_text():
    match = simulate.match([lambda view, rng: rng.choice(view.face_down), "easy"], games=2, seed=1)
    assert cells(match)[1][0] == cells(match.table())[1][1] == "<lambda>"


def test_in_ipython_a_long_fraction_shows_its_decimal():
    code = """
from IPython import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
shell.run_cell("from numdino import exact; from fractions import Fraction")
shell.run_cell("exact.first_turn().pair, 1 - exact.solo(1).win_chance, exact.solo(Fraction(1, 2)).win_chance")
"""
    said = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code], capture_output=True, encoding="utf-8"
    ).stdout
    assert "(Fraction(1, 30), Fraction(294912, 5311735) ≈ 0.0555208, Fraction(…) ≈ 0.850053)" in " ".join(
        said.split()
    )


def test_a_result_can_be_pickled():
    for result in (exact.solo(1), exact.by_turn(1, turns=20), exact.game_length(1)):
        assert shown(pickle.loads(pickle.dumps(result))) == shown(result)


def test_pandas_takes_the_results_as_they_are():
    games = simulate.solo(0.5, games=100, seed=1)
    assert pd.DataFrame(games.table())["turns"].mean() == games.table()["turns"].mean() == games.turns.mean()
    assert list(pd.DataFrame(exact.by_turn(0.5))) == ["pair", "first_pair", "ends"]
    assert pd.Series(exact.game_length(0.5)).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    "call",
    [
        exact.solo,
        exact.by_turn,
        exact.game_length,
        lambda memory: exact.likelihood([2, 0], memory),
        lambda memory: simulate.solo(memory, games=50, seed=1).turns.tolist(),
        lambda memory: charts.alt_text(charts.win_by_memory(memory=memory, prediction=(memory, 0.5))),
    ],
)
def test_a_name_works_wherever_a_memory_does(call):
    assert call("easy") == call(0.05) and call("greedy") == call("hard")
    with pytest.raises(ValueError, match="or one of easy, medium, hard, not 'eazy'"):
        call("eazy")


@pytest.mark.parametrize(
    "call", [exact.solo, exact.by_turn, exact.game_length, simulate.solo, simulate.match]
)
def test_a_board_that_is_given_another_way_is_told_the_right_one(call):
    with pytest.raises(TypeError, match=re.escape("as rules=Rules(pairs=6, dinosaurs=3)")):
        call(0.5, pairs=6, dinosaurs=3)
    with pytest.raises(TypeError, match=re.escape("as rules=Rules(...)")):
        call(0.5, Rules(pairs=6))
