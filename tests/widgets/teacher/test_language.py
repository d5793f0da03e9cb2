"""Her page in another language, for a class that mixes languages."""

from numdino.language import LANGUAGES
from tests.languages import unmarked
from tests.widgets.teacher.helpers import Window, live


@live
def test_every_word_of_her_page_is_marked(busy, window, shouting):
    hers = Window(window.server, f"lang={shouting}", device=window.device)
    left = set()
    for part in [button["data-arg"] for button in hers.select("[data-act=part]")]:
        left |= unmarked(hers.do("part", part).last["html"])
        for view in hers.select("[data-act=class_view], [data-act=plan]"):
            left |= unmarked(hers.do(view["data-act"], view["data-arg"]).last["html"])
    names = {*LANGUAGES.values(), "US Letter", "quiz", "ANSWERS: quiz", "play", "count"}
    assert left - names == set()
