"""Her page in another language, for a class that mixes languages."""

import io

from openpyxl import load_workbook

from numdino.language import LANGUAGES
from numdino.pupils import saved_class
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


@live
def test_a_class_saved_in_any_language_has_every_sheet_and_opens_again(busy, window):
    found, first_sheets = [], set()
    for lang in LANGUAGES:
        hers = Window(window.server, f"lang={lang}", device=window.device)
        hers.do("part", "results").do("class_view", "setup").do("class_save")
        sheets = load_workbook(io.BytesIO(hers.files[-1])).sheetnames
        assert len(sheets) == 7
        first_sheets.add(sheets[0])
        found.append(saved_class.read("", hers.files[-1]).to_data())
    assert len(first_sheets) == len(LANGUAGES) and all(one == found[0] for one in found)
