"""Who is here, and a pupil's side of a class. Plain clients stand in for the teacher's page."""

import json
import re

import pytest
from playwright.sync_api import expect

from numdino.pupils import hand_ins
from numdino.pupils.classes import card_of
from numdino.pupils.codes import identity, tablet_secret
from numdino.pupils.pupil import Pupil, picture_name
from numdino.pupils.record import Record
from tests.class_clients import Child, Teacher, over_http
from tests.pages import VOICES, act, ready, turn, wcag_violations
from tests.pupil_pages import (
    BLOCK,
    SHORTEST_GAME,
    expect_strip,
    games_of,
    go_on,
    hand_in,
    pick,
    stored_pupils,
    switch_to,
    win,
)
from tests.serving import REPOSITORY, wait_for

SAMPLES = REPOSITORY / "tests" / "samples"
OLD = SAMPLES / "stored-7b93546"


@pytest.fixture
def teacher(app):
    return Teacher(over_http(app.url))


def games(teacher):
    teacher.look()
    return {pupil.label: games_of(pupil) for pupil in teacher.found.pupils.values()}


def order(teacher, **settings):
    teacher.look({"do": "set", "settings": settings})


def prepared(visit, app, script="", **stores):
    """A browser on a page of the app that has no view. `stores` fills localStorage and sessionStorage."""
    page = visit.url(f"{app.url}nothing")
    page.context.add_init_script(script)
    page.evaluate(
        "stores => Object.entries(stores).forEach(([name, texts]) => Object.assign(window[name], texts))",
        stores,
    )
    return page


