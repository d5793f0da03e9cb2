"""What plainly means the answer is right, and what could mean two things costs no try."""

import pickle
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numdino import exact
from numdino.exercises.exercise import exercise
from numdino.exercises.reading import read_guess, read_number
from numdino.exercises.writing import decimal, percent, written
from numdino.words import LANGUAGES, in_language


def asking(answer, prompt="What is it?", **options):
    return exercise("", prompt, answer=answer, **options)


# A question, and then its right, its unclear and its wrong answers, with | between them.
CASES = [
    (
        asking(20),
        "20 ways|20ways|There are 20 different ways.|twenty|Twenty ways!|5x4=20|5 × 4 = 20 ways|20 = 4·5"
        "|n = 20|answer: 20|20.|20.0|２０|20 Möglichkeiten|il y a 20 façons|zwanzig|vingt|twintig"
        "|veinte|venti|20 ways to pick two tiles|I think it's 20"
        "|20?|20 or so|ca. 20|(20)|20 (ways)|$20|25-5=20"
        "|20 times|20 (5x4)|5 times 4 is 20|20 °C",
        "not 20|more than 20|20 or more|20 or 25|20-25|5x4|4·5|5x5=20|20!|20 squared|20 million|20k|<20|>=20"
        "|2o|20%|20 = 21|no idea|twnety five|4 times 5|half of 40"
        "|nicht 20|plus de 20|20π|√20|p != 20|20²|20 of meer",
        "25 ways|twenty-one|twenty five|20 thousand|-20|minus 20|5x5=25|einundzwanzig|vingt et un|ventuno",
    ),
    (
        asking(F(2, 5)),
        "40% chance|2/5ths|p=2/5|P(dinosaur) = 2/5|P(2 tiles)=0.4|8/20 = 2/5|8/20=2/5=0.4=40%|2/5 (40%)"
        "|2/5 or 40%|two fifths|two-fifths|2 fifths|forty percent|40 Prozent|40 pour cent|40 por ciento"
        "|quaranta per cento|zwei Fünftel|deux cinquièmes|twee vijfde|dos quintos|due quinti|two out of five"
        "|2 chances sur 5|deux chances sur cinq|2 von 5|2 de cada 5|2 op de 5|2 su 5|2 over 5|zero point four"
        "|null Komma vier|Fraction(2, 5)|np.float64(0.4)|$\\frac{2}{5}$|%40|４０％|a 40% chance"
        "|the chance is .4|eine Chance von 40 %|une probabilité de 0,4"
        "|1/5 + 1/5 = 2/5|1 - 3/5 = 2/5|0.4000000000000001"
        "|40% of the time|2/5, or 0.4|2/5 -> 40%|two/five|forty%",
        "0.4%|2/5%|40|2:5|2 to 5|2 zu 5|8/20 = 1/5|2/5 = 4%|2/5 or 3/5|two fiths|40/60|under 40%",
        "3/5 chance|p=1/5|one fifth|50/50|4%|2 in 3|impossible|certain",
    ),
    (
        asking(F(1, 30)),
        "1/30 ≈ 3.33%|0.0333…|3.3...%|3.3%...|0.0(3)|0,0(3)|0.03\u0307|0.03\u0305|0.03 recurring|3.3r%|0·033"
        "|1／30|1 sur 30|une chance sur trente|1 chance in 30|1 op 30|1 entre 30|uno su trenta|1/30th|1/30e"
        "|one thirtieth|a thirtieth|ein Dreißigstel|un trentième|een dertigste|un treintavo|un trentesimo"
        "|once in 30 games|1 in every 30|a one in thirty chance|4/5 × 1/24 = 1/30|(4/5) x (1/24) = 1/30"
        "|3 1/3 %|3·3%|0.03333333333333333|3.3e-02|1/30 ≈ 0·033|1/30 = 0.03|20 out of 600",
        "1/30 = 3.33|0.033%|3.3|1/3o|4/5 × 1/24",
        "0.333...|0.(03)|1 sur 31|one thirteenth",
    ),
    (
        asking(F(1, 24), mistakes={F(1, 25): "The first tile is up."}),
        "1 in 24 chance|0.041666666666666664|4.166666666666666%|0.04166666|0.0416...|0.041(6)"
        "|one twenty-fourth|a twenty-fourth|ein Vierundzwanzigstel|un vingt-quatrième|een vierentwintigste"
        "|un ventiquattresimo|1/24 = 0.04|1/24 = 0.041666666666666664",
        "0.04|4%",
        "0.040|4.0%|4/100|one twenty-fifth|1/25 = 0.04",
    ),
    (
        asking(F(1, 3)),
        "one third|a third|a 3rd|1/3rd|ein Drittel|un tiers|een derde"
        "|un tercio|un terzo|0.3...|33 out of 100|⅓",
        "one thrid|third",
        "two thirds|3/10",
    ),
    (asking(F(1, 7)), "0.142857...|0.(142857)|0.1\u030742857\u0307|one seventh", "1:7", "0.(14)"),
    (asking(F(25, 28)), "0.9|90%|0.90|90.0 %|0.89...|twenty-five twenty-eighths", "90", "0.8|80%|0.80"),
    (
        asking(F(1, 2)),
        "50/50|50-50|50:50|fifty-fifty|fifty fifty|50/50 chance|half|a half|one half|evens|halbe-halbe"
        "|die Hälfte|moitié-moitié|de helft|la mitad|un mezzo|half of the time|50%/50%|halb und halb",
        "1:1|50",
        "100%",
    ),
    (asking(1, is_chance=True), "certain|100%|1,000", "50/50|100", "half"),
    (asking(F(1, 250)), "0.4%|4e-03", "0.4", "4%"),
    (
        asking(1800),
        "1,800|1.800|1 800|1'800|1,800 games|1.800 Spiele|eighteen hundred|one thousand eight hundred"
        "|tausendachthundert|mille huit cents|mil ochocientos|milleottocento|450 x 4 = 1,800",
        "1.8k",
        "1.8|1,900|1.900|180",
    ),
    (asking(97), "quatre-vingt-dix-sept|ninety-seven|noventa y siete|zevenennegentig", "9 7", "soixante-dix"),
    (asking(F(18, 5)), "3.6 pairs|3·6|3 3/5|3 and 3/5|three and three fifths|3,600", "3, 6 or 7", "36"),
    (asking(F(3, 2)), "one and a half|1½|one point five", "1 5", "one half"),
    (
        asking(9, "Out of 100 games, how many more?", within=1),
        "9|9%|9.4%|9/100|0.09|9 out of 100|9 more games|9 games out of 100|nine hundredths|9 percent more",
        "9 or 19",
        "15%|15/100|90%|1",
    ),
    (asking(40, "Wie viel Prozent sind das?"), "40|40 %|2/5", "4 0", "4 %"),
    (asking(40, "A school plays 1,200 games. How many?"), "40 out of 1,200", "40%", "1/30|40/1200"),
    (asking(50, "You toss 100 coins. How many heads do you expect?"), "fifty", "50%", "1/2"),
    (
        asking(exact.even_memory(), "Which is closest to 50%?", is_chance=False, mistakes={0.12: "Higher."}),
        "0.13|0.126|13%|memory 0,13",
        "0.1",
        "0.12|0.14",
    ),
    (
        asking(F(1, 2)),
        "1/2, 50%|1/2,50%|50%, 0.5|0,5, 50 %|0.5, 1/2|1 in 2, 50%|1/4 : 1/2 = 1/2|2^-1 = 0.5|1/(1/0.5) = 1/2",
        "1/2, 40%|1/(2-2) = 1/2",
        "1/3, 33%",
    ),
    (
        asking(9, "How many more?"),
        "9 de plus|9 parties en plus|9 de plus que lui|9 mehr|9 más|9 in più|9 meer",
        "plus de 9|9 ou plus|de plus de 9",
        "8 de plus",
    ),
    (
        asking(F(1, 16)),
        "(1/2)^4=1/16|(1/2)⁴ = 6.25%|0.5**4 = 0.0625|1/2^4 = 1/16|(1/4)(1/4) = 1/16|1/2/8 = 1/16",
        "(1/2)^4|(1/2)^3=1/16",
        "(1/2)^3=1/8",
    ),
    (asking(2500), "50²=2500|50^2 = 2 500|2(1 000 + 250) = 2500", "50²=250", "5²=25"),
    (
        asking(F(13, 35)),
        "1-(12/15*11/14)=13/35|1 − (12/15 × 11/14) = 13/35",
        "1-(12/15)=13/35",
        "1-(1/5)=4/5",
    ),
    (
        asking(40),
        "1200:30=40|1200 ÷ 30 = 40|1/30 of 1200 = 40|10% von 400 = 40|un trentième de 1200 = 40",
        "1/30 of 1200|1200:30|1200:40=40",
        "1200:40=30",
    ),
    (
        asking(F(2, 5)),
        "0'4|0’40|un 40%|un 0,4|2 divisé par 5|2 dividido entre 5|2 gedeeld door 5|2 diviso 5|2 fratto 5",
        "un 40",
        "0'5",
    ),
    (asking(F(18, 5), "How many?"), "3.6 out of 6|3,6 paires sur 6|3,6 von 6", "3.6 or 6", "3 out of 6"),
    (asking(0.13, within=0.005, is_chance=False), "0.13|0.126", "0.1", "0.12"),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1].split("|")[0])
