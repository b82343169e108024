"""The house rules of the 40-square game, and its rules as players read them."""

from pydantic import Field

from minipoly_server.rules.classic.amounts import Amount
from minipoly_server.rules.setup import SALARY, SALARY_IS_PAID, STARTING_CASH, Settings, make_preset
from minipoly_shared.i18n import joined, money, msg, phrase


class ClassicSettings(Settings):
    starting_cash: Amount = Field(1500, title=STARTING_CASH)
    salary: Amount = Field(200, title=SALARY, description=SALARY_IS_PAID)
    auctions: bool = Field(
        True, title=phrase("Auctions"), description=phrase("Off: an unbought property stays with the bank")
    )
    free_parking_pot: bool = Field(
        False,
        title=phrase("Free Parking pot"),
        description=phrase("Taxes, fines and card payments go to whoever lands there next"),
    )
    double_salary_on_go: bool = Field(
        False, title=phrase("Double salary on Go"), description=phrase("Ending a move on Go pays the salary twice")
    )
    rent_in_jail: bool = Field(
        True, title=phrase("Rent in jail"), description=phrase("Off: a jailed owner collects nothing")
    )
    even_building: bool = Field(
        True, title=phrase("Even building"), description=phrase("Off: build and sell in any order within a group")
    )
    building_shortage: bool = Field(
        True, title=phrase("Building shortage"), description=phrase("Off: the bank never runs out of houses and hotels")
    )
    dealt_properties: int = Field(
        0, ge=0, le=3, title=phrase("Dealt properties"), description=phrase("Each player starts with this many, free")
    )
    live: bool = Field(
        False,
        title=phrase("Live table"),
        description=phrase("Trade, build and bid at any time; turns end by themselves"),
    )


PRESETS = (
    make_preset("original", phrase("Original"), msg("the full game; the last one standing wins")),
    make_preset(
        "quick",
        phrase("Quick"),
        msg("three properties dealt to each; richest after 40 rounds"),
        dealt_properties=3,
        round_limit=40,
    ),
)

_PARAGRAPHS = (
    msg(
        "Two to eight players take turns to roll two dice and move clockwise. The last one who is not bankrupt wins. "
        "The amounts here are the usual ones; a game's house rules and board may change them."
    ),
    msg(
        "Each starts with {cash}, and collects {salary} for passing or landing on Go. A double rolls again, but the "
        "third in a turn goes to jail.",
        cash=money(1500),
        salary=money(200),
    ),
    msg(
        "Land on the bank's property and you may buy it. If you do not, it is auctioned: bids go round the table, "
        "open at {step}, and rise by at least {step} or a tenth. You can bid only the cash that you have, and if you "
        "drop out you stay out.",
        step=money(10),
    ),
    msg(
        "Land on another player's property and you pay its rent. A whole colour group doubles its bare rents, and "
        "railroads and utilities earn more the more of them one player has."
    ),
    msg(
        "On your turn, before you roll or before you end it, you may build, sell, mortgage and trade. Build evenly on "
        "a whole, unmortgaged group: four houses a street, then a hotel. The bank has 32 houses and 12 hotels, and "
        "buys them back at half price."
    ),
    msg(
        "A mortgage brings half the price, and the property earns nothing until you repay that plus 10%. You cannot "
        "lift a mortgage, or put a building back, in the turn that you made or sold it."
    ),
    msg(
        "A trade swaps cash, properties and jail cards. The other player accepts, declines or counters, with at most "
        "three offers in a turn. Whoever receives a mortgaged property pays the bank 10% of the mortgage at once. A "
        "group with buildings can be neither mortgaged nor traded."
    ),
    msg(
        "Going to jail ends your turn. To leave, pay {fine} or use a card before you roll, or roll a double. After "
        "the third failure you pay, and move by that roll. You still collect rent in jail.",
        fine=money(50),
    ),
    msg(
        "If you owe more than your cash, you must sell, mortgage or trade. If selling and mortgaging everything would "
        "not be enough, you may go bankrupt: your creditor takes all, and what goes to the bank is auctioned."
    ),
    msg(
        "You can undo your last building, sale, mortgage or lift, until dice are rolled, that cash has paid for "
        "something, or someone else acts."
    ),
    msg(
        "At a live table nobody waits for their turn to build, sell, mortgage or trade, so a turn ends by itself. "
        "Offers stand while play goes on. Everyone bids at once, until all but the leader have dropped out or the "
        "countdown ends."
    ),
    msg("At the round limit the highest worth wins: cash, plus properties and buildings at cost, less mortgages."),
)
HELP = joined(_PARAGRAPHS, "paragraphs")