def restore(page, text):
    if not ready(page).locator(".nd-adult").count():
        act(page, "panel")
    if not page.locator(".nd-backup").count():
        page.click("[data-restore]")
    page.set_input_files(
        ".nd-backup input", {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
    )


def test_two_children_at_one_device_each_keep_their_work_and_their_file(visit):
    page = visit("play", SHORTEST_GAME)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    win(page)
    first = hand_in(page)
    switch_to(page, "Someone else", "Cat")
    win(page)
    win(page)
    second = hand_in(page, "Ben")
    assert (games_of(first), first.label, games_of(second), second.label) == (1, "", 2, "Ben")
    assert not {first.id, *first.ids} & {second.id, *second.ids}
    assert not [url for url in asked if "/class/" in url]

    # Her unfinished game is in a tab that has been closed.
    page.goto(page.url.replace(SHORTEST_GAME, "players=1&seed=7"))
    turn(ready(page), 4)
    page.close()
    page = visit("count", context=page.context)
    expect(page.locator(".nd-pupil-card")).to_have_text(["Fox & Star", "Ben", "Someone else"])
    assert wcag_violations(page) == []
    pick(page, "Ben")
    assert hand_in(page, "Ben Okri").id == second.id
    page.evaluate("localStorage['numdino:teacher:secret'] = 'hers'")
    with page.expect_download() as saving:
        page.click("[data-save=here]")
    text = saving.value.path().read_text("utf-8")
    assert "hers" not in text and not any(name in text for name in first.record.entries)
    assert [pupil.label for pupil in hand_ins.find(text)] == ["Ben Okri"]

    act(page, "ask_wipe")
    a, b = map(int, re.findall(r"\d+", page.inner_text(".nd-wipe label")))
    page.fill(".nd-wipe input", str(a * b))
    page.keyboard.press("Enter")
    expect(page.locator(".nd-note")).to_contain_text("wiped")
    assert [pupil["record"] for pupil in stored_pupils(page)] == [{}]
    assert page.evaluate("localStorage['numdino:teacher:secret']") == "hers"

    page.goto(page.url.partition("count.ipynb")[0] + f"play.ipynb?{SHORTEST_GAME}")
    win(page)
    before, whole = stored_pupils(page), json.loads(text)
    too_large = whole["pupils"][0] | {"ids": before[0]["ids"], "tab": {"large": "x" * 6_000_000}}
    for bad, problem in (
        (text[:-9], "not a whole progress file"),
        (json.dumps(whole | {"version": 3}), "newer version"),
        (
            json.dumps(whole | {"pupils": [whole["pupils"][0] | {"record": {"name": 7}}]}),
            "not a whole progress file",
        ),
        (json.dumps(whole | {"pupils": [too_large]}), "storage is full"),
    ):
        restore(page, bad)
        expect(page.locator(".nd-problem")).to_contain_text(problem)
        assert stored_pupils(page) == before
    with page.expect_navigation():
        restore(page, text)
        pick(page, "Fox & Star")
    assert games_of(hand_in(page)) == 3
    page.goto(page.url.replace(SHORTEST_GAME, "players=1&seed=7"))
    expect(page.locator(".nd-tile.nd-n4")).to_be_visible()


def test_her_work_reaches_the_class_whenever_it_was_done_and_her_card_brings_it_home(visit, app, teacher):
    page = prepared(visit, app, VOICES % json.dumps([["en-GB", True]]))
    page.goto(app.address("play", SHORTEST_GAME))
    win(page)
    order(teacher, names=True)
    page.goto(app.address("play", f"{SHORTEST_GAME}&class={teacher.code.lower()}"))
    expect(page.locator(".nd-who h2")).to_have_text("You are Fox & Star.")
    assert page.evaluate("spoken.at(-1)[0]").startswith("You are Fox & Star.")
    assert games(teacher) == {"Fox & Star": 0}
    expect_strip(go_on(page, "<b>Zoë"), "sent")
    assert games(teacher) == {"<b>Zoë": 1}

    page.route("**/class/pupil", lambda route: route.abort())
    win(page)
    expect_strip(page, "waiting")
    page.unroute("**/class/pupil")
    expect_strip(page, "sent")
    assert games(teacher) == {"<b>Zoë": 2}
    order(teacher, paused=True)
    expect(page.locator(".nd-pause")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".nd-pause")).to_be_visible()
    order(teacher, paused=False, names=False)

    (zoe,) = teacher.found.pupils.values()
    card = card_of(zoe, teacher.secret)
    home = go_on(visit("play", f"{SHORTEST_GAME}&class={teacher.code}&pupil={card}"))
    win(home)
    assert card not in home.url and games_of(hand_in(home)) == 3
    expect_strip(home, "sent")
    act(page, "panel")
    expect(page.locator(".nd-report")).to_contain_text("3 finished games")

    # A latecomer opens the link of a page that the class has left.
    order(teacher, link="start.ipynb", sent="1")
    page.wait_for_url(f"**/start.ipynb?class={teacher.code}")
    late = go_on(visit("play", f"class={teacher.code}"))
    late.wait_for_url(f"**/start.ipynb?class={teacher.code}")
    expect(ready(late).locator("a[href^='lesson']")).to_be_visible()
    expect(late.locator("a[href^='teacher']")).to_have_count(0)
    teacher.look({"do": "remove", "id": zoe.id})
    expect(page.locator(".nd-who h2")).to_have_text("You are no longer in the class.")
    teacher.look({"do": "erase"})
    expect(late.locator(".nd-who h2")).to_contain_text("The class is over.")
    assert "class" not in page.url + late.url and len(stored_pupils(page)[0]["record"]) == 4


def test_a_class_tablet_shows_the_class_and_keeps_only_what_it_has_room_for(visit, app, teacher):
    cards = [teacher.enter(name) for name in ("Ada", "Ben", "Cy")]
    for card in cards:
        Child(teacher.send, "", card=card).store("question:long", {"typed": "x" * 600_000})
    for picture in range(3, 80):
        teacher.look({"do": "add", "pupil": Pupil(f"p{picture}", picture).to_data()})
    key = tablet_secret(teacher.secret, teacher.found.id)
    page = visit("play", f"{SHORTEST_GAME}&class={teacher.code}#tablet={key}", size=(1024, 768))
    names = ["Ada", "Ben", "Cy", *(picture_name(picture).words for picture in range(3, 80)), "Someone else"]
    expect(page.locator(".nd-pupil-card")).to_have_text(names)
    pick(page, "Ben")
    page.click(".nd-to-decline")
    pick(page, "Ada")
    win(go_on(page))
    assert key not in page.url
    expect_strip(page, "sent")

    # A tablet that was put down asks who is here, and one tap on "Someone else" makes no new pupil.
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 6 * 60_000; }")
    pick(page, "Someone else")
    page.click(".nd-who-new .nd-go")
    pick(page, "Ada")
    go_on(page)
    assert len(games(teacher)) == 80

    # What Ada does while the server is away is sent when Ben is here.
    page.route("**/class/pupil", lambda route: route.abort())
    win(page)
    expect_strip(switch_to(page, "Ben", confirm=True), "waiting")
    page.unroute("**/class/pupil")
    wait_for(lambda: page.wait_for_timeout(50) or games(teacher)["Ada"] == 2, "Ada's second game")
    expect_strip(switch_to(page, "Cy", confirm=True), "sent")
    wait_for(lambda: [bool(one["record"]) for one in stored_pupils(page)] == [False, True, True], "room")

    # Count has the strip's way to change children, and none of its own.
    page = visit("count", context=page.context)
    pick(page, "Cy")
    expect_strip(ready(go_on(page)), "sent")
    expect(page.locator(".nd-me:visible")).to_have_text(["Cy"])
    switch_to(page, "Ada", confirm=True)
    expect(page.locator(".nd-me:visible")).to_have_text(["Ada"])
    page.goto(app.address("play", SHORTEST_GAME))
    win(page)
    assert games_of(hand_in(page)) == 3
    expect_strip(page, "sent")
    assert {name: played for name, played in games(teacher).items() if played} == {"Ada": 3}