def test_each_spelling_gets_its_verdict(case):
    task, *lists = case
    kinds = zip(("right", "unclear", "wrong"), lists, strict=True)
    verdicts = [(text, kind, task.check(text)) for kind, texts in kinds for text in texts.split("|")]
    assert [(text, verdict) for text, kind, verdict in verdicts if verdict.kind != kind] == []


@pytest.mark.parametrize(
    ("task", "text", "advice"),
    [
        (asking(F(2, 5)), "0.4%", "% sign"),
        (asking(F(2, 5)), "8/20 = 1/5", "not the same number"),
        (asking(F(2, 5)), "40/60", "could mean 40% or 2/3"),
        (asking(20), "more than 20", "just one number"),
        (asking(9, "Out of 100 games?"), "15%", "too high"),
        (asking(1800), "1.900", "too high"),
        (asking(9, "Out of 100 games?", mistakes={0.09: "That is the share."}), "0.09", "the share"),
    ],
)
def test_the_message_says_what_to_change(task, text, advice):
    assert advice in task.check(text).message


@pytest.mark.parametrize(
    ("text", "is_chance", "most", "guess"),
    [
        ("50/50", True, 1, F(1, 2)),
        ("1/5, 20%", True, 1, F(1, 5)),
        ("half a percent", True, 1, F(1, 200)),
        ("a tenth of one percent", True, 1, F(1, 1000)),
        ("ein halbes Prozent", True, 1, F(1, 200)),
        ("half of all percent", True, 1, "just one number"),
        ("one in three", True, None, F(1, 3)),
        ("0.333...", True, 1, F(1, 3)),
        ("about 12 turns", False, None, 12),
        ("2,500", False, 10, F(5, 2)),
        ("40%", False, 100, 40),
        ("40", True, 1, "add the % sign"),
        ("11", False, 10, "from 0 to 10"),
        ("2,500", False, None, "could mean 2500 or 2.500"),
    ],
)
def test_a_guess_is_read_or_refused_with_advice(text, is_chance, most, guess):
    if isinstance(guess, str):
        with pytest.raises(ValueError, match=guess):
            read_guess(text, is_chance=is_chance, most=most)
    else:
        assert read_guess(text, is_chance=is_chance, most=most) == guess


