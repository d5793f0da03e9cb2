"""What the browser keeps: closed tabs, and stores that are full or blocked."""

from tests.pages import ready, saved_table, turn


def test_closed_tabs_games_come_back_and_open_tabs_stay_apart(visit):
    first = ready(visit("play", "players=1"))

    def another():
        return ready(visit("play", "players=1", context=first.context))

    first.evaluate("sessionStorage['numdino:teacher:results'] = 'Ada'")
    turn(first, 0)
    second = another()
    turn(second, 1)
    games = [saved_table(page)["id"] for page in (first, second)]
    assert games[0] != games[1]
    assert "Ada" not in second.evaluate("JSON.stringify(localStorage)")
    first.close()
    second.close()
    assert {saved_table(another())["id"] for _ in games} == set(games)
