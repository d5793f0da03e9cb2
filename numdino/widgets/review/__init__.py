"""The odds that follow a game, and the review afterwards. Drawn as HTML and SVG, with no matplotlib."""
