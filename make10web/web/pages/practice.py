"""Practice: dealing a number, playing it, and challenges."""

from collections.abc import Container
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from make10web.numbergame.judge import judge, value_so_far
from make10web.numbergame.notation import Numbers
from make10web.numbergame.reading import MAX_TYPED
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.play import challenges
from make10web.play.dealing import HasMet, Order
from make10web.play.occasions import CHALLENGE, PRACTICE
from make10web.play.rounds import Round
from make10web.play.sets import PuzzleSet
from make10web.user_input import BadInput
from make10web.web import searches
from make10web.web.addresses import link, own_link, puzzle_link, with_query
from make10web.web.forms import (
    TrickForm,
    challenge_asked,
    level_asked,
    puzzle_in,
    terms_form,
    trick_asked,
    typed_form,
    typed_number,
)
from make10web.web.playing.board import play_at
from make10web.web.playing.round_view import RoundView, key_of
from make10web.web.rendering import from_htmx, go_to
from make10web.web.serving.link_cleanup import as_sent
from make10web.web.visitor import starts
from make10web.web.visitor.player import current_player

pages = Blueprint("practice", __name__)


@pages.get("/play")
def deal(game: Game) -> ResponseReturnValue:
    if (typed := typed_number()) is not None:
        return go_to(puzzle_link("play", typed_form(game, typed).puzzle))
    terms, player = terms_form(game).terms, current_player()
    order = Order(level_asked(), trick=trick_asked(), besides=_on_screen(terms))
    if order.level or order.trick:
        (puzzle,) = searches.deal(terms, order, _has_met(player.met(terms)))
    elif terms.is_usual:
        has_met = _has_met(())
        puzzle = min(
            player.next_puzzles(game), key=lambda p: (p.numbers == order.besides, has_met(p))
        )
    else:  # It has no rating. Nor do four digits say anything about another length.
        level = player.rating(game).level if terms.length == game.usual.length else None
        (puzzle,) = searches.deal(terms, replace(order, level=level), _has_met(player.met(terms)))
    one = _set(puzzle, puzzle_link("play", puzzle))
    (result,) = current_player().summary(one).results
    timer = RoundView(one, 0, result).start_timer(dealt=True)
    if order.level and not order.trick:
        starts.note_level_chosen(key_of(result.round), timer)
    return go_to(one.addresses[0])


def _on_screen(terms: Terms) -> Numbers:
    return terms.game.notation.numbers_in(request.args.get("besides", "")[:MAX_TYPED])


def _has_met(slugs: Container[str]) -> HasMet:
    """One that was left with no move has no round, but its clock is still running."""
    is_noted = starts.is_noted()
    return lambda puzzle: puzzle.slug in slugs or is_noted(key_of(Round(puzzle, PRACTICE)))


@pages.get("/choose")
def choose(game: Game) -> str:
    return render_template("play/choose.html", terms=terms_form(game).terms)


@pages.get("/tricks")
def trick_choice(game: Game) -> ResponseReturnValue:
    """A form's list of tricks, for the rules that have just been ticked in it."""
    form = TrickForm(game, request.args)
    if not from_htmx():
        return redirect(link(form.terms, "/choose"))
    return render_template("parts/trick_choice.html", form=form) if form.validate() else ("", 204)


@pages.route("/play/<numbers>", methods=["GET", "POST"])
def play(game: Game, numbers: str) -> ResponseReturnValue:
    puzzle = puzzle_in(game, numbers)
    one = _set(puzzle, puzzle_link("play", puzzle))
    if numbers != puzzle.slug and request.method != "POST":
        return redirect(one.addresses[0])
    return _play(one)


@pages.route("/challenge/<code>", methods=["GET", "POST"])
def challenge(game: Game, code: str) -> ResponseReturnValue:
    numbers = challenges.uncover(code.lower())
    puzzle = typed_form(game, game.notation.spell(numbers), len(numbers)).puzzle
    return _play(_set(puzzle, own_link(puzzle.terms, f"/challenge/{code.lower()}")))


@pages.get("/value")
def value(game: Game) -> ResponseReturnValue:
    """What a guess makes so far and, given its `puzzle`, whether it is right."""
    guess, numbers = as_sent("guess") or "", request.args.get("puzzle")
    right = {"right": judge(puzzle_in(game, numbers), guess).correct} if numbers else {}
    return {"value": value_so_far(game, guess), **right}


def _set(puzzle: Puzzle, address: str) -> PuzzleSet:
    challenge, trick = challenge_asked(), trick_asked()
    is_rematch = "rematch" in request.args and not challenge
    asked = challenge.query if challenge else {"rematch": 1 if is_rematch else None}
    address = with_query(address, trick=trick, **asked)
    is_chosen = starts.was_level_chosen(key_of(Round(puzzle, PRACTICE)))
    level = searches.answer_for(puzzle).level if is_chosen else None
    return PuzzleSet(
        CHALLENGE if challenge else PRACTICE,
        (puzzle,),
        (address,),
        next_deal=link(puzzle.terms, "/play", level=level, trick=trick),
        is_rematch=is_rematch,
        challenge=challenge,
    )


def _play(one: PuzzleSet) -> ResponseReturnValue:
    (puzzle,) = one.puzzles
    if (answer := searches.answer_for(puzzle)).methods:
        return play_at(one)
    if request.method == "POST":
        raise BadInput(f"{puzzle} can’t make {puzzle.terms.goal}.")
    box = terms_form(puzzle.terms.game, puzzle.terms.length)
    box.number.data = str(puzzle)
    return render_template(
        "play/impossible.html", terms=puzzle.terms, puzzle=puzzle, answer=answer, form=box
    )
