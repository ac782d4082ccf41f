// ---- The peripheral bus -------------------------------------------------------------------------

enum { SWRST_CLEARED_BYTES = 0x40 };

static uint64_t on_peripheral_read(uc_engine *engine, uint64_t offset, unsigned size, void *user) {
    Board *b = in_access(user);
    uint32_t address = BRIDGES_START + offset, value = load(stored(b, address), size);
    b->now += PERIPHERAL_CYCLES;
    switch (address & -PERIPHERAL_STRIDE) {
    case RSTC:
    case OSCCTRL:
    case OSC32KCTRL:
    case SUPC:
        return power_read(b, address, value);
    case RTC:
        return rtc_read(b, address, value);
    case USB:
        return usb_read(b, address, value);
    case NVMCTRL:
        return nvmctrl_read(address, value);
    case PORT:
        return port_read(b, address, value);
    case DMAC:
        return dmac_read(b, address, value);
    case TRNG:
        return trng_read(b, address, value);
    case QSPI:
        return qspi_read(address, value);
    case ADC0:
    case ADC1:
        return adc_read(b, address, value);
    case DAC:
        return dac_read(address, value);
    }
    return spi_read(b, address, value);
}

// Drivers set bit 0 of a peripheral's first register and wait for it to clear.
static void software_reset(Board *b, uint32_t address, uint32_t value) {
    bool has_no_such_bit = address == PAC || address == MCLK || address == NVMCTRL ||
                           address == PORT;
    if (address % PERIPHERAL_STRIDE == 0 && value & CTRLA_SWRST && !has_no_such_bit) {
        memset(stored(b, address), 0, SWRST_CLEARED_BYTES);
    }
}

static void on_peripheral_write(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                                void *user) {
    Board *b = in_access(user);
    uint32_t address = BRIDGES_START + offset;
    b->now += PERIPHERAL_CYCLES;
    memcpy(stored(b, address), &value, size);
    software_reset(b, address, value);
    switch (address & -PERIPHERAL_STRIDE) {
    case RTC:
        rtc_write(b, address, value);
        break;
    case USB:
        usb_write(b, address, value);
        break;
    case NVMCTRL:
        nvmctrl_write(b, address, value);
        break;
    case CMCC:
        cmcc_write(b, address, value);
        break;
    case PORT:
        port_write(b, address, value);
        break;
    case DMAC:
        dmac_write(b, address, value);
        break;
    case QSPI:
        qspi_write(b, address, value);
        break;
    default:
        spi_write(b, address, value);
    }
}

// ---- The processor's own registers: a request for a reset, and the mask of USB's interrupt ------

enum { SYSTEM_AIRCR = 0xed0c, AIRCR_SYSRESETREQ = 4 };
enum { NVIC_ISER_USB = 0xe100 + USB_IRQ / 32 * 4, NVIC_ICER_USB = NVIC_ISER_USB + 0x80 };

static uint64_t on_system_read(uc_engine *engine, uint64_t offset, unsigned size, void *user) {
    Board *b = in_access(user);
    return load(b->chip.system_registers + offset, size);
}

static void on_system_write(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                            void *user) {
    Board *b = in_access(user);
    memcpy(b->chip.system_registers + offset, &value, size);
    if (offset == SYSTEM_AIRCR && value & AIRCR_SYSRESETREQ) {
        b->chip.reset_requested = true;
        b->chip.check_at = 0;
    } else if ((offset == NVIC_ISER_USB || offset == NVIC_ICER_USB) && value >> USB_IRQ % 32 & 1) {
        b->chip.usb.masked = offset == NVIC_ICER_USB;
    }
}
