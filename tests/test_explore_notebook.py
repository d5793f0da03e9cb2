"""The notebook `explore`: its chain and its posterior, against the real engine and a count by hand."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations
from unittest.mock import MagicMock

import nbformat
import numpy as np
import pytest

from numdino import Game, Rules, exact
from tests.pages import Tab
from tests.serving import REPOSITORY

CELLS = nbformat.read(REPOSITORY / "notebooks" / "explore.ipynb", 4).cells


@pytest.fixture(scope="module")
def names():
    """What the notebook has defined by its end. Its charts are not drawn, and its matches are short."""
    found = {"plt": MagicMock()}
    for cell in CELLS:
        if cell.cell_type == "code":
            code = re.sub(r"games=\d{3,}", "games=6", cell.source)
            exec(code.replace("import matplotlib.pyplot as plt", ""), found)
    return found


def test_it_has_no_gate_no_folded_code_and_five_questions_with_a_turn_each():
    text = "\n".join(cell.source for cell in CELLS)
    assert "Lesson" not in text and not any(cell.metadata or cell.get("outputs") for cell in CELLS)
    assert len(re.findall(r"(?m)^## \d", text)) == text.count("### Your turn") == 5


def test_each_row_of_the_matrix_is_what_the_engine_does_with_every_two_tiles(names):
    for row, (pairs, dinosaurs) in zip(names["P"], names["states"], strict=True):
        ends = Counter()
        if dinosaurs:
            # One more pair is taken first, since a board needs one.
            tiles = ["N9", "Q9", *map(str, Rules(pairs=pairs or 1, dinosaurs=0).tiles[: 2 * pairs])]
            start = Game.from_layout(" ".join(tiles + ["D"] * dinosaurs), players=1).flip(0).flip(1)
            for first in start.view.face_down:
                game = start.flip(first)
                games = [game.flip(second) for second in game.view.face_down] if game.view.first else [game]
                for end in games:
                    share = 1 / len(games) / len(start.view.face_down)
                    ends[end.view.pairs_left, end.view.dinosaurs_left] += share
        else:
            ends[pairs, 0] = 1
        assert list(row) == pytest.approx([ends[state] for state in names["states"]])


def test_the_solved_chain_agrees_with_stepping_it_and_with_exact(names):
    here, turns = np.eye(len(names["P"]))[0], 0
    for _ in range(200):
        turns += here[names["playing"]].sum()
        here = here @ names["P"]
    assert [names["t"][0], names["truth"].mean_turns] == pytest.approx([turns] * 2)
    for endings in (names["B"][0], names["truth"].pair_chances):
        assert list(endings) == pytest.approx(list(here[~names["playing"]]))


def pairs_found_by_the_engine(memory, rules, rng):
    game, remembered = Game.new(players=1, rules=rules, seed=int(rng.integers(2**32))), set()
    while not game.is_over:
        view = game.view
        known = {at: tile for at, tile in view.known.items() if at in remembered}
        wanted = [view.first_tile] if view.first_tile else known.values()
        sure = [at for at, tile in known.items() if any(tile.matches(other) for other in wanted)]
        options = sure or [at for at in view.face_down if at not in known]
        game = game.flip(options[rng.integers(len(options))])
        back = [event.position for event in game.events if type(event).__name__ == "TurnedBack"]
        remembered |= {at for at in back if rng.random() < memory}
    return game.piles[0] // 2


def test_the_posterior_is_the_share_of_each_memory_among_players_with_those_results(names, monkeypatch):
    rules, memories, prior = Rules(pairs=3, dinosaurs=2), np.array([0, 0.3, 1]), np.array([0.5, 0.3, 0.2])
    for name, value in {"yours": rules, "memories": memories, "prior": prior}.items():
        monkeypatch.setitem(names, name, value)
    rng, kept = np.random.default_rng(1), Counter()
    for memory in rng.choice(memories, 4000, p=prior):
        kept[memory] += all(pairs_found_by_the_engine(memory, rules, rng) == found for found in (3, 0))
    shares, believed = (
        np.array([kept[memory] for memory in memories]) / kept.total(),
        names["posterior"]([3, 0]),
    )
    assert all(abs(shares - believed) < 3 * np.sqrt(believed * (1 - believed) / kept.total()))
    assert list(names["posterior"]([])) == pytest.approx(list(prior))


def test_the_posterior_on_a_board_that_can_be_counted_by_hand(names, monkeypatch):
    # With a perfect memory she finds both pairs just when the dinosaur is the last of the five tiles.
    orders = list(permutations("1122D"))
    perfect = Fraction(sum(order[-1] == "D" for order in orders), len(orders))
    # With none, a turn's pair (4 ways) must come before its dinosaur (8 ways), and then again (2 and 4 ways).
    forgetful = Fraction(4, 4 + 8) * Fraction(2, 2 + 4)
    for name, value in {
        "yours": Rules(pairs=2, dinosaurs=1),
        "memories": [0, 1.0],
        "prior": np.ones(2) / 2,
    }.items():
        monkeypatch.setitem(names, name, value)
    assert names["posterior"]([2, 2])[1] == pytest.approx(perfect**2 / (perfect**2 + forgetful**2))


def test_each_finished_game_counts_once_and_outlasts_running_the_cells_again(names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tab, found = Tab(names["board"]), []
    for _ in range(2):
        while not tab.view.game.is_over:
            view = tab.view.game.view
            tab.tap(next(at for at in view.face_down if at not in view.seen))
            tab.wait()
        found.append(tab.view.game.piles[0] // 2)
        tab.view.refresh()
        tab.act("again")
    again = names | {"my_games": None}
    for cell in [cell for cell in CELLS if cell.cell_type == "code"][-2:]:
        exec(cell.source, again)
    assert again["my_games"]() == found


def test_a_game_from_a_table_is_checked_first_and_counts_for_its_own_board(names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names["add_game"](6)
    with pytest.raises(ValueError, match="from 0 to 10"):
        names["add_game"](16)
    assert names["my_games"]() == [6]
    monkeypatch.setitem(names, "yours", Rules(pairs=4))
    assert names["my_games"]() == []


@pytest.mark.parametrize("memory", [0.5, 1])
def test_spread_takes_the_length_of_a_game(names, memory):
    mean = names["spread"](exact.game_length(memory))["mean"]
    assert mean == pytest.approx(float(exact.solo(memory).mean_turns))


def test_a_chart_carries_its_words_in_html_since_jupyterlab_drops_the_alt_of_a_png(names, monkeypatch):
    shown = []
    monkeypatch.setitem(names, "display", shown.append)
    names["show"]('A "long" game', "Turns", "Chance")
    assert 'alt="Chart: A &quot;long&quot; game. Chance against Turns."' in shown[0].data
