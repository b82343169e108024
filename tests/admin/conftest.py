from functools import partial

import pytest

from tests.support.admin import run_admin


@pytest.fixture
def admin(database):
    return partial(run_admin, database)
