"""Everything on a pin: keypad, analogio, busio, digitalio, pwmio, audioio and audiocore."""

from array import array

from .native import (
    Native,
    at,
    attribute,
    fault,
    field,
    fields,
    fresh,
    integer,
    of_type,
    padding,
    store,
    timed,
    timed2,
    within,
)


class Pin:
    """The harness sets `level`, the voltage at an input, and reads it from an output."""

    def __init__(self, name, can):
        self.name, self.can, self.claimed, self.level = name, can, False, 32768


class Wiring:
    """The harness's view of the buttons and the speaker."""

    switches = pins = ()  # pins, or places in the shift register
    scanner = None
    tones = 0


wiring = Wiring()


def claim(pin, use):
    if of_type(pin, Pin, "pin").claimed:
        raise ValueError(pin.name + " in use")
    if use not in pin.can:
        raise ValueError("Invalid pin")
    pin.claimed = True
    return pin


class Event(Native):
    def __init__(self, key_number=0, pressed=True):
        fields[fresh(self)] = within(key_number, 0, 32767, "key_number")
        fields[at(self) + 1] = int(pressed)

    key_number = field(0)
    pressed = attribute(lambda self: fields[at(self) + 1] == 1)
    released = attribute(lambda self: fields[at(self) + 1] == 0)


class EventQueue(Native):
    """Six bytes for each event. Fields: the oldest event, their number, overflowed."""

    def __init__(self, max_events):
        fresh(self)
        store(self, "_ring", bytearray(6 * within(max_events, 1, 1 << 20, "max_events")))

    overflowed = attribute(lambda self: fields[at(self) + 2] == 1)
    __len__ = timed2(lambda self: fields[at(self) + 1])
    clear = timed2(lambda self: fresh(self) and None)

    def _record(self, key_number, pressed):
        me, room = at(self), len(self._ring) // 6
        if fields[me + 1] == room:
            fields[me + 2] = 1
        else:
            self._ring[(fields[me] + fields[me + 1]) % room] = key_number << 1 | pressed
            fields[me + 1] += 1

    @timed2
    def get_into(self, event):
        me, target = at(self), at(of_type(event, Event, "event"))
        if not fields[me + 1]:
            return False
        code = self._ring[fields[me]]
        fields[target], fields[target + 1] = code >> 1, code & 1
        fields[me] = (fields[me] + 1) % (len(self._ring) // 6)
        fields[me + 1] -= 1
        return True


class _Scanner(Native):
    def _start(self, switches, pin_count, max_events):
        store(self, "_events", EventQueue(max_events))
        store(self, "_rest", padding(32 + 16 * pin_count))
        wiring.switches, wiring.scanner = switches, self

    events = attribute(lambda self: self._events)

    def deinit(self):
        for pin in wiring.pins:
            pin.claimed = False
        wiring.switches = ()


class Keys(_Scanner):
    def __init__(
        self,
        pins,
        *,
        value_when_pressed,
        pull=True,
        interval=0.02,
        max_events=64,
        debounce_threshold=1,
    ):
        if value_when_pressed:
            fault("these buttons are low when pressed")
        self._start(tuple(claim(pin, "button").name for pin in pins), len(pins), max_events)
        wiring.pins = pins


class ShiftRegisterKeys(_Scanner):
    def __init__(
        self,
        *,
        clock,
        data,
        latch,
        key_count,
        value_when_pressed,
        interval=0.02,
        max_events=64,
        debounce_threshold=1,
    ):
        if not value_when_pressed:
            fault("these buttons are high when pressed")
        claim(clock, "clock"), claim(data, "data"), claim(latch, "latch")
        self._start(tuple(str(key) for key in range(key_count)), 3, max_events)


def switch(name, pressed):
    """Close or open a switch. Unless it is being scanned, nobody notices."""
    if name in wiring.switches:
        wiring.scanner._events._record(wiring.switches.index(name), pressed)


class SPI(Native):
    def __init__(self, clock, MOSI=None, MISO=None):
        for port in "01":
            if "sck" + port in clock.can and "mosi" + port in MOSI.can:
                claim(clock, "sck"), claim(MOSI, "mosi")
                store(self, "_rest", padding(32))
                return
        raise ValueError("Invalid pins")


class AnalogIn(Native):
    def __init__(self, pin):
        store(self, "_pin", claim(pin, "adc"))

    value = attribute(lambda self: self._pin.level)


class DigitalInOut(Native):
    def __init__(self, pin):
        fresh(self)
        store(self, "_pin", claim(pin, "digital"))

    def switch_to_output(self, value=False):
        fields[at(self)] = 1
        self._set(value)

    def _set(self, value):
        if not fields[at(self)]:
            raise AttributeError("Cannot set value when direction is input.")
        self._pin.level = int(bool(value))

    value = attribute(lambda self: self._pin.level == 1, _set)


class PWMOut(Native):
    def __init__(self, pin, *, duty_cycle=0, frequency=500, variable_frequency=False):
        fields[fresh(self)] = within(frequency, 1, 60_000_000, "frequency")
        fields[at(self) + 1] = int(variable_frequency)
        store(self, "_pin", claim(pin, "pwm"))
        self._set_duty(duty_cycle)

    def _set_frequency(self, hertz):
        if not fields[at(self) + 1]:
            raise AttributeError("Invalid variable_frequency")
        fields[at(self)] = within(hertz, 1, 60_000_000, "frequency")

    def _set_duty(self, duty):
        fields[at(self) + 2] = within(duty, 0, 65535, "duty_cycle")
        self._pin.level = duty and fields[at(self)]
        wiring.tones += duty > 0

    frequency = attribute(lambda self: fields[at(self)], _set_frequency)
    duty_cycle = attribute(lambda self: fields[at(self) + 2], _set_duty)


class RawSample(Native):
    def __init__(self, buffer, *, channel_count=1, sample_rate=8000):
        if not isinstance(buffer, (array, bytearray)):
            raise ValueError("buffer must be a bytearray or array")
        fields[fresh(self)] = integer(sample_rate)
        store(self, "_buffer", buffer)

    def _set_rate(self, rate):
        fields[at(self)] = integer(rate)

    sample_rate = attribute(lambda self: fields[at(self)], _set_rate)


class AudioOut(Native):
    def __init__(self, left_channel, *, quiescent_value=0x8000):
        store(self, "_pin", claim(left_channel, "dac"))
        store(self, "_rest", padding(192))  # two DMA channels' state
        self._pin.level = 0

    @timed
    def play(self, sample, *, loop=False):
        rate = fields[at(of_type(sample, RawSample, "sample"))]
        self._pin.level = within(rate, 1, 1_000_000, "sample_rate") // len(sample._buffer)
        wiring.tones += 1

    @timed2
    def stop(self):
        self._pin.level = 0
