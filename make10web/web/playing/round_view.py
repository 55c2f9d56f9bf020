"""One round as its page shows it: its result, its clock, its hints and its links."""

from dataclasses import dataclass
from functools import cached_property

from make10web.numbergame import tally, tricks
from make10web.numbergame.answer import Answer
from make10web.numbergame.expression import Expression
from make10web.numbergame.hints import hints, to_teach
from make10web.numbergame.notation import USUAL_LENGTH
from make10web.play import challenges, clock, stations, timers
from make10web.play.ranks import Rank, rank_at
from make10web.play.ratings import ROUNDS_TO_SHOW, Rating, Step
from make10web.play.results import Result
from make10web.play.rounds import Round
from make10web.play.sets import PuzzleSet, Summary
from make10web.play.timers import Timer
from make10web.web import searches
from make10web.web.addresses import link, own_link, puzzle_link
from make10web.web.visitor import starts
from make10web.web.visitor.player import current_player

_STRAIGHT_AFTER = 10 * clock.SECOND


def key_of(round: Round) -> str:
    """What a phone and the starts cookie file a round under."""
    return f"{round.occasion.name} {round.puzzle.terms.key} {round.puzzle.slug}"


@dataclass(frozen=True)
class RoundView:
    set: PuzzleSet
    index: int  # In its set.
    result: Result
    is_on_screen: bool = True

    @property
    def round(self) -> Round:
        return self.result.round

    @property
    def address(self) -> str:
        return self.set.addresses[self.index]

    @property
    def challenge(self) -> challenges.Challenge | None:
        return self.set.challenge if self.index == self.set.challenge_index else None

    @property
    def rematch_address(self) -> str | None:
        """A challenge ends with another number, at its level and under its rules."""
        if not self.challenge:
            return None
        slug = self.round.puzzle.slug
        return link(self.set.terms, "/play", level=self.level, besides=slug, rematch=1)

    @property
    def duel(self) -> challenges.Duel | None:
        """How its challenge went, if that is decided. The puzzle's first win or Give up does."""
        first = next(iter(self.result.wins), None)
        was_given_up = self.round.mark == "shown" and (not first or first.round == self.round)
        if not self.challenge or not (first or was_given_up):
            return None
        if was_given_up or not first:
            return "given up"
        return challenges.decide(self.challenge, first.challenge, first.round.occasion)

    @property
    def timer(self) -> Timer | None:
        """Its clock as it stands now, unless it has never been on screen."""
        round, noted = self.round, starts.noted(key_of(self.round))
        if self.set.starts and self.index == 0 and not round.touched:
            noted = Timer(self.set.starts, self.set.starts, self.set.dealt)
        restarts = round.occasion.restarts_clock and not round.win
        known = round.timer if round.touched else noted
        if known and noted and restarts:  # Only the cookie knows of a restart with no move since.
            known = known._replace(started=max(known.started, noted.started))
        return known and timers.running(known, clock.now(), restarts, round.touched)

    def start_timer(self, dealt: bool = False) -> Timer:
        timer = self.timer or timers.running(
            None, clock.now(), False, dealt=dealt or self.set.dealt
        )
        if timer not in (self.round.timer, starts.noted(key_of(self.round))):
            starts.note(key_of(self.round), timer)
        return timer

    @cached_property
    def answer(self) -> Answer:
        return searches.answer_for(self.round.puzzle)

    @property
    def _may_tell(self) -> bool:
        """Whether the page may speak of the puzzle's answers."""
        is_over = self.round.mark != "unplayed"
        return self.set.occasion.shows_answers and (self.set.says_possible or is_over)

    @property
    def level(self) -> str | None:
        if not self.set.says_possible:
            return None
        return tally.level_of(self.round.puzzle) if self.set.occasion.is_set else self.answer.level

    @property
    def label(self) -> str:
        """`Hard`, or `Worksheet · No. 3 · Easy`."""
        parts = [self.set.name]
        if self.set.played_as:
            parts.append(
                f"as \N{FIRST STRONG ISOLATE}{self.set.played_as}\N{POP DIRECTIONAL ISOLATE}"
            )
        if self.set.numbering:
            parts.append(f"No. {self.set.numbering[self.index]}")
        if self.set.score_to_beat is not None:
            parts.append(f"{self.set.score_to_beat} to beat")
        if not self.set.occasion.keeps_score:
            parts.append((self.level or "").capitalize())
        return " · ".join(filter(None, parts))

    @property
    def is_locked(self) -> bool:
        """Its one try has been spent."""
        return not self.set.says_possible and self.round.mark == "shown" and not self.round.win

    def actions(self, summary: Summary) -> list[tuple[str, str, str]]:
        """For the plain form: each move besides a guess, its label, and any warning."""
        occasion, is_open, skips = self.set.occasion, not self.round.is_over, summary.skips_left
        loss = "count as a miss for your rating" if self.would_be_rated else "be marked as shown"
        skip = "New" if not occasion.is_set else "Skip" if skips is None else f"Skip ({skips} left)"
        offered = {
            ("hint", "Hint", ""): self.set.has_hints,
            ("impossible", "It can’t be done", ""): is_open and not self.set.says_possible,
            ("give-up", "Give up", f"You’ll see the answer, and it will {loss}."): (
                is_open and occasion.has_give_up
            ),
            ("skip", skip, ""): is_open and skips != 0,
            ("done", "I’m done", "You can’t come back to the rest."): occasion.has_done,
        }
        return [action for action, is_offered in offered.items() if is_offered]

    @property
    def was_solved(self) -> bool:
        puzzle, old = self.round.puzzle, current_player().old_progress
        in_cookie = puzzle.terms.is_usual and puzzle.slug in old.solved(puzzle.terms.game)
        return self._may_tell and bool(self.result.wins or in_cookie)

    @property
    def _is_too_much_to_list(self) -> bool:
        """Whether listing every solution of every puzzle in its set would take too long."""
        terms = self.set.terms
        most = 5 if terms.length <= USUAL_LENGTH else 1
        return len(self.set.puzzles) > most and not terms.is_usual

    @property
    def counts_ways(self) -> bool:
        is_affordable = self.is_on_screen or not self._is_too_much_to_list
        return bool(self.set.occasion.shows_answers and is_affordable and self.result.ways)

    @cached_property
    def taught(self) -> Expression | None:
        """Where the hints lead: the simplest way or, once the round is won, one not yet found."""
        if not self.set.has_hints:
            return None
        if self._is_too_much_to_list and not (self.round.win and self.is_on_screen):
            return None if self.round.win else self.plain_solution
        found = self.result.ways if self.round.win else {}
        unfound = [s for way in self.answer.methods if way.form not in found for s in way.solutions]
        return to_teach(unfound, self.set.terms.game) if unfound else None

    @cached_property
    def trick(self) -> str:
        """The furthest one that it needs, while that is of use to say."""
        if not self.taught or self.round.win or self._is_too_much_to_list:
            return ""
        return tricks.furthest(tricks.needed(self.answer.solutions, self.set.terms))

    @cached_property
    def hints(self) -> list[str]:
        terms = self.set.terms
        return hints(self.taught, terms, tricks.idea(self.trick, terms)) if self.taught else []

    @property
    def station(self) -> stations.Station:
        return stations.teaching(self.set.terms.game, self.trick)

    @property
    def like_address(self) -> str:
        """It deals another at this level, with this trick."""
        terms = self.set.terms
        trick = self.trick if terms.is_usual and self.trick in stations.line(terms.game) else None
        return link(terms, "/play", level=self.level, trick=trick, besides=self.round.puzzle.slug)

    @property
    def plain_solution(self) -> Expression | None:
        listed = searches.sheet_answers(self.set.puzzles)[self.index : self.index + 1]
        return (listed or searches.sheet_answers((self.round.puzzle,)))[0]

    @property
    def is_best_time(self) -> bool:
        puzzle, time = self.round.puzzle, self.result.best_time
        if not (time and (level := tally.level_of(puzzle))):
            return False
        return current_player().best(puzzle.terms.game, level) == (puzzle.slug, time)

    @cached_property
    def rating(self) -> Rating | None:
        """The player's, if this is the kind of round that can change it."""
        player, terms = current_player(), self.set.terms
        may_count = "rating" in self.set.occasion.counts_for and terms.is_usual
        rating = (
            player.rating(terms.game) if may_count and self.timer and self.timer.dealt else None
        )
        return rating if player.is_complete else None

    @property
    def rating_step(self) -> Step | None:
        return self.rating.step_for(self.round.puzzle) if self.rating else None

    @property
    def new_rank(self) -> Rank | None:
        """One that this round reached, or that shows for the first time with it."""
        rating, step, game = self.rating, self.rating_step, self.set.terms.game
        if not (rating and step) or rating.count_at(step) < ROUNDS_TO_SHOW:
            return None
        reached = rank_at(max(step.rating, rating.high_before(step)))
        if rating.count_at(step) == ROUNDS_TO_SHOW:
            return reached
        if reached == rank_at(rating.high_before(step)):
            return None
        return reached if reached.starts > current_player().rank(game, step).starts else None

    @property
    def would_be_rated(self) -> bool:
        return bool(self.rating) and self.result.is_first_round(clock.now() + 1)

    @property
    def just_skipped(self) -> Step | None:
        """The miss that led to this round."""
        last = self.rating.steps[-1] if self.rating and self.rating.steps else None
        if last and self.timer and last.round.grade == "skipped" and not self.round.touched:
            return last if abs(self.timer.shown - last.round.at) <= _STRAIGHT_AFTER else None
        return None

    @property
    def friends_address(self) -> str:
        """Where a friend can play it, with its number out of sight."""
        if self.set.occasion.shares == "address":
            return self.address.partition("?")[0]
        return own_link(self.set.terms, f"/challenge/{challenges.hide(self.round.puzzle.numbers)}")

    @property
    def solutions_address(self) -> str | None:
        return puzzle_link("solve", self.round.puzzle) if self._may_tell else None
