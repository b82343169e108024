"""Comparing two games' records."""

from copy import deepcopy


def with_counted_menus(record):
    """The record with each menu's id, which is partly random, replaced by how many menus came before it."""
    updates, numbers = deepcopy(record), {}
    for update in updates:
        for event in update["events"]:
            if event["kind"] == "choice":
                event["menu"] = numbers[event["menu"]]
        if menu := update["state"]["menu"]:
            menu["id"] = numbers.setdefault(menu["id"], len(numbers))
    return updates
