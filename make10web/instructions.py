"""How to play. The instructions page and the `instructions` command both print this."""

from dataclasses import dataclass

from make10web.calculator.puzzle import MAX_BUTTONS, MAX_MOVES
from make10web.calculator.solver import MAX_PRESSES
from make10web.numbergame.parser import MAX_GUESS
from make10web.numbergame.rules import MAX_TARGET, RULES
from make10web.numbergame.solver import MAX_SOLUTIONS


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    paragraphs: tuple[str, ...]
    examples: tuple[tuple[str, str], ...] = ()


SECTIONS = (
    Section(
        "make-10",
        "Make 10",
        (
            "Find the four-digit number on your carriage wall. Make 10 from it before your "
            "friends do.",
            "Use every digit once, in order, with + − × ÷, powers and brackets. Two digits side "
            "by side can join into one number, so 1 and 0 can be 10. You can’t join three digits, "
            "or start a join with 0.",
            "About three numbers in four can be done. When we say that one can’t, we have tried "
            "everything.",
        ),
        (
            ("6140", "6×1+4+0 = 10"),
            ("7544", "7−5+4+4 = 10"),
            ("5555", "5+5−5+5 = 10"),
            ("1010", "10×1+0 = 10"),
        ),
    ),
    Section(
        "24",
        "The 24 game",
        (
            "Deal four cards and make 24. Use every card once, in any order, with + − × ÷ and "
            "brackets. Fractions along the way are fine.",
            "A is 1, J is 11, Q is 12 and K is 13. The solver takes any four numbers from 0 to 99.",
        ),
        (("4 7 8 8", "7×8−4×8 = 24"), ("3 3 8 8", "8÷(3−8÷3) = 24")),
    ),
    Section(
        "board",
        "The board",
        (
            "The numbers are tiles. Tap a sign to merge the two that are lit. To do another step "
            "first, tap its two tiles or the dot between them. You never type a bracket. "
            "Make the last tile the target.",
            "Where any order is allowed, tap two tiles, with a sign between or after. Tap √, ! or "
            "± before the tile that it is for. “Write it out”, under More, gives you a keypad.",
            "With a keyboard, type the signs, J to join and the arrows to move the light. In any "
            "order, type each tile’s number or letter too.",
        ),
        (
            ("6140", "Tap [×] [+] [+] for 6×1+4+0"),
            ("9022", "Tap [+], the last dot, [÷] [+] for 9+0+2÷2"),
        ),
    ),
    Section(
        "playing",
        "Playing here",
        (
            "“Is it possible?” tells you without a spoiler, then lets you try. The clock starts "
            "when you first see the number, and stops when you make the target.",
            "Stuck? Hints work backwards from the last step, and say whether your board can still "
            "be won. The fourth is the answer. A win never lowers your rating. A best time counts "
            "only on a new number that we dealt, with no hints.",
            "Play deals numbers at your level. Solve them quickly, and your rating climbs. Giving "
            "up, or tapping New after 15 seconds, brings it down. A rush is three minutes on the "
            "clock, with no hints and three skips.",
            "Today’s five are the same for everyone, and change at midnight in Sydney. Solve any "
            "one, that day or the next, to keep your streak. Skip sends a number to the back.",
            "“Learn the tricks” is a line of stations, each with one idea and five numbers. Solve "
            "them without being shown to pass it. Worksheets can be made by trick too.",
            "There are no accounts. Your rounds are kept under a random id, and “You” "
            "links your phone and your laptop.",
            "After one visit the game works in a tunnel, and saves your rounds when the signal "
            "is back. Add it to your home screen from your browser’s menu.",
        ),
    ),
    Section(
        "rooms",
        "Racing",
        (
            "Make a room and send its link, or read out its code. Anyone can start a race, on our "
            "numbers or on the carriage that you’re in. Most solved wins, then the quickest.",
            "Your own carriage may be impossible, so there “It can’t be done” is an answer. You "
            "get one try at it. In a tunnel, play on: your answers count when they arrive.",
            "A teacher’s room has a projector, and only the teacher sees everyone’s results.",
        ),
    ),
    Section(
        "house-rules",
        "House rules",
        (
            "Everyone plays a little differently. Open “Usual rules” beside the number "
            "box to turn these on or off. Your choices follow you to the next number, and into "
            "the links you send.",
            "You can also ban + − × or ÷, negatives or fractions. And a Melbourne carriage, a "
            "London one or a bus ticket works too: choose three, five or six digits. People who "
            "make 100 from a ticket join any run of digits, and may start with a minus.",
        ),
        tuple((rule.label.capitalize(), rule.example) for rule in RULES.values()),
    ),
    Section(
        "symbols",
        "Symbols",
        ("Type an answer the way you would write it. Spaces and a final “= 10” don’t matter.",),
        (
            ("Times", "× or x or *, or nothing before a bracket: 2(3+2)"),
            ("Divide", "÷ or /"),
            ("Power", "3^2 or 3**2 or 3²"),
            ("Square root", "√9 or sqrt(9)"),
            ("Factorial", "3! is 3×2×1, and 3!! is (3!)!"),
            ("Brackets", "( ) or [ ] or { }"),
        ),
    ),
    Section(
        "limits",
        "The fine print",
        (
            "Arithmetic is exact, so nothing is ever rounded. Dividing by zero and 0^0 have no "
            "value. A root or a fractional exponent must come out exactly: 4^(3÷2) is 8, but "
            "2^(1÷2) isn’t allowed.",
            "Powers are worked out from the right, so 2^3^2 is 512. They come before a leading "
            "minus, so −2^2 is −4.",
            "Solutions that are the same idea, like 6×1+4+0 and 6÷1+4−0, count as one way.",
        ),
        (
            ("Each step", "Below 10^100 (100 digits), top and bottom of a fraction alike"),
            ("Target", f"From −{MAX_TARGET:,} to {MAX_TARGET:,}"),
            ("An answer", f"Up to {MAX_GUESS} characters"),
            ("Listing", f"Stops at {MAX_SOLUTIONS:,} solutions, and then says “at least”"),
        ),
    ),
    Section(
        "calculator",
        "Calculator: The Game",
        (
            "This one is a phone game by Simple Machine. Get from the start number to the goal, "
            "within the moves, using a few strange buttons. Copy a level here to get a shortest "
            "answer, or play one that we make up.",
            "Buttons that work on digits keep the sign. A press that would make more than six "
            "digits isn’t allowed.",
            "A portal takes the digit at one place out of the number, and adds it on at a lower "
            "place, until the number fits. From the thousands to the units, 1234 becomes 235.",
            f"A puzzle can have up to {MAX_BUTTONS} buttons and {MAX_MOVES} moves. After trying "
            f"{MAX_PRESSES:,} presses we give up, and say so.",
        ),
        (
            ("+3 −7 ×2", "Ordinary arithmetic"),
            ("÷2", "Only where it divides exactly"),
            ("x² x³", "−3 becomes 9, or −27"),
            ("+/−", "1 becomes −1"),
            ("5", "Goes on the end: −2 becomes −25"),
            ("<<", "Deletes a digit: 31 becomes 3"),
            ("31=>00", "Replaces every match: 3311 becomes 3001"),
            ("Sum", "123 becomes 6"),
            ("Reverse", "120 becomes 21"),
            ("Shift>", "125 becomes 512"),
            ("<Shift", "125 becomes 251"),
            ("Inv10", "Takes each digit from 10: 12590 becomes 98510"),
            ("Mirror", "123 becomes 123321"),
            ("[+]1", "Adds 1 to the numbers on the other buttons, but not to powers"),
            (
                "Store",
                "Hold it to remember the screen. Tap it to put that on the end. "
                "In one edition the hold takes no move",
            ),
        ),
    ),
)
