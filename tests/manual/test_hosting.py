"""docs/hosting.md, followed in the order in which it is written."""

import re
import shlex
import shutil

import psycopg
import pytest
from sqlalchemy import make_url

from make10web import create_app
from tests.helpers import empty_postgresql
from tests.manual.machine import MANUAL, Machine, commands_under
from tests.simulation.server import Client

pytestmark = pytest.mark.slow

STEPS = commands_under("Put it on a public address")
RESTORE = [command for _, command in commands_under("Restore a backup")]


def steps(first, last):
    return [command for step, command in STEPS if int(first) <= step <= int(last)]


def visit(machine, cookies):
    """Gives what the player is shown as solved, unless they have no signal."""
    if not (machine.site and machine.is_public):
        return None
    phone = Client(machine.site, cookies)
    phone.get("/")
    phone.get("/progress")
    cookies |= phone.cookies
    return phone.progress()["solved"]["10"]


@pytest.mark.parametrize("opens_too_soon", [False, True])
def test_a_machine_is_lost_and_a_player_visits_as_the_new_one_is_set_up(tmp_path, opens_too_soon):
    with Machine(tmp_path / "old") as old:
        for command in steps(1, 5):
            old.run(command)
        phone = Client(old.site)
        phone.post("/play/6140", guess="6*1+4+0")
        for command in steps(6, 6):
            old.run(command)
    (backup,) = (old.folder / "var/lib/make10web-backups").iterdir()

    told = re.search(r"do steps (.) to (.), restore .*? then do steps (.) to (.)\.", MANUAL)
    before, after = steps(*told.group(1, 2)), steps(*told.group(3, 4))
    with Machine(tmp_path / "new") as new:
        shutil.copy(backup, new.folder / "checkout" / "saved.backup")
        seen = []
        for command in before + (after + RESTORE if opens_too_soon else RESTORE + after):
            new.run(command)
            seen.append(visit(new, phone.cookies))
        assert (seen[-1], [] in seen) == (["6140"], opens_too_soon)
        Client(new.site, phone.cookies).post("/play/1234", guess="1+2+3+4")
        assert visit(new, phone.cookies) == ["1234", "6140"]


def test_the_sites_own_user_can_use_the_manuals_postgresql_database():
    (createdb,) = (line for _, line in commands_under("Move to PostgreSQL") if "createdb" in line)
    options = " ".join(each[2:] for each in shlex.split(createdb) if re.match(r"--\w+=", each))
    with empty_postgresql() as url, psycopg.connect(url, autocommit=True) as admin:
        user = make_url(url).database
        admin.execute(f"CREATE ROLE {user} LOGIN PASSWORD 'test'")
        with empty_postgresql(options.replace("make10", user)) as made:
            own = make_url(made).set(username=user, password="test").render_as_string(False)
            health = create_app({"DATABASE_URL": own}).test_client().get("/health").json
        admin.execute(f"DROP ROLE {user}")
    assert health["database"] == "ok"
