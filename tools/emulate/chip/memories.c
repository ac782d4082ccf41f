// ---- NVMCTRL: the internal flash. Stores go straight to memory; commands take the time. ---------

enum {
    NVMCTRL_CTRLB = NVMCTRL + 0x04,
    NVMCTRL_PARAM = NVMCTRL + 0x08,
    NVMCTRL_INTFLAG = NVMCTRL + 0x10,
    NVMCTRL_STATUS = NVMCTRL + 0x12,
    NVMCTRL_ADDR = NVMCTRL + 0x14,
    NVMCTRL_RUNLOCK = NVMCTRL + 0x18,
};
enum { NVM_COMMAND_MASK = 0x7f, NVM_ERASE_BLOCK = 1, NVM_WRITE_PAGE = 3 };
enum { NVM_READY = 1, NVM_1024_PAGES_OF_512 = 0x60400 };

static uint32_t nvmctrl_read(uint32_t address, uint32_t value) {
    switch (address) {
    case NVMCTRL_PARAM:
        return NVM_1024_PAGES_OF_512;
    case NVMCTRL_INTFLAG:
    case NVMCTRL_STATUS:
        return NVM_READY;
    case NVMCTRL_RUNLOCK:
        return UINT32_MAX; // No region is locked.
    }
    return value;
}

static void nvmctrl_write(Board *b, uint32_t address, uint32_t value) {
    if (address != NVMCTRL_CTRLB) {
        return;
    }
    unsigned command = value & NVM_COMMAND_MASK;
    if (command == NVM_ERASE_BLOCK && load(stored(b, NVMCTRL_ADDR), 4) - NVM_START < NVM_SIZE) {
        memset(b->flash + NVM_START, 0xff, NVM_SIZE);
        b->on_erase(now_ms(b), "nvm", 0);
        b->now += NVM_ERASE_CYCLES;
    } else if (command == NVM_WRITE_PAGE) {
        b->now += NVM_PAGE_CYCLES;
    }
}

// ---- CMCC: the cache in front of the internal flash ---------------------------------------------

enum { CMCC_CTRL = CMCC + 0x08, CMCC_MAINT0 = CMCC + 0x20, CMCC_CEN = 1 };

static inline void cache_fetch(Board *b, uint32_t line) {
    if (b->chip.cache.enabled) {
        uint32_t *ways = b->chip.cache.lines[line % CACHE_SETS];
        for (int way = 0; way < CACHE_WAYS; way++) {
            if (ways[way] == line) {
                return;
            }
        }
        ways[b->chip.cache.victim[line % CACHE_SETS]++ % CACHE_WAYS] = line;
    }
    b->now += CACHE_MISS_CYCLES;
}

static void cmcc_write(Board *b, uint32_t address, uint32_t value) {
    if (address == CMCC_CTRL) {
        b->chip.cache.enabled = value & CMCC_CEN;
    } else if (address == CMCC_MAINT0) {
        memset(b->chip.cache.lines, 0, sizeof b->chip.cache.lines);
    }
}

// ---- QSPI, and the flash chip that holds the drive ----------------------------------------------

enum {
    QSPI_CTRLA = QSPI + 0x00,
    QSPI_INTFLAG = QSPI + 0x1c,
    QSPI_INSTRADDR = QSPI + 0x30,
    QSPI_INSTRCTRL = QSPI + 0x34,
};
enum { QSPI_LASTXFER = 1 << 24, QSPI_ALL_DONE = 0x40f };
enum {
    CHIP_PROGRAM_PAGE = 0x02,
    CHIP_READ_STATUS = 0x05,
    CHIP_ERASE_SECTOR = 0x20,
    CHIP_READ_STATUS_2 = 0x35,
    CHIP_READ_ID = 0x9f,
};
enum { CHIP_BUSY = 1, CHIP_QUAD_ENABLED = 2 };

static uint32_t qspi_read(uint32_t address, uint32_t value) {
    unsigned byte = address - QSPI_INTFLAG; // The flags are also read one byte at a time.
    return byte < 4 ? (uint32_t)QSPI_ALL_DONE >> 8 * byte : value;
}

static void qspi_write(Board *b, uint32_t address, uint32_t value) {
    if (address != QSPI_CTRLA || !(value & QSPI_LASTXFER)) {
        return;
    }
    uint8_t instruction = *stored(b, QSPI_INSTRCTRL);
    if (instruction == CHIP_ERASE_SECTOR) {
        uint32_t sector = load(stored(b, QSPI_INSTRADDR), 4) & -DRIVE_SECTOR_SIZE;
        sector %= b->wiring.drive_size;
        memset(b->drive + sector, 0xff, DRIVE_SECTOR_SIZE);
        b->on_erase(now_ms(b), "drive", sector);
        b->drive_busy_until = b->now + DRIVE_ERASE_CYCLES;
    } else if (instruction == CHIP_PROGRAM_PAGE) {
        b->drive_busy_until = b->now + DRIVE_PAGE_CYCLES;
    }
}

// An instruction's data passes through a window in the address space.
static uint64_t on_qspi_window_read(uc_engine *engine, uint64_t offset, unsigned size, void *user) {
    Board *b = in_access(user);
    switch (*stored(b, QSPI_INSTRCTRL)) {
    case CHIP_READ_ID:
        return b->wiring.flash_id >> 8 * (offset % 4);
    case CHIP_READ_STATUS_2:
        return CHIP_QUAD_ENABLED;
    case CHIP_READ_STATUS:
        if (b->now >= b->drive_busy_until) {
            return 0;
        }
        b->now += DRIVE_POLL_CYCLES;
        return CHIP_BUSY;
    }
    b->now += DRIVE_READ_BYTE_CYCLES * size;
    return load(b->drive + offset % b->wiring.drive_size, size);
}

static void on_qspi_window_write(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                                 void *user) {
    Board *b = in_access(user);
    if (*stored(b, QSPI_INSTRCTRL) == CHIP_PROGRAM_PAGE) {
        for (unsigned i = 0; i < size; i++) {
            // Only an erase sets a bit.
            b->drive[(offset + i) % b->wiring.drive_size] &= value >> 8 * i;
        }
        b->now += DRIVE_WRITE_BYTE_CYCLES * size;
    }
}
