"""The tour: every route from the first start, and then a power cut."""

from collections.abc import Callable

from tools.emulate.pair import Pair
from tools.routes import ROUTES, wait_for_a_guess


def take(pair: Pair, announce: Callable[[str], None] = lambda name: None) -> None:
    pair.power_on()
    for route in ROUTES:
        announce(route.__name__.replace("_", " "))
        pair.patient = pair.compared = route is not wait_for_a_guess
        route(pair)
    pair.play_well(2).let_it_save()
    pair.power_on()
