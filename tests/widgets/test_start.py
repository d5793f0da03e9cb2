import json

from numdino.app import lessons
from numdino.widgets.start import StartScreen
from tests.pages import Tab


def test_start_lists_what_lies_beside_it_and_titles_stay_text(tmp_path, monkeypatch):
    (tmp_path / "play.ipynb").write_text(json.dumps({"cells": []}))
    (tmp_path / "odds & evens?.ipynb").write_text(
        json.dumps({"cells": [], "metadata": {"title": "<b>Odds</b>"}})
    )
    (tmp_path / "broken.ipynb").write_text("{")
    monkeypatch.chdir(tmp_path)
    tab = Tab(StartScreen(), "sound=0", page="start", languages=["pl", "nl-BE"])
    assert {link["href"]: link.get_text() for link in tab.select(".nd-pages a")} == {
        "play.ipynb?lang=nl&sound=0": "Spelen",
        "odds%20%26%20evens%3F.ipynb?lang=nl&sound=0": "<b>Odds</b>",
    }
    assert tab.texts(".nd-broken") == ["broken.ipynb is beschadigd en kan niet worden geopend."]


def test_the_coding_cards_say_where_they_lead_and_explore_has_no_card(monkeypatch):
    monkeypatch.chdir(lessons.packaged())
    cards = {card["href"].partition(".")[0]: card.text for card in Tab(StartScreen()).select(".nd-pages a")}
    assert [name for name, text in cards.items() if "JupyterLab" in text] == ["strategy", "build"]
    assert {path.stem for path in lessons.pages(lessons.packaged())} == {"start", *cards}
    assert "explore" not in cards
