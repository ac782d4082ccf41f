from tools.stress import PLACES, stress


def test_random_input_breaks_nothing_on_any_screen_or_in_any_mode():
    runs = [
        stress(board, 300) for board in ("pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal")
    ]
    assert all(run.comparisons > 60 for run in runs)
    assert set().union(*(run.places for run in runs)) == PLACES
