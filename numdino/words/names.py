"""Names that several screens, sheets and charts share. Show one with `_`, and a pair with `ngettext`."""

from numdino.language import N_, Nn_

NAMES = {
    "fox": N_("Fox"),
    "rabbit": N_("Rabbit"),
    "frog": N_("Frog"),
    "cat": N_("Cat"),
    "bear": N_("Bear"),
    "pig": N_("Pig"),
    "dog": N_("Dog"),
    "panda": N_("Panda"),
    "easy": N_("Chick"),
    "medium": N_("Monkey"),
    "hard": N_("Elephant"),
    "expert": N_("Robot"),
    "dino": N_("Dino"),
    "team": N_("Team {name}"),
    "owl": N_("Owl"),
    "laptop": N_("Your player"),
}
NUMBERS = {
    0: N_("zero"),
    1: N_("one"),
    2: N_("two"),
    3: N_("three"),
    4: N_("four"),
    5: N_("five"),
    6: N_("six"),
    7: N_("seven"),
    8: N_("eight"),
    9: N_("nine"),
    10: N_("ten"),
    11: N_("eleven"),
    12: N_("twelve"),
}
THINGS = {
    "pencil": Nn_("one coloured pencil", "{n} coloured pencils"),
    "apple": Nn_("one apple", "{n} apples"),
    "fish": Nn_("one fish", "{n} fish"),
    "star": Nn_("one star", "{n} stars"),
    "balloon": Nn_("one balloon", "{n} balloons"),
    "car": Nn_("one car", "{n} cars"),
    "flower": Nn_("one flower", "{n} flowers"),
    "duck": Nn_("one duck", "{n} ducks"),
    "boat": Nn_("one boat", "{n} boats"),
    "butterfly": Nn_("one butterfly", "{n} butterflies"),
    "dot": Nn_("one dot", "{n} dots"),
    "tile": Nn_("one tile", "{n} tiles"),
}
OPPONENT_NOTES = {
    "none": N_("No computer player"),
    "easy": N_("Chick forgets nearly everything"),
    "medium": N_("Monkey remembers some tiles"),
    "hard": N_("Elephant never forgets"),
    "expert": N_("Robot never forgets, and plans ahead"),
}
PAGE_TITLES = {
    "play": N_("Play"),
    "count": N_("Count"),
    "lesson": N_("Play, count, see the odds"),
    "first-turn": N_("The first turn"),
    "many-games": N_("Many games"),
    "memory": N_("What is memory worth?"),
    "fair": N_("Is it fair?"),
    "strategy": N_("Write a player"),
    "build": N_("Build it yourself"),
    "practice": N_("Practice"),
    "teacher": N_("Teacher's corner"),
}
TRANSLATED_NOTEBOOKS = ("lesson", "first-turn", "many-games", "memory", "fair", "practice", "teacher")
THING_NAMES = {
    "star": N_("Star"),
    "apple": N_("Apple"),
    "fish": N_("Fish"),
    "balloon": N_("Balloon"),
    "car": N_("Car"),
    "flower": N_("Flower"),
    "duck": N_("Duck"),
    "boat": N_("Boat"),
    "butterfly": N_("Butterfly"),
}
OUTCOMES = {"pair": N_("a pair"), "dinosaur": N_("a dinosaur"), "miss": N_("a miss")}
