"""What players do."""

LOST = r"Failed to load resource|htmx:|Code 5|fetching the script"  # What Chromium and htmx log.
_WORKER_IN_CHARGE = """async () => Boolean(navigator.serviceWorker.controller
  ?? await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve)))"""


def press(page, *names):
    """Each is held for a moment, since two taps within 80 ms are one finger bouncing."""
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click(delay=90)


def give_up(page):
    page.locator("summary", has_text="Give up").click()
    page.locator("[value=give-up]").click()


def write(page, guess):
    if not page.get_by_label("Your answer").is_visible():
        press(page, "Write it out")
    page.get_by_label("Your answer").fill(guess)
    press(page, "Check")


def ask(page, number, button="Is it possible?"):
    page.locator("#number").fill(number)
    press(page, button)


def visit_once(visitor, **options):
    page = visitor(expected=LOST, service_workers="allow", **options)
    page.goto("/")
    page.evaluate(_WORKER_IN_CHARGE)
    return page


def rounds_of(page):
    return page.request.get("/progress.json").json()["rounds"]


def set_signal(page, is_on):
    """Playwright's offline mode lets requests through for a moment as a page is left."""
    if is_on:
        page.context.unroute("**/*")
    else:
        page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(not is_on)
