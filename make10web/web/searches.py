"""The searches that pages ask for, remembered."""

from threading import Lock

from cachetools import LRUCache, cached

from make10web.numbergame.answer import Answer, solve
from make10web.numbergame.dealing import deal as deal
from make10web.numbergame.rules import Puzzle


@cached(LRUCache(60_000, getsizeof=lambda answer: answer.solution_count + 5), lock=Lock())
def answer_for(puzzle: Puzzle) -> Answer:
    return solve(puzzle)