def test_the_class_link_asks_for_her_card_and_the_start_page_leads_to_the_homework(visit, app, teacher):
    card = teacher.enter("Ada")
    order(teacher, homework=f"play.ipynb?{SHORTEST_GAME}")
    page = visit("play", f"{SHORTEST_GAME}&class={teacher.code}", size=(390, 844))
    page.click(".nd-who-card .nd-go")
    expect(page.locator(".nd-who-card input")).to_be_focused()
    assert wcag_violations(page) == []
    page.keyboard.type(f"{card[:5]}-{card[5:]}\n".lower())
    expect_strip(go_on(page), "sent")
    expect(page.get_by_role("button", name="Homework")).to_be_disabled()
    order(teacher, homework="count.ipynb")
    expect(page.locator(".nd-homework")).to_be_hidden()
    order(teacher, homework=f"play.ipynb?{SHORTEST_GAME}")

    page.goto(app.address("start"))
    expect(ready(page).get_by_label("Class code or card")).to_be_visible()
    assert page.locator(".nd-strip-says").bounding_box()["height"] <= 48
    page.get_by_role("button", name="Homework").click()
    page.wait_for_url("**/play.ipynb?*")
    win(page)
    expect_strip(page, "sent")
    assert games(teacher) == {"Ada": 1} and len(stored_pupils(page)) == 1

    # A classmate takes over at Ada's device, whose address names no class.
    card = teacher.enter("Cy")
    page.locator("[data-who]:visible").first.click()
    pick(page, "Someone else")
    page.get_by_label("The code on your card").fill(card)
    page.keyboard.press("Enter")
    expect(page.get_by_text("You are Cy.")).to_be_visible()
    expect_strip(go_on(page), "sent")
    assert len(stored_pupils(page)) == 2

    page = visit("start", f"class={teacher.code}")
    page.get_by_role("button", name="I have no card").click()
    expect_strip(go_on(page, "Ben"), "sent")
    assert games(teacher) == {"Ada": 1, "Cy": 0, "Ben": 0}


@pytest.mark.slow
def test_the_next_child_does_not_take_the_first_ones_work_into_her_class(visit, app, teacher):
    page = visit("play", SHORTEST_GAME)
    win(page)
    page.goto(app.address("play", f"{SHORTEST_GAME}&class={teacher.code}"))
    page.click(".nd-to-decline")
    expect_strip(page, "sent")
    assert games(teacher) == {"Fox & Star": 0}
    win(page)
    for last in (".nd-go", ".nd-to-leave"):
        assert teacher.code in page.url
        page.click(".nd-strip .nd-me")
        page.click(".nd-to-leave")
        page.click(f".nd-who-leaving {last}")
    expect(page.locator(".nd-strip")).to_have_count(0)
    assert teacher.code not in page.url and games(teacher) == {"Fox & Star": 1}
    assert [len(pupil["record"]) for pupil in stored_pupils(page)] == [1, 1]


