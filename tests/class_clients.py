"""Plain clients that speak to a class server as the pages do, and work for them to send."""

import json
import secrets
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from numdino import Game, Rules
from numdino.app.classes.handlers import PupilHandler, TeacherHandler
from numdino.pupils.classes import Class, Refusal, card_of, listed_pupil
from numdino.pupils.codes import identity
from numdino.pupils.record import Record
from numdino.results.downloads import game_row


def post(url, message, kind="application/json"):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    try:
        with urlopen(Request(url, body, {"Content-Type": kind}), timeout=60) as response:
            return json.load(response)
    except HTTPError as refusal:
        with refusal:
            return json.load(refusal)


def over_http(server_url):
    return lambda to, message: post(f"{server_url}class/{to}", message)


def directly(registry):
    """In place of `over_http`, with no socket and no waiting."""

    def send(to, message):
        handler = TeacherHandler if to == "teacher" else PupilHandler
        whole = {name: default for name, (_, default) in handler.fields.items()} | message
        try:
            return json.loads(json.dumps(handler.answer(registry, whole, "here").content))
        except Refusal as refusal:
            return {"refused": refusal.reason}

    return send


class Teacher:
    """She has one class. `found` is that class with its records, as of her last `look`."""

    def __init__(self, send, name="Class 1", secret=None):
        self.send, self.secret, self.seen = send, secret or secrets.token_hex(16), ""
        seed = secrets.token_hex(16)
        self.found = Class(identity(seed))
        self.answer = self.look({"do": "create", "seed": seed}, {"do": "name", "name": name})
        self.code = next((one["code"] for one in reversed(self.answer.get("classes", []))), None)

    def look(self, *changes, **fields):
        message = {"secret": self.secret, "class": self.found.id, "changes": list(changes), "seen": self.seen}
        answer = self.send("teacher", message | fields)
        if answer.get("class"):
            before, self.found, self.seen = self.found, Class.from_data(answer["class"]), answer["seen"]
            for pupil in self.found.pupils.values():
                pupil.record = before.pupils.get(pupil.id, pupil).record
                for entries in answer["entries"].get(pupil.id, {}).values():
                    pupil.record.merge(Record(entries))
        return self.look() if answer.get("more") else answer

    def enter(self, name):
        """Put a pupil on her list, and return the card."""
        pupil = listed_pupil(name, self.secret)
        self.look({"do": "add", "pupil": pupil.to_data()})
        return card_of(pupil, self.secret)


class Child:
    """A pupil on one device. `fields` may be a `card`, or a `tablet` and a `pupil`."""

    def __init__(self, send, code, page="play", **fields):
        self.send, self.id, self.record, self.device = send, None, Record(), secrets.token_hex(4)
        self.message = {"secret": secrets.token_hex(16), "code": code, "page": page} | fields
        self.answer = self.tell()

    def tell(self, entries=None, **changes):
        self.message |= changes
        answer = self.send("pupil", self.message | {"entries": entries or {}})
        if "pupil" in answer:
            self.id = answer["pupil"]["id"]
            self.message |= {"seen": answer["seen"], "code": answer["class"]["code"]}
            self.record.merge(Record(answer["entries"]))
            if answer["send_all"] and self.record.entries:
                return self.tell(self.record.entries)
        return answer

    def store(self, key, data):
        name = self.record.write(key, data, self.device)
        return self.tell({name: self.record.entries[name]})


def finished_game(rng, rules=None):
    """The key and the data of a game in which the tiles were turned at random."""
    game = Game.new(seed=rng.randrange(10**9), players=1, rules=rules or Rules())
    while not game.is_over:
        game = game.flip(rng.choice(game.view.face_down))
    game_id = f"{rng.getrandbits(48):012x}"
    row = game_row(game, game_id=game_id, date="2026-03-02", opponent=None)
    return f"result:2026-03-02:{game_id}", {"version": 1, **row}


QUIZ = """
from fractions import Fraction
from IPython.display import display
from numdino.widgets import Lesson

lesson = Lesson("quiz")
mistakes = {121: "A tile cannot be turned twice."}
display(lesson.ask("ways", "What is $11 \\\\times 10$?", answer=110, mistakes=mistakes))
display(lesson.predict("pair", "What is the chance?", truth=Fraction(7, 8)))
display(lesson.predict("trend", "And then it is…", choices=["higher", "lower"], truth="higher"))
display(lesson.ask("explain", "Why?"))
lesson.summary()
"""


def answer(name, typed, *, tries=(), helps=0):
    work = {"version": 2, "typed": typed, "wrong": len(tries), "helps": helps, "tries": list(tries)}
    return f"course:quiz:exercise:{name}", work


def guess(name, typed):
    return f"course:quiz:prediction:{name}", {"version": 2, "typed": typed, "guess": typed}
