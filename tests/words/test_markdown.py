"""An author's text shows as she wrote it."""

import re

import pytest

from numdino.words.markdown import markdown, plain


@pytest.mark.parametrize(
    "text",
    [
        *(
            "What is 2*3*4?",
            "(1/2)*(1/3)*n",
            "2**3 or 3**2",
            "a*b*c",
            "2 * 3 * 4",
            "- 3 + 7 is?",
            "# of pairs?",
        ),
        *("< 5", "> 5", ">5", "+", "-", "*", "1.", "2) or 3)", "---", "$2 or $3", "$2-$3", "2$ and 3$"),
    ],
)
def test_signs_stay_as_written(text):
    assert plain(text) == text and "<" not in markdown(text)


def test_emphasis_lists_and_code_still_work():
    assert markdown(
        "*One* **2** (**b**) `2*3 $4`"
    ) == "<em>One</em> <strong>2</strong> (<strong>b</strong>) " + ("<code>2*3 $4</code>")
    assert markdown("- one\n- two").count("<li>") == 2


@pytest.mark.parametrize("text", ["Pay $2 if $p=1/2$", r"Pay \$2 if $p=1/2$", "Pay $2 if $2*p*1=1$"])
def test_a_price_may_stand_beside_a_formula(text):
    assert markdown(text).startswith("Pay $2 if <math") and markdown(text).endswith("</math>")


def test_a_formula_stays_on_one_line_with_the_sign_after_it():
    before, kept, after = re.split("</?span[^>]*>", markdown("Add $1$ and $2$. Then stop."))
    assert before.endswith("</math> and ") and kept.endswith("</math>.") and after == " Then stop."


def test_a_formula_in_a_table_may_have_a_bar():
    html = markdown("| Event | Chance |\n|---|---|\n| $P(A|B)$ | $|x|$ |")
    assert html.count("<td><math") == 2 and "<code>" not in html


def test_a_picture_beside_the_notebook_comes_with_its_bytes_and_no_other_file_does(tmp_path, monkeypatch):
    (tmp_path / "lessons").mkdir()
    for name in ("lessons/my die.png", "lessons/marks.csv", "private.png"):
        (tmp_path / name).write_bytes(b"abc")
    monkeypatch.chdir(tmp_path / "lessons")
    assert 'src="data:image/png;base64,YWJj" alt="A die"' in markdown("![A die](my%20die.png)")
    for other in ("marks.csv", "../private.png", tmp_path / "private.png", "missing.png"):
        assert "data:" not in markdown(f"![]({other})")
