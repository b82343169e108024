"""What a test does when this machine lacks a program that it needs."""

import os

import pytest


def missing(what, how_to_get_it):
    """Skips the test and says why. In CI, where nothing may be skipped, it fails."""
    message = f"{what} is not installed. To get it: {how_to_get_it}"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)
