"""The course's colours: the Okabe–Ito set, which colour-blind readers can tell apart."""

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"

COLOURS = [BLUE, ORANGE, GREEN, PURPLE, RED, SKY, YELLOW, GREY]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "*"]
