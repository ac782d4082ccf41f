// ---- Clocks and power: always ready -------------------------------------------------------------

enum {
    PM_SLEEPCFG = PM + 0x01,
    MCLK_HSDIV = MCLK + 0x04,
    RSTC_RCAUSE = RSTC + 0x00,
    OSCCTRL_STATUS = OSCCTRL + 0x10,
    OSCCTRL_DPLL0STATUS = OSCCTRL + 0x40,
    OSCCTRL_DPLL1STATUS = OSCCTRL + 0x54,
    OSC32KCTRL_STATUS = OSC32KCTRL + 0x0c,
    SUPC_STATUS = SUPC + 0x0c,
};
enum { DPLL_LOCKED_AND_READY = 3, SLEEPMODE_BACKUP = 6 };
enum { RCAUSE_POR = 0x01, RCAUSE_SYST = 0x40, RCAUSE_BACKUP = 0x80 };

static uint32_t power_read(Board *b, uint32_t address, uint32_t value) {
    switch (address) {
    case RSTC_RCAUSE:
        return b->chip.reset_cause;
    case OSCCTRL_DPLL0STATUS:
    case OSCCTRL_DPLL1STATUS:
        return DPLL_LOCKED_AND_READY;
    case OSCCTRL_STATUS:
    case OSC32KCTRL_STATUS:
    case SUPC_STATUS:
        return UINT32_MAX;
    }
    return value;
}

// ---- RTC: CircuitPython's clock, its 1024 Hz tick and its alarms --------------------------------

enum {
    RTC_CTRLA = RTC + 0x00,
    RTC_INTENCLR = RTC + 0x08,
    RTC_INTENSET = RTC + 0x0a,
    RTC_INTFLAG = RTC + 0x0c,
    RTC_COUNT = RTC + 0x18,
    RTC_COMP0 = RTC + 0x20,
    RTC_COMP1 = RTC + 0x24,
};
enum { RTC_PER2 = 1 << 2, RTC_CMP0 = 1 << 8, RTC_CMP1 = 1 << 9 };
enum { RTC_SOURCE_HZ = 32768, TICK_HZ = 1024 };
enum { CTRLA_SWRST = 1 }; // The same bit in nearly every peripheral.

static uint32_t rtc_count(Board *b) {
    unsigned prescaler = load(stored(b, RTC_CTRLA), 2) >> 8 & 0xf; // 0 and 1 both divide by one.
    unsigned hz = RTC_SOURCE_HZ >> (prescaler ? prescaler - 1 : 0);
    return (b->now - b->chip.rtc.started) * hz / CPU_HZ;
}

static void rtc_compare(Board *b, uint32_t address, uint16_t flag) {
    if (b->chip.rtc.armed & flag && (int32_t)(rtc_count(b) - load(stored(b, address), 4)) >= 0) {
        b->chip.rtc.flags |= flag;
        b->chip.rtc.armed &= ~flag;
    }
}

static void rtc_advance(Board *b) {
    if (b->now >= b->chip.rtc.next_tick) {
        uint64_t ticks = (b->now - b->chip.rtc.started) * TICK_HZ / CPU_HZ;
        b->chip.rtc.next_tick = b->chip.rtc.started + (ticks + 1) * CPU_HZ / TICK_HZ + 1;
        b->chip.rtc.flags |= RTC_PER2;
    }
    rtc_compare(b, RTC_COMP0, RTC_CMP0);
    rtc_compare(b, RTC_COMP1, RTC_CMP1);
}

static uint32_t rtc_read(Board *b, uint32_t address, uint32_t value) {
    switch (address) {
    case RTC_INTENCLR:
    case RTC_INTENSET:
        return b->chip.rtc.enabled;
    case RTC_INTFLAG:
        rtc_advance(b);
        return b->chip.rtc.flags;
    case RTC_COUNT:
        return rtc_count(b);
    }
    return value;
}

static void rtc_write(Board *b, uint32_t address, uint32_t value) {
    switch (address) {
    case RTC_CTRLA:
        if (value & CTRLA_SWRST) {
            memset(&b->chip.rtc, 0, sizeof b->chip.rtc);
            b->chip.rtc.started = b->now;
        }
        break;
    case RTC_INTENCLR:
        b->chip.rtc.enabled &= ~value;
        break;
    case RTC_INTENSET:
        b->chip.rtc.enabled |= value;
        b->chip.check_at = 0;
        break;
    case RTC_INTFLAG:
        b->chip.rtc.flags &= ~value;
        break;
    case RTC_COMP0:
        b->chip.rtc.armed |= RTC_CMP0;
        break;
    case RTC_COMP1:
        b->chip.rtc.armed |= RTC_CMP1;
        break;
    }
}
