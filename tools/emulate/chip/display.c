// ---- The display: an ST7735 or an ILI9341 -------------------------------------------------------

enum { TFT_SLEEP_IN = 0x10, TFT_SLEEP_OUT = 0x11 };
enum { TFT_SET_COLUMNS = 0x2a, TFT_SET_ROWS = 0x2b, TFT_WRITE_PIXELS = 0x2c };

static void note_change(Patch *patch, int x, int y, double now) {
    if (!patch->changed_at) {
        patch->left = x;
        patch->top = y;
    }
    patch->left = x < patch->left ? x : patch->left;
    patch->right = x < patch->right ? patch->right : x + 1;
    patch->bottom = y + 1;
    patch->changed_at = now;
}

static void display_pixel(Board *b, uint16_t colour) {
    Display *d = &b->display;
    int at = d->y * PANEL_SIDE + d->x;
    if (d->x < PANEL_SIDE && d->y < PANEL_SIDE && d->pixels[at] != colour) {
        d->pixels[at] = colour;
        d->changes[at] += d->changes[at] < UINT8_MAX;
        note_change(&d->patch, d->x, d->y, now_ms(b));
    }
    d->pixels_sent++;
    if (++d->x > d->right) {
        d->x = d->left;
        if (d->y++ == d->bottom) {
            d->patch.ended = now_ms(b);
            b->on_patch(&d->patch);
        }
    }
}

static void display_data(Board *b, uint8_t byte) {
    Display *d = &b->display;
    uint8_t *arguments = d->arguments;
    if (d->received == sizeof d->arguments) {
        return;
    }
    arguments[d->received++] = byte;
    unsigned first = arguments[0] << 8 | arguments[1], second = arguments[2] << 8 | arguments[3];
    if (d->command == TFT_WRITE_PIXELS && d->received == 2) {
        display_pixel(b, first);
        d->received = 0;
    } else if (d->command == TFT_SET_COLUMNS && d->received == 4) {
        d->left = first;
        d->right = second;
    } else if (d->command == TFT_SET_ROWS && d->received == 4) {
        d->top = first;
        d->bottom = second;
    }
}

static void display_command(Board *b, uint8_t command) {
    Display *d = &b->display;
    if (command == TFT_SLEEP_IN || command == TFT_SLEEP_OUT) {
        d->asleep = command == TFT_SLEEP_IN;
    }
    d->patch = (Patch){.began = now_ms(b), .slept = b->slept};
    d->command = command;
    d->received = 0;
    d->x = d->left;
    d->y = d->top;
}

// ---- SERCOM: the display's SPI bus --------------------------------------------------------------

enum { SERCOM_INTFLAG = 0x18, SERCOM_DATA = 0x28 };
enum { SPI_DRE = 1, SPI_TXC = 2, SPI_RXC = 4 };

static void spi_send(Board *b, uint8_t byte) {
    b->now += SPI_BYTE_CYCLES;
    if (is_high(b, b->wiring.select_pin)) {
        return;
    }
    if (is_high(b, b->wiring.command_pin)) {
        display_data(b, byte);
    } else {
        display_command(b, byte);
    }
}

static uint32_t spi_base(const Board *b) {
    return SERCOM4 + (b->wiring.sercom - 4) * PERIPHERAL_STRIDE;
}

static uint32_t spi_read(Board *b, uint32_t address, uint32_t value) {
    switch (address - spi_base(b)) {
    case SERCOM_INTFLAG:
        return SPI_DRE | SPI_TXC | (b->chip.spi_received ? SPI_RXC : 0);
    case SERCOM_DATA:
        b->chip.spi_received = false;
        return 0;
    }
    return value;
}

static void spi_write(Board *b, uint32_t address, uint32_t value) {
    if (address == spi_base(b) + SERCOM_DATA) {
        spi_send(b, value);
        b->chip.spi_received = true;
    }
}

// ---- DMAC: only transfers to the display. Any other, such as sound, never finishes. -------------

enum { DMAC_BASEADDR = DMAC + 0x34, DMAC_CHANNELS = DMAC + 0x40 };
enum { CHANNEL_COUNT = 32, CHANNEL_STRIDE = 16 };
enum { CHCTRLA = 0, CHCTRLA_TRIGSRC = 1, CHINTFLAG = 14 };
enum { CHANNEL_ENABLE = 2, CHANNEL_TCMPL = 2, TRIGGER_SERCOM0_TX = 5 };
enum { DESCRIPTOR_SIZE = 16, DESCRIPTOR_BTCNT = 2, DESCRIPTOR_SRCADDR = 4 };

static bool is_channel_register(uint32_t address, unsigned offset) {
    return address - DMAC_CHANNELS < CHANNEL_COUNT * CHANNEL_STRIDE &&
           address % CHANNEL_STRIDE == offset;
}

static bool feeds_display(const Board *b, const uint8_t *channel) {
    return channel[CHCTRLA_TRIGSRC] == TRIGGER_SERCOM0_TX + 2 * b->wiring.sercom;
}

static void dma_to_display(Board *b, unsigned channel) {
    uint32_t table = load(stored(b, DMAC_BASEADDR), 4);
    const uint8_t *descriptor = memory_at(b, table + channel * DESCRIPTOR_SIZE, DESCRIPTOR_SIZE);
    if (!descriptor) {
        return;
    }
    uint32_t count = load(descriptor + DESCRIPTOR_BTCNT, 2);
    uint32_t end = load(descriptor + DESCRIPTOR_SRCADDR, 4); // The chip is given the buffer's end.
    const uint8_t *bytes = memory_at(b, end - count, count);
    for (uint32_t i = 0; bytes && i < count; i++) {
        spi_send(b, bytes[i]);
    }
}

static uint32_t dmac_read(Board *b, uint32_t address, uint32_t value) {
    if (is_channel_register(address, CHINTFLAG)) {
        const uint8_t *channel = stored(b, address - CHINTFLAG);
        return feeds_display(b, channel) ? CHANNEL_TCMPL : 0;
    }
    return value;
}

static void dmac_write(Board *b, uint32_t address, uint32_t value) {
    if (is_channel_register(address, CHCTRLA)) {
        uint8_t *channel = stored(b, address);
        channel[CHCTRLA] &= ~CTRLA_SWRST;
        if (value & CHANNEL_ENABLE && feeds_display(b, channel)) {
            // Done at once, because CircuitPython does nothing but wait for it.
            dma_to_display(b, (address - DMAC_CHANNELS) / CHANNEL_STRIDE);
            channel[CHCTRLA] &= ~CHANNEL_ENABLE;
        }
    }
}
