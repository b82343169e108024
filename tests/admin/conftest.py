from functools import partial

import pytest

from tests.storage.conftest import database, opened  # noqa: F401 - Fixtures.
from tests.support.admin import run_admin


@pytest.fixture
def admin(database):  # noqa: F811
    return partial(run_admin, database)
