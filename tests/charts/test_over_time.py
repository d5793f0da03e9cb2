import pytest

from numdino import Game, Rules, charts, exact
from numdino.words import LANGUAGES, in_language

GAME = Game.from_layout("N1 N2 Q1 Q2 D", players=1).flip(0).flip(1).flip(2).flip(4)


def test_the_lines_hold_the_exact_chances():
    rows = exact.by_turn(1, turns=20)
    figure = charts.by_turn(rows)
    drawn = [list(line.get_ydata()) for line in figure.axes[0].lines]
    assert drawn == [[float(chance) for chance in column] for column in zip(*rows, strict=True)]

    figure = charts.win_chance(GAME)
    assert figure.axes[0].lines[0].get_ydata()[-2:].tolist() == [1, 0]
    assert charts.alt_text(figure).endswith("to 0%. 1 missed partner.")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_smallest_charts_are_drawn_in_every_language(lang):
    with in_language(lang):
        rows = exact.by_turn(0, turns=1, rules=Rules(pairs=1, dinosaurs=0))
        for figure in (charts.by_turn(rows), charts.win_chance(Game.new(players=1))):
            assert charts.render(figure).startswith(b"\x89PNG")
            assert ("likeliest" in (told := charts.alt_text(figure)) or "a line from" in told) == (
                lang == "en"
            )


@pytest.mark.parametrize(
    ("chart", "given", "why"),
    [
        (charts.by_turn, [0.5], "exact.by_turn"),
        (charts.win_chance, GAME.view, "needs a Game"),
        (charts.win_chance, Game.new(players=3), "one or two players"),
    ],
)
def test_bad_input_is_refused(chart, given, why):
    with pytest.raises(ValueError, match=why):
        chart(given)


def test_the_turns_say_how_many_games_they_leave_out():
    rows = exact.by_turn(0.0, turns=40)
    assert f"{rows.left:.1%} of games last longer." in charts.alt_text(charts.by_turn(rows))
    assert "longer" not in charts.alt_text(charts.by_turn(exact.by_turn(1)))
