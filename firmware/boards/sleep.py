"""Deep sleep. It ends the program, and the board wakes by starting again."""

import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.boards.handheld import Handheld


def fall_asleep(device: "Handheld") -> None:
    """Returns if a computer is connected, or this build of CircuitPython cannot sleep."""
    if supervisor.runtime.usb_connected:
        return
    try:
        import alarm
    except ImportError:
        return
    device.keys.deinit()  # The alarms need their pins.
    alarms = [alarm.pin.PinAlarm(pin, value=False, pull=True) for pin in device.wake_pins]
    alarm.exit_and_deep_sleep_until_alarms(*alarms)
