"""The manual holds together, and leaves out nothing that a host can set or run."""

import re

import pytest
from django.core.management import get_commands

from tests.docs.scripts import page
from tests.servers import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def links(path):
    """Each relative link, as a file and an anchor."""
    for name, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose(path)):
        yield (path.parent / name).resolve() if name else path, anchor


def anchors(path):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", [README, *PAGES], ids=lambda path: path.name)
def test_each_link_leads_somewhere(path):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links(path)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {target for target, _ in links(README)} == set()


def test_hosts_are_told_of_every_setting_and_no_other():
    source = "".join(
        path.read_text("utf-8") for path in (ROOT / "addiction_site/settings").glob("*.py")
    )
    read = re.findall(r'(?:environment\.\w+|\btext)\(\s*"([A-Z_]+)"', source)
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", page("hosts/settings.md"), re.M)) == set(read)


def test_hosts_are_told_of_every_command():
    ours = {name for name, app in get_commands().items() if app in ("games", "addiction_site")}
    assert "serve" in ours
    assert ours - set(re.findall(r"`(\w+)`", page("hosts/settings.md"))) == set()
