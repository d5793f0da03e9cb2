"""What every child's screen does alike."""

import pytest

from numdino.widgets.pages.count import CountScreen
from numdino.widgets.pages.play import PlayScreen
from tests.pages import Tab

screens = pytest.mark.parametrize("screen", [PlayScreen, CountScreen])


@screens
def test_the_chosen_language_is_remembered_but_a_link_goes_first(screen):
    tab = Tab(screen())
    tab.act("language", "de")
    later = Tab(screen(), device=tab.device, languages=("it",))
    assert later.last["lang"] == "de"
    assert Tab(screen(), "lang=fr", device=tab.device).last["lang"] == "fr"


@screens
def test_the_screen_says_once_that_nothing_is_saved_and_never_the_opposite(screen):
    tab = Tab(screen())
    assert not tab.select(".nd-note")
    tab.view.visit.can_store = False
    tab.act("repeat")
    assert "saves nothing" in tab.texts(".nd-note")[0]
    tab.act("close_notes")
    tab.act("panel")
    (panel,) = tab.texts(".nd-adult")
    assert not tab.select(".nd-note") and "saves nothing" in panel and "saved on this" not in panel


@screens
def test_a_wrong_wipe_sum_gets_a_message(screen):
    tab = Tab(screen())
    tab.act("panel")
    tab.act("ask_wipe")
    assert tab.texts(".nd-wipe [role=alert]") == [""]
    tab.act("wipe", {"product": "1"})
    assert "nothing was wiped" in tab.texts(".nd-wipe [role=alert]")[0]
