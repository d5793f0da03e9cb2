"""A view and the parts that it holds."""

import pytest

from numdino.widgets.base.markup import h
from numdino.widgets.base.view import HtmlView, ViewPart
from tests.pages import Tab


class Tally(ViewPart):
    stored = ("tally:",)
    number = 0

    def act_add(self, arg):
        self.number += int(arg)


class Holder(HtmlView):
    def __init__(self):
        self.tally = self.hold(Tally())
        super().__init__()

    def render(self):
        return h("p", self.tally.number)


def test_a_held_part_gets_its_acts_and_its_stored_keys():
    tab = Tab(Holder())
    tab.act("add", 3)
    assert tab.texts("p") == ["3"] and "tally:" in tab.view._bridge.prefixes


def test_two_parts_cannot_share_an_act():
    with pytest.raises(ValueError, match="already has act_add"):
        Holder().hold(Tally())


def test_a_part_that_needs_stored_keys_cannot_come_late():
    with pytest.raises(ValueError, match="too late for stored"):
        HtmlView().hold(Tally())
