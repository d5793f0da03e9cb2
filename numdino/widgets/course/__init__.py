"""The parts that the probability course's notebooks are made of. Each belongs to a `Page`."""

from numdino.exercises.writing import percent
from numdino.widgets.course.asking import Ask, Predict, Reveal
from numdino.widgets.course.designer import Designer
from numdino.widgets.course.games import Games, Spread, Streaks
from numdino.widgets.course.grid import Grid
from numdino.widgets.course.live import Odds, YourGame
from numdino.widgets.course.matches import Seats, Tournament
from numdino.widgets.course.memory import MemorySlider, Queue
from numdino.widgets.course.overview import Contents, Summary
from numdino.widgets.course.page import Page
from numdino.widgets.course.pictures import Chart, Tiles
from numdino.widgets.course.turns import Turns

__all__ = [
    "Ask",
    "Chart",
    "Contents",
    "Designer",
    "Games",
    "Grid",
    "MemorySlider",
    "Odds",
    "Page",
    "Predict",
    "Queue",
    "Reveal",
    "Seats",
    "Spread",
    "Streaks",
    "Summary",
    "Tiles",
    "Tournament",
    "Turns",
    "YourGame",
    "percent",
]
