// ---- PORT: the pins, and the shift register that holds the buttons ------------------------------

enum { PORT_GROUP_STRIDE = 0x80 };
enum {
    PORT_DIR = 0x00,
    PORT_DIRCLR = 0x04,
    PORT_DIRSET = 0x08,
    PORT_OUT = 0x10,
    PORT_OUTCLR = 0x14,
    PORT_OUTSET = 0x18,
    PORT_OUTTGL = 0x1c,
    PORT_IN = 0x20,
    PORT_WRCONFIG = 0x28,
    PORT_PINCFG = 0x40,
};
enum { WRCONFIG_PINS = 16, WRCONFIG_WRPINCFG = 1 << 30, PINCFG_BITS = 0x47 };
enum { BUTTON_RIGHT = 4, BUTTON_DOWN, BUTTON_UP, BUTTON_LEFT }; // as in wiring.py

static bool is_down(const Board *b, unsigned button) {
    return b->buttons >> button & 1;
}

static uint32_t with_level(uint32_t pins, unsigned group, int pin, bool high) {
    uint32_t bit = pin != NO_PIN && (unsigned)pin / 32 == group ? 1u << pin % 32 : 0;
    return high ? pins | bit : pins & ~bit;
}

static uint32_t port_read(Board *b, uint32_t address, uint32_t value) {
    unsigned group = (address - PORT) / PORT_GROUP_STRIDE, offset = address % PORT_GROUP_STRIDE;
    if (group >= PORT_GROUPS || (offset != PORT_OUT && offset != PORT_IN)) {
        return value;
    }
    uint32_t pins = b->chip.pins[group];
    if (offset == PORT_IN) {
        // With a stick, the register holds only the buttons that are not arrows.
        unsigned shown = b->chip.button_shown;
        bool is_wired = shown < BUTTON_RIGHT || b->wiring.stick_x == NO_PIN;
        pins = with_level(pins, group, b->wiring.out_pin, is_wired && is_down(b, shown));
        for (int button = 0; button < BUTTON_COUNT; button++) {
            pins = with_level(pins, group, b->wiring.button_pins[button], !is_down(b, button));
        }
    }
    return pins;
}

static void shift_buttons(Board *b, bool clock_was_high) {
    bool has_risen = is_high(b, b->wiring.clock_pin) && !clock_was_high;
    if (!is_high(b, b->wiring.latch_pin)) {
        b->chip.button_shown = 0;
    } else if (has_risen && b->chip.button_shown < BUTTON_COUNT) {
        b->chip.button_shown++;
    }
}

// Sets many pins at once. CircuitPython frees its pins so at a reload, and later reads which are.
static void configure_pins(Board *b, uint32_t group_address, uint32_t value) {
    unsigned first = value >> 31 ? WRCONFIG_PINS : 0;
    for (unsigned pin = 0; pin < WRCONFIG_PINS && value & WRCONFIG_WRPINCFG; pin++) {
        if (value >> pin & 1) {
            *stored(b, group_address + PORT_PINCFG + first + pin) = value >> 16 & PINCFG_BITS;
        }
    }
}

static void port_write(Board *b, uint32_t address, uint32_t value) {
    unsigned group = (address - PORT) / PORT_GROUP_STRIDE, offset = address % PORT_GROUP_STRIDE;
    if (group >= PORT_GROUPS) {
        return;
    }
    uint8_t *stored_direction = stored(b, address - offset + PORT_DIR);
    uint32_t direction = load(stored_direction, 4);
    bool clock_was_high = is_high(b, b->wiring.clock_pin);
    switch (offset) {
    case PORT_DIRCLR:
        direction &= ~value;
        break;
    case PORT_DIRSET:
        direction |= value;
        break;
    case PORT_OUT:
        b->chip.pins[group] = value;
        break;
    case PORT_OUTCLR:
        b->chip.pins[group] &= ~value;
        break;
    case PORT_OUTSET:
        b->chip.pins[group] |= value;
        break;
    case PORT_OUTTGL:
        b->chip.pins[group] ^= value;
        break;
    case PORT_WRCONFIG:
        configure_pins(b, address - offset, value);
        break;
    }
    memcpy(stored_direction, &direction, sizeof direction);
    shift_buttons(b, clock_was_high);
}

// ---- TRNG: the bytes that board.py gave, so that a run can be repeated --------------------------

enum { TRNG_INTFLAG = TRNG + 0x0a, TRNG_DATA = TRNG + 0x20, TRNG_DATARDY = 1 };

static uint32_t trng_read(Board *b, uint32_t address, uint32_t value) {
    if (address == TRNG_DATA) {
        return b->random[b->random_used++ % RANDOM_BYTES]; // os.urandom keeps one byte of a read.
    }
    return address == TRNG_INTFLAG ? TRNG_DATARDY : value;
}

// ---- ADC and DAC --------------------------------------------------------------------------------

enum { ADC_INPUTCTRL = 0x04, ADC_REFCTRL = 0x08, ADC_INTFLAG = 0x2e, ADC_RESULT = 0x40 };
enum { ADC_RESRDY = 1, ADC_FULL_SCALE = 4095, MUXPOS_MASK = 0x1f, REFSEL_MASK = 0x0f };
enum { MUXPOS_QUARTER_SUPPLY = 0x1a, REFSEL_ONE_VOLT = 0 };
enum { DAC_STATUS = DAC + 0x07, DAC_BOTH_READY = 3 };
#define REGULATOR_VOLTS 3.3

static double stick_share(const Board *b, int low, int high) {
    return is_down(b, low) ? 0 : is_down(b, high) ? 1 : 0.5;
}

static uint32_t adc_result(Board *b, uint32_t adc) {
    double supply = b->battery_volts < REGULATOR_VOLTS ? b->battery_volts : REGULATOR_VOLTS;
    bool one_volt = (*stored(b, adc + ADC_REFCTRL) & REFSEL_MASK) == REFSEL_ONE_VOLT;
    int input = *stored(b, adc + ADC_INPUTCTRL) & MUXPOS_MASK;
    double volts = 0;
    if (input == MUXPOS_QUARTER_SUPPLY) {
        volts = supply / 4;
    } else if (adc == ADC0 && input == b->wiring.battery) {
        volts = b->battery_volts / 2; // The board halves it with two resistors.
    } else if (adc == ADC1 && input == b->wiring.stick_x) {
        volts = supply * stick_share(b, BUTTON_LEFT, BUTTON_RIGHT);
    } else if (adc == ADC1 && input == b->wiring.stick_y) {
        volts = supply * stick_share(b, BUTTON_UP, BUTTON_DOWN);
    }
    double share = volts > 0 ? volts / (one_volt ? 1 : supply) : 0;
    return share < 1 ? share * ADC_FULL_SCALE + 0.5 : ADC_FULL_SCALE;
}

static uint32_t adc_read(Board *b, uint32_t address, uint32_t value) {
    switch (address % PERIPHERAL_STRIDE) {
    case ADC_INTFLAG:
        return ADC_RESRDY;
    case ADC_RESULT:
        return adc_result(b, address - ADC_RESULT);
    }
    return value;
}

static uint32_t dac_read(uint32_t address, uint32_t value) {
    return address == DAC_STATUS ? DAC_BOTH_READY : value;
}
