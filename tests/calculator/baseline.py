"""A plain breadth-first search that re-reads each button's label at each press.

It shares no code with the real solver. The tests use it as an independent check, and the benchmark
as its yardstick.
"""

import re
from collections import deque


def on_screen(label, screen):
    sign, digits = -1 if screen < 0 else 1, str(abs(screen))
    if label == "+/-":
        return -screen
    if label.startswith("x^"):
        return screen ** int(label[2:])
    if label[0] in "+-":
        return screen + int(label)
    if label[0] == "x":
        return screen * int(label[1:])
    if label[0] == "/":
        return None if screen % int(label[1:]) else screen // int(label[1:])
    if label.isdigit():
        digits += label
    elif "=>" in label:
        digits = digits.replace(*label.split("=>"))
    elif label == "<<":
        digits = digits[:-1] or "0"
    elif label == "Sum":
        digits = sum(int(digit) for digit in digits)
    elif label == "Reverse":
        digits = digits[::-1]
    elif label == "Shift>":
        digits = digits[-1] + digits[:-1]
    elif label == "<Shift":
        digits = digits[1:] + digits[0]
    elif label == "Inv10":
        digits = "".join(str((10 - int(digit)) % 10) for digit in digits)
    elif label == "Mirror":
        digits += digits[::-1]
    return sign * int(digits)


def through_portal(screen, portal):
    entrance, way_out = map(int, portal.split("-"))
    digits = list(str(abs(screen)))
    while len(digits) > entrance:
        taken = digits.pop(-entrance - 1)
        digits = list(str(int("".join(digits)) + int(taken) * 10**way_out))
    return int("".join(digits)) * (-1 if screen < 0 else 1)


def raised(label, by):
    if label.startswith(("[+]", "x^", "Inv")):
        return label
    return re.sub(r"\d+", lambda digits: str(int(digits[0]) + by), label)


def press(state, label, portal):
    screen, stored, labels = state
    if label == "Store(hold)":
        return (screen, screen, labels) if screen >= 0 else None
    if label.startswith("[+]"):
        by = int(label[3:])
        stored = None if stored is None else stored + by
        return screen, stored, tuple(raised(other, by) for other in labels)
    if label == "Store" and stored is None:
        return None
    screen = on_screen(str(stored) if label == "Store" else label, screen)
    if screen is None or len(str(abs(screen))) > 6:
        return None
    return through_portal(screen, portal) if portal else screen, stored, labels


def opening(level):
    labels = level["buttons"].split(",")
    return int(level["start"]), None, (*labels, *["Store(hold)"] * ("Store" in labels))


def fewest(level):
    queue, seen = deque([(opening(level), 0)]), set()
    while queue:
        state, depth = queue.popleft()
        if state[0] == int(level["goal"]):
            return depth
        for label in state[2] if depth < int(level["moves"]) else ():
            after = press(state, label, level["portal"])
            if after and after not in seen:
                seen.add(after)
                queue.append((after, depth + 1))
    return None


def replay(level, labels):
    """The screen after each press. Every label must be on the calculator when it is pressed."""
    state, screens = opening(level), []
    for label in labels:
        assert label in state[2]
        state = press(state, label, level["portal"])
        screens.append(state[0])
    return screens
