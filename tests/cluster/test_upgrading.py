"""Each release's database on PostgreSQL, as that release dumped it."""

import pytest

from tests.command_line import complaint
from tests.release.opening import RELEASES, check_that_it_opens, stored
from tests.servers import Site

pytestmark = pytest.mark.cluster


def site_of(release, postgres, folder, name):
    url = postgres.create(name)
    postgres.query(stored(release, "postgres.sql"), database=name)
    return Site(folder, DATABASE_URL=url)


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_database_migrates_opens_and_passes_the_audit(release, cluster, tmp_path):
    name = f"release_{release.replace('.', '_')}"
    check_that_it_opens(release, site_of(release, cluster.postgres, tmp_path, name))


def test_an_upgrade_that_fails_late_changes_nothing(cluster, tmp_path):
    def columns():
        sql = "SELECT table_name, column_name FROM information_schema.columns"
        return set(cluster.postgres.query(sql, database="failing"))

    site = site_of("1.0", cluster.postgres, tmp_path, "failing")
    cluster.postgres.query("CREATE TABLE games_signuplink (in_the_way int)", database="failing")
    before = columns()
    assert "nothing was changed" in complaint(site.environment, "migrate", "--verbosity=0")
    assert columns() == before
