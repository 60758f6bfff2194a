"""What the log warns a host of."""

from tests.command_line import migrated
from tests.servers import Site, wait_for


def test_a_second_server_and_a_second_key_are_warned_of_but_not_a_killed_server(tmp_path):
    with Site(migrated(tmp_path)) as first:
        with Site(tmp_path, SECRET_KEY="another") as second:
            wait_for(lambda: all("Another server is running" in s.log for s in (first, second)))
            assert "SECRET_KEY is not the key in" in second.log
            assert "SECRET_KEY" not in first.log
            second.kill()
        first.kill()

    with Site(tmp_path, SECRET_KEY="another") as third:
        wait_for(lambda: "SECRET_KEY" in third.log)  # The last of the things that it looks at.
        assert "Another server" not in third.log
