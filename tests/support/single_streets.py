"""A board on which a test can rely on what happens, whatever the dice."""

_STREET = """
[[squares]]
name = "Street {number}"
kind = "street"
group = "Group {number}"
price = 100
house_cost = 50
rents = [1, 2, 3, 4, 5, 6]
"""

SINGLE_STREETS = "\n".join(
    [
        "format = 1",
        *(f'groups."Group {number}" = "#3b74d1"' for number in range(13)),
        '[[squares]]\nname = "Go"\nkind = "go"',
        '[[squares]]\nname = "Jail"\nkind = "jail"\nfine = 50',
        *(_STREET.format(number=number) for number in range(13)),
    ]
)
"""Every first roll lands on a street, and every street is a whole group, with rents that ruin nobody."""
