import pytest

from tests.factories import make_account
from tests.groups.circles import group_of


@pytest.fixture
def people(db):
    return [make_account(name) for name in ("Ann", "Bo", "Cy")]


@pytest.fixture
def family(people):
    """Ann's, with Bo and Cy."""
    return group_of(*people)