@pytest.mark.slow
def test_a_wrong_code_is_named_an_error_page_keeps_the_class_and_a_frame_stays_one_pupil(visit, app, teacher):
    page = prepared(visit, app, BLOCK)
    page.goto(app.address("gone", "class=xxx-xxx"))
    page.get_by_role("link", name="Start").click()
    for title, typed in (
        ("No class has the code XXXXXX.", "bcdfg hjkmn"),
        ("There is no card BCDFGHJKMN.", teacher.code),
    ):
        expect(page.locator(".nd-who h2")).to_have_text(title)
        page.fill(".nd-who input", typed)
        page.keyboard.press("Enter")
    expect_strip(go_on(page), "sent-only")
    ready(page).click(".nd-to-play")
    page.wait_for_url("**/play.ipynb*")
    expect_strip(page, "sent-only")
    assert games(teacher) == {"Fox & Star": 0}


@pytest.mark.slow
def test_two_children_who_joined_a_class_at_7b93546_are_still_its_pupils(visit, app, teacher):
    text = (OLD / "browser-tablet.json").read_text("utf-8")
    old = json.loads(text)
    code, joined = next(
        (key[-6:], json.loads(one)) for key, one in old["localStorage"].items() if ":class:" in key
    )
    for child in joined["children"]:
        assert child["id"] == identity(child["secret"])
        teacher.look(
            {"do": "add", "pupil": Pupil(child["id"], child["number"], logins=[child["id"]]).to_data()}
        )
    page = prepared(visit, app, **json.loads(text.replace(code, teacher.code)))
    page.goto(app.address("play", f"players=1&seed=7&class={teacher.code}"))
    expect(page.locator(".nd-tile.nd-n4")).to_be_visible()
    expect(page.locator(".nd-strip .nd-me")).to_have_text("Ben")
    wait_for(
        lambda: page.wait_for_timeout(50) or games(teacher) == {"Ada": 0, "Ben": 1}, "both children's work"
    )
    guesses = [
        one.record.latest("course:quiz:prediction:pair", dict)["typed"]
        for one in teacher.found.pupils.values()
    ]
    assert guesses == ["10%", "70%"]
    assert not [key for key in old["localStorage"] if page.evaluate("key => key in localStorage", key)]

    # When the class is over, Ben still has his own work and name, and nothing of Ada's.
    teacher.look({"do": "erase"})
    page.click(".nd-who-told .nd-go")
    page.reload()
    ben = hand_in(page)
    assert [one["typed"] for one in ben.record.all("course:quiz:prediction:pair", dict)] == ["70%"]
    assert ben.label == "Ben"


@pytest.mark.slow
def test_progress_files_of_every_version_open_whole_and_twice_changes_nothing(visit):
    page = visit("play", "players=1&seed=7")
    for _twice in range(2):
        with page.expect_navigation():
            restore(page, (OLD / "progress-file-home.json").read_text("utf-8"))
            expect(page.locator(".nd-pupil-card b")).to_have_text(["Zoë", "Frog & Fish", "Cat & Balloon"])
            pick(page, "Zoë")
        expect(page.locator(".nd-tile.nd-n4")).to_be_visible()
        assert [len(pupil["record"]) for pupil in stored_pupils(page)] == [7, 1, 1]
    text = (SAMPLES / "progress-file-v2.json").read_text("utf-8")
    with page.expect_navigation():
        restore(page, text)
        pick(page, "Someone else")
    assert hand_in(page).record == Record(json.loads(text)["pupils"][0]["record"])
    text = (SAMPLES / "progress-file-v1.json").read_text("utf-8")
    with page.expect_navigation():
        restore(page, text)
        pick(page, "Someone else")
    expect(page.locator(".nd-tile.nd-n4")).to_be_visible()
    kept = sorted(json.dumps(json.loads(entry)[1]) for entry in hand_in(page).record.entries.values())
    assert kept == sorted(json.loads(text)["device"].values())


@pytest.mark.slow
def test_the_pupils_of_a_browser_of_version_1_open_and_a_tab_from_long_ago_asks_again(visit, app):
    text = (SAMPLES / "browser-pupils-v1.json").read_text("utf-8")
    page = prepared(visit, app, **json.loads(re.sub(r'(used\\":)\d+', r"\g<1>0", text)))
    page.goto(app.address("play", "players=1&seed=7"))
    pick(page, "Ben")
    expect(page.locator(".nd-tile.nd-n4")).to_be_visible()
    pupil = hand_in(page)
    assert (pupil.label, games_of(pupil), len(stored_pupils(page))) == ("Ben", 1, 2)
