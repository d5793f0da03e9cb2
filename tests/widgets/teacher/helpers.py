"""A teacher's windows without a browser, and pupils whose work reaches her live or by hand-ins."""

import secrets
from datetime import date, datetime, timedelta

import pytest

from numdino.exercises.progress import Answer
from numdino.pupils import counting_log, hand_ins
from numdino.pupils.codes import identity
from numdino.pupils.pupil import Pupil
from numdino.widgets.teacher import TeacherCorner
from tests.class_clients import Child, finished_game
from tests.pages import Tab

live = pytest.mark.parametrize("window", ["server"], indirect=True)
handed_in = pytest.mark.parametrize("window", ["browser"], indirect=True)


def game_of(rng, days_ago=0):
    key, game = finished_game(rng)
    return key, game | {"date": str(date.today() - timedelta(days_ago))}


class Window(Tab):
    """Does for her page what `class_server.js` and the browser's storage events do."""

    def __init__(self, server, query="", **stores):
        super().__init__(TeacherCorner(), query, page="teacher", **stores)
        self.server = server
        self.sync()

    def sync(self):
        known = self.view.visit.device.texts
        for key in {key for key in (*known, *self.device) if known.get(key) != self.device.get(key)}:
            self.view.receive({"type": "stored", "key": key, "text": self.device.get(key)})
        while request := self.last.get("classRequest"):
            answer = self.server("teacher", request["message"])
            if request["message"]["wait"] and answer.get("seen") == request["message"]["seen"]:
                break
            self.act("class_news", {"number": request["number"], "answer": answer})
            if self.view.classes.trouble:
                break
        return self

    def do(self, act, arg=None):
        self.act(act, arg)
        return self.sync()

    def press(self, label):
        (found,) = (one for one in self.select("button[data-act]") if one.get_text() == label)
        return self.do(found["data-act"], found.get("data-arg"))

    def look(self, view):
        return self.sync().do("class_go", view)

    def reload(self):
        return Window(self.server, device=self.device, tab=self.tab)

    def another_tab(self):
        return Window(self.server, device=self.device)

    @property
    def status(self):
        return self.texts(".nd-t-status")[0]

    @property
    def names(self):
        return self.look("pupils").texts(".nd-pupil b")

    def pick(self, name):
        (card,) = (one for one in self.look("pupils").select(".nd-pupil") if one.b.get_text() == name)
        if card["aria-pressed"] == "false":
            self.do("class_pupil", card["data-arg"])
        return card["data-arg"]

    def paste(self, text):
        return self.look("bring").do("paste", {"text": text}).status

    def upload(self, content, act="upload", name="class.xlsx"):
        self.view.receive({"type": "act", "act": act, "files": [{"name": name, "sent": True}]}, [content])
        return self.sync().status

    def saved(self):
        return self.do("class_save").files[-1]

    def erase(self):
        return self.look("setup").press("Erase the class").press("Yes, erase the class")


class Homeworker:
    """A pupil with no class server. She has what the tests use of `Child`."""

    def __init__(self, name="", *, card=None):
        self.pupil, self.device = (
            Pupil(identity(card) if card else secrets.token_hex(16)),
            secrets.token_hex(4),
        )
        self.id, self.record = self.pupil.id, self.pupil.record
        if name:
            self.store("name", {"name": name})

    def store(self, key, data):
        self.record.write(key, data, self.device)

    @property
    def text(self):
        return hand_ins.write(self.pupil)


def hand_in(name, *entries):
    child = Homeworker(name)
    for entry in entries:
        child.store(*entry)
    return child.text


def count(child, *answers):
    for number, said in answers:
        given = Answer("how-many", 5, number, number, said)
        child.store(*counting_log.with_answer(child.record, child.device, given, date.today()))


class Room:
    """An open class. Without a server, `look` first pastes everyone's hand-in."""

    def __init__(self, window):
        self.window, self.server, self.children = window.do("class_open", {"name": "4b"}), window.server, []

    @property
    def code(self):
        return self.window.view.classes.code

    def join(self, *names, page="quiz"):
        for name in names:
            child = Child(self.server, self.code, page) if self.server else Homeworker()
            child.store("name", {"name": name})
            self.children.append(child)
        return self.children[-len(names) :]

    def look(self, view):
        if not self.server and self.children:
            self.window.paste("\n".join(child.text for child in self.children))
            self.window.do("class_dismiss")
        return self.window.look(view)


def set_clock(server):
    server.now = datetime.now().replace(hour=12).timestamp()
    return server
