"""CircuitPython runs this at power-on: find the board, and start the game."""

if __name__ == "__main__":
    import sys

    import board

    device, display = None, getattr(board, "DISPLAY", None)
    if display and hasattr(display, "width"):  # A released display has no attributes.
        display.auto_refresh = False  # Drawing CircuitPython's console would take 70 ms.
    try:
        import engine  # noqa: F401
        import firmware  # noqa: F401

        # From here on, no file of the owner's can stand in for a module that the game needs.
        sys.path[:] = ["/firmware/lib"]

        from firmware.boards.setup import connect

        device = connect()
        del connect  # It would keep its module in RAM.

        from firmware.main import run

        run(device)
    except Exception as error:
        import time

        # By its own name, because the package's __init__ may be what is broken.
        sys.path.insert(0, "/firmware")
        display = device.display if device else display
        __import__("crash").show(display, error, "Please install the game again.")
        while True:
            time.sleep(60)
else:
    # On a desktop this file hides the standard library's `code`, which pdb and pytest import.
    import os

    __file__ = os.path.join(os.path.dirname(os.__file__), "code.py")
    with open(__file__, "rb") as _source:
        exec(compile(_source.read(), __file__, "exec"))
