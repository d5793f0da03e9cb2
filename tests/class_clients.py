"""Plain clients that speak to a class server as the template's scripts do, and work for them to send."""

import json
import secrets
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from numdino import Game, Rules
from numdino.app.classes.registry import Refusal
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
        try:
            if to == "teacher":
                return registry.teach(message, "here")
            return registry.standing(*registry.attend(message, "here"))
        except Refusal as refusal:
            return {"refused": refusal.reason}

    return send


class Teacher:
    def __init__(self, send):
        self.send, self.pupils = send, {}
        self.message = {
            "secret": secrets.token_hex(16),
            "close": False,
            "orders": {},
            "removed": [],
            "seen": "",
        }
        self.code = self.look().get("code")

    def look(self, **changes):
        numbers = {pupil_id: pupil["number"] for pupil_id, pupil in self.pupils.items()}
        self.message |= changes
        answer = self.send("teacher", self.message | {"numbers": numbers})
        self.pupils |= answer.get("pupils", {})
        self.message["seen"] = answer.get("seen", "")
        return answer


class Child:
    def __init__(self, send, code, page="play"):
        self.send, self.id, self.entries = send, None, {}
        self.message = {"secret": secrets.token_hex(16), "code": code, "class": None, "number": None}
        self.message |= {"page": page, "idle": 0, "count": 0, "entries": {}, "knows": None}
        self.answer = self.tell()

    def tell(self, **changes):
        self.message |= changes
        answer = self.send("pupil", self.message)
        if "refused" not in answer:
            self.id = answer["id"]
            self.message |= {name: answer[name] for name in ("class", "number")}
        return answer

    def store(self, key, data):
        self.entries = {old: text for old, text in self.entries.items() if old != key} | {
            key: json.dumps(data)
        }
        return self.tell(entries=self.entries, count=self.message["count"] + 1)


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
