"""The `make10web` command."""

import gc
import io
import sys
import textwrap
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TextIO

import click

from make10web.calculator import reading
from make10web.calculator import solver as calculator
from make10web.calculator.puzzle import CalculatorPuzzle
from make10web.numbergame import tally
from make10web.numbergame.answer import solve
from make10web.numbergame.bans import BANS
from make10web.numbergame.expression import working, write_value
from make10web.numbergame.notation import USUAL_LENGTH, OtherLength
from make10web.numbergame.reading import read_numbers, read_terms
from make10web.numbergame.rules import GAMES, RULES, Terms
from make10web.user_input import BadInput, BadSetting
from make10web.words import counted, listed

Command = Callable[..., None]
_WITHOUT = f"Turn rules off, or ban {listed(BANS, 'or')}."


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Redirected output on Windows is in a code page that has no − or √.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
        # With no command named, `make10web --port 80` means `make10web serve --port 80`.
        if not args or args[0].startswith(("--host", "--port", "--workers")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            raise click.UsageError(str(error)) from None
        except BadSetting as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="make10web")
def main() -> None:
    """Make 10 from a carriage number. With no command, run the site."""


def _with_terms(command: Command) -> Command:
    """Give a command the options for game, target and rules, read into one `terms`."""

    @click.option("--game", type=click.Choice(GAMES), default="10", help="Make 10, or the 24 game.")
    @click.option("--target", default="", metavar="N", help="The number to make.")
    @click.option("--with", "on", multiple=True, metavar="RULES", help=f"Allow {', '.join(RULES)}.")
    @click.option("--without", "off", multiple=True, metavar="RULES", help=_WITHOUT)
    @click.option("--digits", default="", metavar="N", help="How many a number has, from 3 to 6.")
    @wraps(command)
    def reading(
        game: str, target: str, on: list[str], off: list[str], digits: str, **others: object
    ) -> None:
        command(terms=read_terms(GAMES[game], target, on, off, digits), **others)

    return reading


