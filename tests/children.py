"""Simulated children. Each is a function from a task and a random generator to her first answer."""

from random import Random

from numdino.exercises.counting import make_task
from numdino.exercises.path import along_the_path
from numdino.exercises.progress import Answer, Progress
from numdino.pupils import eggs
from numdino.pupils.counting_log import progress_of, with_answer, with_round
from numdino.pupils.record import Record

SITTING = 48
"""First answers in ten minutes."""
TERM = 60 * SITTING


def knows_all(task, _rng):
    return task.answer


def guesses(task, rng):
    # She gives Dino no more than three, which is the luckiest way to guess at the start.
    return rng.choice(task.choices[:3] if task.exercise == "give" else task.choices or task.numerals)


def slips(task, rng):
    return guesses(task, rng) if rng.random() < 0.1 else task.answer


def sure_to(top):
    return lambda task, rng: (
        task.answer if max(task.number, task.answer, *task.sides) <= top else guesses(task, rng)
    )


def confuses(one, other):
    def answer(task, _rng):
        swapped = {one: other, other: one}.get(task.answer, task.answer)
        return (
            swapped
            if task.exercise != "compare" and swapped in (task.choices or task.numerals)
            else task.answer
        )

    return answer


def answers(child, progress, count, seed=0):
    """Her next first answers along the path. Each is noted in `progress` before it is given out."""
    rng = Random(seed)
    for _ in range(count):
        exercise, level, wanted = along_the_path(progress, rng)
        task = make_task(exercise, level=level, seed=rng.getrandbits(32), wanted=wanted)
        answer = Answer(exercise, level, task.number, task.answer, child(task, rng))
        progress.note(answer)
        yield answer


def after(child, count, seed=0, progress=None):
    progress = progress or Progress()
    for _ in answers(child, progress, count, seed):
        pass
    return progress


def record_of(sittings, *, record=None, device="tablet", seed=0):
    """Her record after `sittings`: (child, day, number of answers) each."""
    record = record or Record()
    for child, day, count in sittings:
        for number, answer in enumerate(answers(child, progress_of(record), count, f"{seed} {day}"), 1):
            record.write(*with_answer(record, device, answer, day), device)
            if number % 6 == 0:
                record.write(*with_round(record, device), device)
    return record


def with_dinosaurs(hatched, steps=0):
    """The record of a child who has opened that many eggs, and has gone `steps` towards the next."""
    record = Record()
    for _ in range(sum(map(eggs.steps_for, range(hatched))) + steps):
        record.write(*with_round(record, "old"), "old")
    record.write(eggs.HATCHED, {"version": 1, "eggs": hatched}, "old")
    return record
