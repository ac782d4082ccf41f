"""Starts the game. docs/architecture.md explains each step, and why this file is short."""

if __name__ == "__main__":
    import sys

    import board

    display = getattr(board, "DISPLAY", None)
    if display and hasattr(display, "width"):
        display.auto_refresh = False
    try:
        kept_back = bytearray(0 if "RP2" in sys.platform else 8192)

        import engine
        import firmware

        sys.path[:] = ["/firmware/lib"]

        from firmware.boards.setup import connect

        device = connect()
        device.kept_back = kept_back
        display = device.display
        del connect, kept_back

        from firmware.main import run

        run(device)
    except Exception as error:
        sys.path.insert(0, "/firmware")
        __import__("crash").halt(display, error)
else:
    import host_sim.standard_code
