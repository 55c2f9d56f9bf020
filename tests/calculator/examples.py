from make10web.calculator.puzzle import CalculatorPuzzle
from make10web.calculator.reading import read_buttons, read_portal


def level(start, goal, moves, buttons, portal=""):
    return {"start": start, "goal": goal, "moves": moves, "buttons": buttons, "portal": portal}


def puzzle_of(row):
    numbers = (int(row[name]) for name in ("start", "goal", "moves"))
    return CalculatorPuzzle(*numbers, read_buttons(row["buttons"]), read_portal(row["portal"]))


# Four levels of Calculator: The Game, designed by Simple Machine. They are transcribed in
# github.com/Snoresville/calculator-the-game-solution-visual.
LEVELS = {
    42: level(0, -13, 4, "+3,-7,+/-"),
    155: level(9, 3001, 9, "/3,39=>93,31=>00,Store"),
    188: level(25, 822, 6, "5,<<,Mirror,Store", "3-1"),
    194: level(333, 123, 4, "/2,1,3,[+]1", "3-0"),
}
# The worst that is allowed: eight buttons, twelve moves, and a goal that can't be reached.
WORST = [
    level(1, -999_983, 12, "+7,x3,1,Reverse,Inv10,Shift>,Store,[+]1"),
    level(1234, -99_983, 12, "Mirror,Sum,12,Reverse,Inv10,3=>45,Store,[+]1", "5-0"),
    level(123, -983, 12, "x997,x991,123,Mirror,Inv10,+99991,Store,[+]1", "3-2"),
    level(1, -999_983, 12, "+7,+1001,+313,+20011,+53,+4999,Store,[+]1"),
]
