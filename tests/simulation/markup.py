"""Every selector and every word on the site's screens that the simulation relies on."""

SELECTORS = {
    "scripted": "html.has-script",
    "kept": "#lookup",  # Only the page that the service worker keeps has this.
    "behind": "main[data-behind]",
    "notice": "#waiting",
    "board": ".round[data-entry]",
    "puzzle": "data-puzzle",  # An attribute of the board.
    "winCard": ".win",
    "onward": "a.onward",
    "gap": ".board .gap",
    "box": "#guess",
    "nickname": "[name=name]",
    "share": ".share",
    "shareLink": ".to-copy",
    "figures": ".finale h2, main p > b, main .today",
    "train": "main .train",
    "standings": ".standings tbody tr",
    "rounds": ".rounds li > b",  # The numbers of a player's latest.
}

GO = ("Go", "Keep going")
USE_BOARD, USE_KEYPAD, CLEAR, CHECK = "Use the board", "Write it out", "Clear", "Check"
MORE, CLOSE = "More", "Close"
KEYS = {"+": "Plus", "-": "Minus", "*": "Times", "/": "Divide", "^": "Power", "join": "Join"}
SHARE, JOIN = "Share", "Join"
DEVICES, FORGET = "Devices and data", "Forget this device"
LINK, BRING, LEAVE = "Link this device", "Link, and bring them: they’re mine", "Link without them"
MAKE_CARD, SWITCH = "Make my card", "Switch"

FIGURE = r"(\d+) of 5\b|All (5)!|(?<!of )\b(\d+) solved"
SHARED_FIGURE = r"[?&]beat=(\d+)"
# What a form says would go. A written answer that is yet to be checked is a move, not a win.
NAMED_ROUNDS = r"(\d+) rounds?\b"
NAMED_WAITING = r"(\d+) (?:waiting )?(?:win|move)s?\b"
CARD_CODE = r'class="plate code"[^>]*>([\w-]+)'
LINK_ADDRESS = r'value="[^"]*(/link/\w+)"'
