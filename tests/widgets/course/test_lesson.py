import json
import subprocess
import sys
from fractions import Fraction

import pytest
from jupyter_client.manager import start_new_kernel
from matplotlib.figure import Figure

from numdino import Rules, charts
from numdino.players import guard
from numdino.widgets import Board, Lesson, course
from numdino.words.markdown import markdown, plain
from tests.pages import Tab


def show(first, *others, device=None, work=None):
    tab = Tab(first, page="mine", device=device, work=work)
    return [tab, *(Tab(part, page="mine", beside=tab) for part in others)]


def lock(tab, typed):
    for _ in range(2):
        tab.act("commit", {"guess": typed})


def test_a_prediction_is_read_back_before_it_is_locked_and_holds_the_page():
    lesson = Lesson("mine")
    guess, reveal = show(lesson.predict("pair", "A pair?", truth=Fraction(1, 30)), lesson.reveal("pair"))
    for typed, read in (("1 in 5", "20%"), ("50/50", "50%")):
        guess.act("commit", {"guess": typed})
        assert guess.texts(".nd-read-as b") == [read]
        assert lesson.guess("pair") is None and not reveal.select("*")
    guess.act("commit", {"guess": "50/50"})
    lock(guess, "0.1")
    assert lesson.guess("pair") == Fraction(1, 2)
    assert reveal.texts(".nd-flag") == ["You: 50%", "Truth: 1/30 ≈ 3.33%"]


@pytest.mark.parametrize(("truth", "typed"), [(110, "4000"), (1, "3"), (2.5, "0"), (-3, "2")])
def test_a_prediction_of_a_number_has_no_upper_limit_unless_it_is_given(truth, typed):
    lesson = Lesson("mine")
    guess, reveal = show(lesson.predict("n", "How many?", truth=truth), lesson.reveal("n"))
    lock(guess, typed)
    assert lesson.guess("n") == int(typed) and reveal.texts(".nd-truth") == [f"Truth: {truth}"]


def test_a_choice_is_kept_when_the_choices_are_moved_or_reworded():
    def guess_with(choices, work):
        lesson = Lesson("mine")
        (tab,) = show(lesson.predict("trend", "It is…", choices=choices, truth=choices[0]), work=work)
        return lesson, tab

    _, tab = guess_with(["higher", "lower"], {})
    tab.act("commit", {"guess": "lower"})
    assert guess_with(["same", "higher", "lower"], tab.work)[0].guess("trend") == "lower"
    assert guess_with(["up", "down"], tab.work)[0].guess("trend") == "down"
    assert guess_with(["up", "down", "level"], tab.work)[0].guess("trend") == "lower"


def test_choices_free_text_and_a_gate_reach_the_summary():
    lesson = Lesson("mine")
    why = lesson.ask(
        "why", "Why?", choices=["a", "$b$"], answer="$b$", mistakes={"a": "*Not* so."}, gate=True
    )
    why, own, summary = show(why, lesson.ask("own", "Say it.", solution="So."), lesson.summary())
    why.act("check", {})
    assert why.texts(".nd-unclear") == ["?Pick one of the answers first."]
    why.act("check", {"answer": "a"})
    assert why.texts(".nd-wrong em") == ["Not"] and not own.select("*")
    why.act("check", {"answer": "$b$"})
    for text in ("first thought", "<img src=x> **$x$**\nnext line"):
        own.act("check", {"answer": text})
    assert own.texts("textarea") == [text] and not own.select("img, math, strong")
    own.act("check", {"answer": "x" * 2001})
    assert "too long" in own.texts(".nd-unclear")[0] and own.view.work.best.standing.typed == text
    assert summary.texts(".nd-score, li") == ["You have solved 1 of 1.", "1 ✓ in 2 tries", "2 ✓ answered"]
    assert [one.typed for one in why.view.work.best.tries] == ["a", "$b$"]


def test_markdown_and_formulas_work_in_every_text_and_prices_are_no_formula():
    text = r"**Bold** $\frac{1}{2}$ from $5 to $6"
    (tab,) = show(Lesson("mine").ask("q", text, answer=1, mistakes={2: text}, hints=[text], solution=text))
    tab.act("check", {"answer": "2"})
    for _ in range(2):
        tab.act("help")
    for part in (".nd-wording", ".nd-wrong", ".nd-hint", ".nd-solution"):
        assert len(tab.select(f"{part} math mfrac")) == len(tab.select(f"{part} math")) == 1
        assert tab.texts(f"{part} strong") == ["Bold"] and "from $5 to $6" in tab.texts(part)[0]