PIECES = [
    *"0015 .,/%-+=()·×:e½٣²…\u0307",
    "50",
    "100",
    " in ",
    "one ",
    "third",
    " or ",
    "hundred ",
    " point ",
]


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text())
def test_any_text_gets_one_of_our_own_messages_and_a_plain_number_is_itself(text):
    assert not asking(9, "Out of 100, or of 15?").check(text).is_authors
    try:
        value = read_number(text)
    except ValueError:
        return
    assert asking(value).check(text).kind == "right" or text.replace(" ", "") == "50/50"


@settings(derandomize=True, deadline=None)
@given(st.fractions(0, 3000, max_denominator=20_000) | st.fractions(0, 1), st.sampled_from(list(LANGUAGES)))
def test_an_answer_is_right_as_any_language_writes_it(value, lang):
    task = asking(value.limit_denominator(10**5))
    with in_language(lang):
        assert task.check(task.answer_text).kind == "right", task.answer_text


def test_our_messages_are_translated_and_the_author_s_are_not():
    task = pickle.loads(pickle.dumps(asking(F(1, 30), mistakes={F(1, 25): "Right!"})))
    with in_language("de"):
        ours, hers = (pickle.loads(pickle.dumps(task.check(text))) for text in ("0,033", "1/25"))
        assert (ours.message, ours.is_authors) == ("Richtig! Genauer: 1/30 ≈ 3,33\xa0%.", False)
        assert (hers.message, hers.is_authors) == ("Right!", True)
        assert written(F(24691, 2), as_chance=False) == "24691/2 ≈ 12.346"
    assert task.check("0.033").message == "Right! More exactly, it is 1/30 ≈ 3.33%."


@pytest.mark.parametrize(
    ("answer", "text"), [(0.1 + 0.2 - 0.3, "0"), (403.2079999999, "403.208"), (2.675, "2.68")]
)
def test_an_answer_as_exact_as_ours_is_right_and_no_more(answer, text):
    assert asking(answer).check(text)[:2] == ("right", "Right!")


def test_half_rounds_up_and_a_tiny_chance_is_not_zero():
    assert (decimal(2.675), percent(0.01005), decimal(F(1, 8), 2)) == ("2.68", "1.01%", "0.13")
    assert asking(1 / 3**40).check("0").kind == "wrong"


def test_rounding_never_makes_a_chance_certain_or_impossible():
    chances = (0, 1e-6, F(1, 30), 0.9999, 1 - 1e-16)
    assert [percent(chance, 2) for chance in chances] == ["0%", "0.0001%", "3.3%", "99.99%", "100%"]


@pytest.mark.parametrize(
    "spelled",
    [
        "one third|one quarter|one fifth|one sixth|one seventh|one eighth|one ninth|one tenth",
        "ein Drittel|ein Viertel|ein Fünftel|ein Sechstel|ein Siebtel|ein Achtel|ein Neuntel|ein Zehntel",
        "un tiers|un quart|un cinquième|un sixième|un septième|un huitième|un neuvième|un dixième",
        "een derde|een vierde|een vijfde|een zesde|een zevende|een achtste|een negende|een tiende",
        "un tercio|un cuarto|un quinto|un sexto|un séptimo|un octavo|un noveno|un décimo",
        "un terzo|un quarto|un quinto|un sesto|un settimo|un ottavo|un nono|un decimo",
    ],
)
def test_every_small_fraction_in_words(spelled):
    texts = enumerate(spelled.split("|"), 3)
    assert [text for n, text in texts if asking(F(1, n)).check(text).kind != "right"] == []
