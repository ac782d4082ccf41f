// ---- USB: the device's side of the cable. computer.py is the other side. ------------------------

enum {
    USB_CTRLA = USB + 0x00,
    USB_SYNCBUSY = USB + 0x02,
    USB_INTENSET = USB + 0x18,
    USB_INTFLAG = USB + 0x1c,
    USB_EPINTSMRY = USB + 0x20,
    USB_DESCADD = USB + 0x24,
    USB_ENDPOINT0 = USB + 0x100,
};
enum { ENDPOINT_STRIDE = 0x20, EPSTATUSCLR = 4, EPSTATUSSET = 5, EPINTFLAG = 7 };
enum { USB_SUSPEND = 1 << 0, USB_EORST = 1 << 3 };
enum { USB_TRCPT0 = 1 << 0, USB_TRCPT1 = 1 << 1, USB_RXSTP = 1 << 4 };
enum { USB_BK0RDY = 1 << 6, USB_BK1RDY = 1 << 7 };
enum { BANK_OUT, BANK_IN, BANK_BYTES = 16, BANK_PCKSIZE = 4, COUNT_BITS = 14 };
enum { COUNT_MASK = (1 << COUNT_BITS) - 1 };

// An endpoint's descriptor for one direction: the address of a buffer, and two counts of bytes.
static uint8_t *usb_bank(Board *b, unsigned endpoint, unsigned bank) {
    uint32_t table = load(stored(b, USB_DESCADD), 4);
    return memory_at(b, table + (2 * endpoint + bank) * BANK_BYTES, BANK_BYTES);
}

static uint8_t *usb_buffer(Board *b, const uint8_t *bank, uint32_t length) {
    return bank ? memory_at(b, load(bank, 4), length) : NULL;
}

// A bit for each endpoint that needs the driver's attention.
static uint32_t usb_summary(const Board *b) {
    uint32_t summary = 0;
    for (unsigned endpoint = 0; endpoint < USB_ENDPOINTS; endpoint++) {
        summary |= (b->chip.usb.endpoint_flags[endpoint] != 0) << endpoint;
    }
    return summary;
}

static bool usb_interrupting(const Board *b) {
    return !b->chip.usb.masked && (b->chip.usb.flags || usb_summary(b));
}

static void usb_send_set_configuration(Board *b) {
    static const uint8_t request[8] = {0, 9, 1}; // To the device: SET_CONFIGURATION, number 1.
    uint8_t *buffer = usb_buffer(b, usb_bank(b, 0, BANK_OUT), sizeof request);
    if (buffer) {
        memcpy(buffer, request, sizeof request);
        b->chip.usb.endpoint_flags[0] |= USB_RXSTP;
    }
}

// A computer resets the bus and configures the device by itself, soon after the driver starts.
static void usb_advance(Board *b) {
    if (b->now < b->chip.usb.next_step) {
        return;
    }
    if (b->chip.usb.bus_was_reset) {
        usb_send_set_configuration(b);
        b->chip.usb.next_step = NEVER;
    } else {
        b->chip.usb.flags |= USB_EORST;
        b->chip.usb.bus_was_reset = true;
        b->chip.usb.next_step = b->now + USB_STEP_CYCLES;
    }
}

static uint32_t usb_read(Board *b, uint32_t address, uint32_t value) {
    unsigned endpoint = (address - USB_ENDPOINT0) / ENDPOINT_STRIDE;
    if (endpoint < USB_ENDPOINTS && address % ENDPOINT_STRIDE == EPINTFLAG) {
        return b->chip.usb.endpoint_flags[endpoint];
    }
    switch (address) {
    case USB_SYNCBUSY: // The driver waits to see its reset begin, and then to see it end.
        value = b->chip.usb.resetting;
        b->chip.usb.resetting = false;
        return value;
    case USB_INTENSET:
        return value | USB_EORST | USB_SUSPEND;
    case USB_INTFLAG:
        return b->chip.usb.flags;
    case USB_EPINTSMRY:
        return usb_summary(b);
    }
    return value;
}

static void usb_endpoint_write(Board *b, unsigned endpoint, unsigned offset, uint32_t value) {
    if (offset == EPINTFLAG) {
        b->chip.usb.endpoint_flags[endpoint] &= ~value;
    } else if (offset == EPSTATUSCLR && value & USB_BK0RDY) {
        b->chip.usb.wants_data[endpoint] = true;
    } else if (offset == EPSTATUSSET && value & USB_BK1RDY) {
        b->chip.usb.has_data[endpoint] = true;
    }
}

static void usb_write(Board *b, uint32_t address, uint32_t value) {
    unsigned endpoint = (address - USB_ENDPOINT0) / ENDPOINT_STRIDE;
    if (endpoint < USB_ENDPOINTS) {
        usb_endpoint_write(b, endpoint, address % ENDPOINT_STRIDE, value);
        return;
    }
    switch (address) {
    case USB_CTRLA:
        b->chip.usb.resetting = value & CTRLA_SWRST;
        break;
    case USB_INTENSET: // The driver is ready once it listens for a bus reset.
        if (value & USB_EORST && b->usb_plugged && !b->chip.usb.bus_was_reset) {
            b->chip.usb.next_step = b->now + USB_STEP_CYCLES;
        }
        break;
    case USB_INTFLAG:
        b->chip.usb.flags &= ~value;
        break;
    }
}

// How many bytes the endpoint is waiting for, or 0.
uint32_t board_usb_wanted(Board *b, uint32_t endpoint) {
    const uint8_t *bank = usb_bank(b, endpoint, BANK_OUT);
    bool waiting = bank && b->chip.usb.wants_data[endpoint];
    return waiting ? load(bank + BANK_PCKSIZE, 4) >> COUNT_BITS & COUNT_MASK : 0;
}

// Gives the endpoint at most as many bytes as it wants.
void board_usb_send(Board *b, uint32_t endpoint, const uint8_t *data, uint32_t length) {
    uint8_t *bank = usb_bank(b, endpoint, BANK_OUT), *buffer = usb_buffer(b, bank, length);
    if (buffer) {
        uint32_t sizes = (load(bank + BANK_PCKSIZE, 4) & ~COUNT_MASK) | length;
        memcpy(buffer, data, length);
        memcpy(bank + BANK_PCKSIZE, &sizes, sizeof sizes);
        b->chip.usb.wants_data[endpoint] = false;
        b->chip.usb.endpoint_flags[endpoint] |= USB_TRCPT0;
    }
}

// Takes what the endpoint has ready, and returns its length. `data` has room for COUNT_MASK bytes.
uint32_t board_usb_receive(Board *b, uint32_t endpoint, uint8_t *data) {
    const uint8_t *bank = usb_bank(b, endpoint, BANK_IN);
    uint32_t length = bank ? load(bank + BANK_PCKSIZE, 4) & COUNT_MASK : 0;
    const uint8_t *buffer = usb_buffer(b, bank, length);
    if (!buffer || !b->chip.usb.has_data[endpoint]) {
        return 0;
    }
    memcpy(data, buffer, length);
    b->chip.usb.has_data[endpoint] = false;
    b->chip.usb.endpoint_flags[endpoint] |= USB_TRCPT1;
    return length;
}

// The chip cannot tell a pulled cable from a computer that has gone to sleep.
void board_usb_unplug(Board *b) {
    b->usb_plugged = false;
    b->chip.usb.flags |= USB_SUSPEND;
}