def test_a_german_lesson_has_german_buttons_verdicts_numbers_and_charts():
    lesson = Lesson("mine", lang="de")
    question, chart = show(lesson.ask("q", "Wie oft?", answer=Fraction(1, 30)), lesson.chart(charts.tree))
    question.act("check", {"answer": "0,033"})
    assert question.texts("[type=submit]") == ["Prüfen"]
    assert "Richtig" in question.texts(".nd-right")[0] and "3,33\xa0%" in question.texts(".nd-right")[0]
    assert "Paar" in chart.select("img")[0]["alt"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (
            lambda it: it.ask("q", "Q?", choices=["a", "b"], answer="c"),
            "question 'q': the answer 'c' is not among",
        ),
        (lambda it: it.ask("q", "Q?", choices=["a", "b"], answer="a", mistakes={"z": "No."}), "mistake 'z'"),
        (lambda it: it.ask("q", "Q?", choices=["a", "a"], answer="a"), "'a' stands twice"),
        (lambda it: it.ask("q", "Q?", answer="1/2"), "is text, so it needs choices"),
        (lambda it: it.ask("q", "Q?", mistakes={1: "No."}), "mistakes but no answer"),
        (
            lambda it: [it.ask("q", "Q?", answer=1), it.ask("q", "R?")],
            "question 'q': that name is used twice",
        ),
        (lambda it: it.predict("p", "P?", choices=["a", "b"], truth="c"), "prediction 'p': the truth 'c'"),
        (lambda it: it.predict("p", "P?", truth=7, most=5), "not between 0 and most=5"),
        (lambda it: it.reveal("p"), "no prediction 'p'"),
        (lambda it: it.chart(Figure()), "needs a function"),
        (lambda it: it.chart(lambda pairs: None, dinosaurs=range(3)), "keywords do not fit"),
        (lambda it: it.chart(lambda n: None, n=range(10**9)), "n must offer 1 to 10,001 values"),
        (lambda it: Lesson("mine", lang="xx"), "lang must be one of"),
        (lambda it: Lesson(""), "a lesson needs a short name"),
    ],
)
def test_an_authors_mistake_is_named(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake(Lesson("mine"))


def titled(**values):
    figure = Figure(figsize=(2, 1))
    figure.subplots().set_title(" ".join(map(str, values.values())))
    return figure


def test_controls_are_those_of_interact_and_are_kept():
    def chart():
        controls = {"a": range(6), "b": (0, 1, 0.25), "c": ["x", "y"], "d": {"One": 1, "Two": 2}, "e": True}
        return Lesson("mine").chart(titled, **controls)

    (tab,) = show(chart())
    assert tab.select("img")[0]["alt"] == "A chart. 0 0.5 x 1 True."
    for change in (["a", "5"], ["b", "1"], ["c", "1"], ["d", "1"], ["e", False], ["a", "6"]):
        tab.act("set", change)
    assert show(chart(), device=tab.device)[0].select("img")[0]["alt"] == "A chart. 5 0.25 y 2 False."


def test_a_chart_follows_a_board_and_one_that_fails_keeps_its_controls():
    lesson, board = Lesson("mine"), Board(ask=False)
    follower = lesson.chart(lambda game: titled(flips=len(game.flips)), game=board)
    played, follower, failing = show(board, follower, lesson.chart(lambda n: titled(n=1 / n), n=range(2)))
    played.tap(0)
    assert follower.select("img")[0]["alt"] == "A chart. 1."
    assert failing.select(".nd-failed") and "ZeroDivisionError" not in failing.last["html"]
    failing.act("set", ["n", "1"])
    assert failing.select("img") and not failing.select(".nd-failed")


def experiments(device):
    lesson, tiny = Lesson("mine"), Rules(pairs=1, dinosaurs=1)
    kinds = (course.Turns, course.Games, course.Streaks, course.MemorySlider, course.Queue, course.Designer)
    parts = [lesson.contents(), *(kind(lesson) for kind in kinds), course.Seats(lesson, rules=tiny)]
    return show(*parts, device=device)


def test_experiments_come_back_after_a_reload():
    contents, *tabs = experiments({})
    acts = [
        ("run", 100),
        ("run", 100),
        ("losses", 3),
        ("slide", "0.3"),
        ("lose", None),
        ("board", "2+1"),
        ("run", 10),
    ]
    for tab, act in zip(tabs, acts, strict=True):
        tab.act(*act)
        tab.wait()

    def said(tabs):
        return [tab.texts(".nd-measure, .nd-says")[tab is tabs[0] :] for tab in tabs]

    done = said(tabs)
    assert said(experiments(dict(contents.device))[1:]) == done
    assert all(fresh != now for fresh, now in zip(said(experiments({})[1:]), done, strict=True))


def test_only_an_exactly_fair_board_looks_it():
    (tab,) = show(course.Designer(Lesson("mine")))
    for rule in ("extra_turn", "end_at_last_pair"):
        tab.act("rule", [rule, True])
    for pairs in range(1, 8):
        for dinosaurs in range(6):
            tab.act("board", f"{pairs}+{dinosaurs}")
    assert "2+5" in [square["data-arg"] for square in tab.select(".nd-patch.nd-is-fair")]
    assert set(tab.texts(".nd-patch.nd-is-fair")) == {"★50"} and len(tab.select(".nd-key li")) == 4
    assert not {"50", "50.0", "★50"} & set(tab.texts(".nd-patch:not(.nd-is-fair)"))


def loops(view, rng):
    while True:
        pass


def stumbles(view, rng):
    return view.face_down[99]


@pytest.mark.parametrize(
    ("player", "cause"), [(loops, "Does a loop never end?"), (stumbles, "view.face_down[99]")]
)
def test_a_tournament_says_what_runs_and_names_the_line_of_a_fault(player, cause, monkeypatch):
    monkeypatch.setattr(guard, "SECONDS_A_FLIP", 0.1)
    (tab,) = show(course.Tournament(Lesson("mine"), [player, "greedy"]))
    tab.act("run", 10)
    assert f"Playing {player.__name__}, Elephant" in tab.texts(".nd-says")[0]
    assert tab.select("[data-act=stop]")
    tab.wait()
    assert cause in tab.texts(".nd-says")[0] and f"in {player.__name__}" in tab.texts(".nd-says")[0]


def test_a_tournament_shows_each_match_beside_the_pooled_chart():
    (tab,) = show(course.Tournament(Lesson("mine"), [0, "medium", "greedy"]))
    tab.act("run", 10)
    tab.wait()
    rows = [[cell.get_text() for cell in row.select("td")] for row in tab.select(".nd-each-match tr")[1:]]
    assert {int(rows[a][b][:-1]) + int(rows[b][a][:-1]) for a, b in ((0, 1), (0, 2), (1, 2))} == {100}


def test_running_a_cell_again_replaces_its_part_and_a_deleted_cell_takes_its_part_along():
    manager, client = start_new_kernel()

    def run(cell, code, deleted=()):
        listed = {"asked": "__import__('json').dumps([a.item.prompt for a in lesson.outline()])"}
        content = {"code": code, "silent": False, "user_expressions": listed}
        client.shell_channel.send(
            client.session.msg("execute_request", content, metadata={"cellId": cell, "deletedCells": deleted})
        )
        replies = iter(lambda: client.get_shell_msg(timeout=120), None)
        reply = next(reply["content"] for reply in replies if reply["msg_type"] == "execute_reply")
        return reply.get("evalue") or json.loads(
            reply["user_expressions"]["asked"]["data"]["text/plain"][1:-1]
        )

    try:
        run("top", "from numdino.widgets import Lesson\nlesson = Lesson('mine')")
        run("a", "lesson.ask('a', 'A?')")
        assert run("b", "lesson.ask('b', 'B?')") == ["A?", "B?"]
        assert run("a", "lesson.ask('renamed', 'A, better?')") == ["A, better?", "B?"]
        assert run("other", "1 + 1", deleted=["a"]) == ["B?"]
        assert "used twice" in run("c", "lesson.ask('b', 'C?')")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_lesson_with_no_chart_needs_neither_numpy_nor_matplotlib():
    code = """
import sys
from numdino.widgets import Lesson, course
from numdino.words.markdown import markdown, plain
from tests.pages import Tab
lesson = Lesson("mine")
for part in (lesson.contents(), course.Turns(lesson), lesson.ask("q", "$x^2$?", answer=1), lesson.summary()):
    assert Tab(part).select(".nd-panel:not(.nd-failed), .nd-saving")
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "matplotlib"} & set(loaded.split())


def test_a_tournament_does_not_play_a_function_that_has_been_rewritten():
    cell, names = "def mine(view, rng): return rng.choice(view.face_down)", {}
    exec(cell, names)
    (tab,) = show(course.Tournament(Lesson("mine"), [names["mine"], "greedy"]))
    exec(cell, names)
    tab.act("run", 10)
    tab.wait()
    assert "You have changed mine" in tab.texts(".nd-says")[0] and not tab.select("img")


def test_her_own_words_outlast_a_reload_before_they_are_sent():
    sample = {"course:mine:exercise:why": '{"version": 1, "draft": "Because"}'}
    tab = Tab(Lesson("mine").ask("why", "Why?"))
    tab.act("draft", "Because")
    assert (tab.tab, tab.device) == (sample, {})
    tab = Tab(Lesson("mine").ask("why", "Why?"), tab=sample)
    assert [text.strip() for text in tab.texts("textarea")] == ["Because"]
    tab.act("check", {"answer": "Because of luck"})
    assert tab.tab == {} and "Because of luck" in tab.texts("textarea")[0]


def test_a_formula_needs_no_raw_string_and_keeps_a_decimal_comma():
    assert markdown("$\frac{1}{2} \times \binom{4}{2}$") == markdown(r"$\frac{1}{2} \times \binom{4}{2}$")
    assert plain("$0{,}167$") == "0,167" and "<mo" not in markdown("$0{,}167$")