@main.command()
@click.option("--host", default="127.0.0.1", envvar="MAKE10_HOST", help="0.0.0.0 lets phones in.")
@click.option("--port", default=8000, envvar="MAKE10_PORT", type=click.IntRange(0, 65535))
@click.option("--workers", default=1, envvar="MAKE10_WORKERS", type=click.IntRange(1, 64))
def serve(host: str, port: int, workers: int) -> None:
    """Run the site. Each worker uses one core."""
    from make10web import upkeep
    from make10web.web.serving import server

    upkeep.check_before_serving()
    try:
        ip, port = server.claim(host, port)
    except (OSError, ValueError) as error:
        raise click.ClickException(
            f"Can’t listen on {host}, port {port}. Try another --host or --port. ({error})"
        ) from None
    server.run(ip, port, workers, lambda: click.echo("\n".join(server.greeting(host, port))))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Save the database and the key in a new FILE. The site can be running."""
    from make10web import upkeep

    click.echo(upkeep.back_up(file))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--overwrite", "--force", is_flag=True, help="Replace the data that is there now.")
def restore(file: Path, overwrite: bool) -> None:
    """Bring back the database and the key from FILE. Stop the site first."""
    from make10web import upkeep

    click.echo(upkeep.restore(file, overwrite))


@main.command()
def stats() -> None:
    """Count the players, rounds and rooms."""
    from make10web import upkeep

    click.echo(upkeep.totals())


@main.command("delete-room")
@click.argument("code")
@click.option("--yes", is_flag=True, help="Don’t ask first.")
def delete_room(code: str, yes: bool) -> None:
    """Delete the room with this CODE, its nicknames and its standings."""
    from make10web import upkeep

    click.echo(upkeep.delete_room(code, lambda asked: yes or click.confirm(asked, abort=True)))


@main.command("solve")
@click.argument("number", nargs=-1, required=True)
@_with_terms
@click.option("--steps", is_flag=True, help="Show the working.")
def solve_command(number: list[str], terms: Terms, steps: bool) -> None:
    """Print every way to solve NUMBER, such as 6140, or 3 3 8 8 with --game 24."""
    try:
        puzzle = terms.puzzle(read_numbers(terms.game, " ".join(number), terms.length))
    except OtherLength as slip:
        raise BadInput(f"{slip} To solve it as it is, use --digits {len(slip.numbers)}.") from None
    answer = solve(puzzle)
    if answer.methods:
        variants = answer.solution_count - len(answer.methods)
        also = f" (and {counted(variants, 'variant')})" if variants else ""
        click.echo(f"{puzzle} makes {terms.goal}: {answer.ways_in_words}{also}, {answer.level}")
    else:
        click.echo(f"No solutions have been found. {puzzle} can’t make {terms.goal}.")
        click.echo("The search was complete.")
    for method in answer.methods:
        mark = "  (fractional exponent)" if method.needs_fractional_exponent else ""
        click.echo(f"  {method.simplest}{mark}")
        if steps:
            click.echo(f"      {', '.join(working(method.simplest))}")
    for near in answer.nearest:
        click.echo(f"Nearest: {near} = {write_value(near.value)}")
    if answer.rescued_by:
        click.echo(f"Possible {listed((f'--with {rule}' for rule in answer.rescued_by), 'or')}.")
    if answer.rescued_by_lifting:
        click.echo(f"Possible without the ban on {listed(answer.rescued_by_lifting, 'or')}.")


@main.command("tally")
@_with_terms
@click.option(
    "-o",
    "--output",
    type=click.File("w", "utf-8", lazy=False),
    default="-",
    help="A file to write.",
)
@click.option("--tricks", is_flag=True, help="Add a column for the tricks that each needs.")
@click.option("--difficulty", is_flag=True, help="Add a column for the difficulty of each.")
def tally_command(terms: Terms, output: TextIO, tricks: bool, difficulty: bool) -> None:
    """Work out every number or hand afresh, as CSV."""
    if terms.length > USUAL_LENGTH:
        raise BadInput("A tally is for three or four digits. More would take hours.")
    gc.disable()  # The solver makes no cycles, and looking for them takes a fifth of the time.
    size = len(list(terms.game.notation.deck(terms.length)))
    with click.progressbar(
        tally.compute(terms, tricks), size, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as progress:
        rows = list(progress)  # Written afterwards, so that rows never break into the bar.
    gc.enable()
    tally.write_csv(rows, output, ["tricks"] * tricks + ["difficulty"] * difficulty)


@main.command("calculator")
@click.option("--start", required=True, metavar="N", help="The number on the screen.")
@click.option("--goal", required=True, metavar="N", help="The number to reach.")
@click.option("--moves", required=True, metavar="N", help="How many presses are allowed.")
@click.option("--buttons", required=True, multiple=True, help="Such as '+3,x2,31=>00,Reverse'.")
@click.option("--portal", default="", metavar="IN-OUT", help="Such as 3-0. The units are place 0.")
@click.option("--hold", default="", metavar="free", help="Holding Store takes no move.")
def calculator_command(
    start: str, goal: str, moves: str, buttons: list[str], portal: str, hold: str
) -> None:
    """Solve a level of Calculator: The Game."""
    asked = CalculatorPuzzle(
        reading.read_screen(start, "start"),
        reading.read_screen(goal, "goal"),
        reading.read_moves(moves),
        reading.read_buttons(",".join(buttons)),
        reading.read_portal(portal),
        reading.read_hold(hold),
    )
    puzzle, outcome = calculator.in_either_edition(asked)
    if puzzle != asked:
        click.echo(calculator.FREE_HOLDS)
    if outcome.solvable:
        click.echo(f"Solved in {puzzle.length(outcome.fewest or 0)}.")
    elif outcome.solvable is None:
        click.echo(f"Gave up after {calculator.MAX_PRESSES:,} presses. There may be an answer.")
    else:
        instead = f" It would take {outcome.fewest:,}." if outcome.fewest else ""
        click.echo(f"Impossible in {counted(puzzle.moves, 'move')}.{instead}")
        if note := reading.sequel_note(",".join(buttons)):
            click.echo(note)
    for step in puzzle.replay(outcome.moves):
        note = f"  ({step.before_portal} before the portal)" if step.trips else ""
        click.echo(f"  {step.button.label:12} {step.screen:7}{note}")


@main.command()
def instructions() -> None:
    """Print how to play."""
    from make10web.instructions import SECTIONS

    for section in SECTIONS:
        click.secho(f"{section.title}\n", bold=True)
        for paragraph in section.paragraphs:
            click.echo(textwrap.fill(paragraph, 78) + "\n")
        width = max((len(name) for name, _ in section.examples), default=0)
        click.echo("".join(f"  {name:{width}}  {text}\n" for name, text in section.examples))
