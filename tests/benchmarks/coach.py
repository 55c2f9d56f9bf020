"""The coach's search against Python's own: `uv run python -m tests.benchmarks.coach`.

It times every position that is one step from the start of some hard puzzles, in Chromium.
"""

from playwright.sync_api import sync_playwright

from make10web.numbergame.answer import solve
from make10web.web.serving import assets
from tests.benchmarks.measure import cpu_seconds
from tests.browser.chromium import find_or_install
from tests.helpers import puzzle, serving
from tests.plain_positions import moves, start_of

TICKET = "longjoin,negate"
PUZZLES = [
    puzzle("3956"),
    puzzle("9 11 12 13", 100, "power,negate"),
    puzzle("98765", 997, "negate"),
    puzzle("987654", 100),
    puzzle("232323", 997),
    puzzle("614052", 100, TICKET),
    puzzle("878778", 100, TICKET),
    puzzle("234234", 7919, TICKET),
]
TIME_EACH = """async ([addresses, numbers, terms, firsts]) => {
  const modules = await Promise.all(addresses.map((each) => import(each)));
  const { tileOf, framesOf, wayFrom } = Object.assign({}, ...modules);
  return firsts.map((first) => {
    const [{ tiles }] = framesOf(numbers.map(tileOf), first, terms);
    const started = performance.now();
    for (let time = 0; time < 3; time++) wayFrom(tiles, terms);
    return (performance.now() - started) / 3000;
  });
}"""

if __name__ == "__main__":
    addresses = [
        assets.address(f"{n}.js") for n in ("play/tiles", "coach/steps", "coach/positions")
    ]
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_or_install(playwright))
        page = browser.new_page(service_workers="block")  # Its downloads would be timed too.
        page.goto(server.address, wait_until="networkidle")
        for asked in PUZZLES:
            own, rules = cpu_seconds(lambda asked=asked: solve(asked)), asked.terms
            terms = {
                "target": rules.target,
                "rules": [*rules.rules],
                "longestJoin": rules.longest_join,
            }
            firsts = [step for step, _ in moves(start_of(asked), rules)]
            times = page.evaluate(TIME_EACH, [addresses, asked.numbers, terms, firsts])
            seconds, first = max(zip(times, firsts, strict=True))
            print(
                f"{asked} to {rules.goal}: Python {own:.4f} s. After {first}, {seconds:.4f} s: "
                f"{seconds / own:.2f} of that (target: 2)"
            )
