// ---- Running ------------------------------------------------------------------------------------

static int pending_irq(Board *b) {
    rtc_advance(b);
    usb_advance(b);
    if (b->chip.rtc.flags & b->chip.rtc.enabled) {
        return RTC_IRQ;
    }
    return usb_interrupting(b) ? USB_IRQ : NO_IRQ;
}

static Stop reason_to_stop(Board *b) {
    if (b->now >= b->deadline) {
        return STOP_DEADLINE;
    }
    if (b->chip.reset_requested) {
        return STOP_RESET;
    }
    if (b->chip.in_handler) {
        return STOP_NONE;
    }
    if (pending_irq(b) == NO_IRQ) {
        b->chip.check_at = b->chip.rtc.next_tick;
        return STOP_NONE;
    }
    return cpu_get(b, UC_ARM_REG_PRIMASK) ? STOP_NONE : STOP_INTERRUPT;
}

static void stop_engine(Board *b, Stop reason, uint32_t address) {
    b->chip.stop = reason;
    b->chip.pc = address;
    uc_emu_stop(b->engine);
}

static void capture_console(Board *b) {
    uint32_t length = cpu_get(b, UC_ARM_REG_R1);
    const uint8_t *text = memory_at(b, cpu_get(b, UC_ARM_REG_R0), length);
    if (text) {
        b->on_console(text, length);
    }
}

// Called before each straight run of instructions. Nearly all of the clock's advance is made here.
static void on_block(uc_engine *engine, uint64_t address, uint32_t size, void *user) {
    Board *b = user;
    if (address >= FLASH_SIZE) {
        stop_engine(b, STOP_HANDLER_DONE, address);
        return;
    }
    // Unicorn cannot stop inside an IT block, and a branch never lands inside one.
    if (address != b->chip.next_address) {
        bool due = b->now >= b->chip.check_at || b->now >= b->deadline;
        Stop reason = due ? reason_to_stop(b) : STOP_NONE;
        if (reason != STOP_NONE) {
            stop_engine(b, reason, address);
            return;
        }
        b->now += BRANCH_CYCLES;
    }
    b->chip.next_address = address + size;

    Block *block = &b->blocks[address / 2];
    if (block->size != size) {
        *block = measure_block(b, address, size);
    }
    b->now += block->cycles;
    uint32_t last_line = (address + size - 1) / CACHE_LINE_BYTES;
    for (uint32_t line = address / CACHE_LINE_BYTES; line <= last_line; line++) {
        if (line != b->chip.cache.last_line) {
            cache_fetch(b, line);
            b->chip.cache.last_line = line;
        }
    }
    if (block->delay_register >= 0) {
        skip_delay(b, block->delay_register);
    }
    if (address == b->console_function) {
        capture_console(b);
    }
}

// Constants and tables in flash compete with the code for the cache.
static uint64_t on_constant_read(uc_engine *engine, uint64_t offset, unsigned size, void *user) {
    Board *b = in_access(user);
    cache_fetch(b, offset / CACHE_LINE_BYTES);
    return load(b->flash + offset, size);
}

// Sends loads from flash to on_constant_read, and marks no page as both code and data. A memory
// hook would be plainer, but with one Unicorn takes its slow path for all of RAM, at a third of
// the speed.
static bool on_new_page(uc_engine *engine, uint64_t address, uc_mem_type type, uc_tlb_entry *page,
                        void *user) {
    if (type != UC_MEM_FETCH) {
        in_access(user);
    }
    bool constant = type == UC_MEM_READ && address < FLASH_SIZE;
    page->paddr = constant ? CONSTANTS_START + address : address;
    page->perms = type == UC_MEM_FETCH ? UC_PROT_EXEC
                  : constant           ? UC_PROT_READ
                                       : UC_PROT_READ | UC_PROT_WRITE;
    return true;
}

static uint32_t vector(const Board *b, unsigned number) {
    return load(b->flash + FIRMWARE_START + 4 * number, 4);
}

// Unicorn has no interrupt controller, so a handler is called like a function, with every register
// put aside until it returns.
static void enter_handler(Board *b) {
    enum { FRAME_BYTES = 104 }; // What the processor would push, with floating point.
    cpu_set(b, UC_ARM_REG_PC, b->chip.pc | THUMB_BIT);
    uc_context_save(b->engine, b->interrupted);
    cpu_set(b, UC_ARM_REG_SP, (cpu_get(b, UC_ARM_REG_SP) - FRAME_BYTES) & ~7u);
    cpu_set(b, UC_ARM_REG_LR, HANDLER_RETURN | THUMB_BIT);
    b->chip.pc = vector(b, FIRST_IRQ_VECTOR + pending_irq(b));
    b->chip.in_handler = true;
    b->now += INTERRUPT_CYCLES;
}

static void leave_handler(Board *b) {
    uc_context_restore(b->engine, b->interrupted);
    b->chip.pc = cpu_get(b, UC_ARM_REG_PC);
    b->chip.in_handler = false;
}

static void close_engine(Board *b) {
    if (b->interrupted) {
        uc_context_free(b->interrupted);
    }
    if (b->engine) {
        uc_close(b->engine);
    }
    b->interrupted = NULL;
    b->engine = NULL;
}

static bool open_engine(Board *b) {
    enum { TRANSLATION_BUFFER_BYTES = 64 << 20 }; // Unicorn would reserve a gigabyte.
    const uint32_t code = UC_PROT_READ | UC_PROT_EXEC, data = UC_PROT_READ | UC_PROT_WRITE;
    if (uc_open(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS, &b->engine)) {
        return false;
    }
    uc_engine *e = b->engine;
    uc_hook hook;
    bool failed =
        uc_ctl_set_cpu_model(e, UC_CPU_ARM_CORTEX_M4) ||
        uc_ctl_set_tcg_buffer_size(e, TRANSLATION_BUFFER_BYTES) ||
        uc_ctl_tlb_mode(e, UC_TLB_VIRTUAL) ||
        uc_mem_map_ptr(e, 0, NVM_START, code, b->flash) ||
        uc_mem_map_ptr(e, NVM_START, NVM_SIZE, data, b->flash + NVM_START) ||
        uc_mem_map_ptr(e, RAM_START, RAM_SIZE, data, b->ram) ||
        uc_mem_map_ptr(e, BACKUP_RAM_START, BACKUP_RAM_SIZE, data, b->backup_ram) ||
        uc_mem_map(e, FUSES_START, FUSES_SIZE, code) ||
        uc_mmio_map(e, CONSTANTS_START, FLASH_SIZE, on_constant_read, b, NULL, NULL) ||
        uc_mmio_map(e, QSPI_WINDOW_START, QSPI_WINDOW_SIZE, on_qspi_window_read, b,
                    on_qspi_window_write, b) ||
        uc_mmio_map(e, BRIDGES_START, BRIDGE_COUNT * BRIDGE_STRIDE, on_peripheral_read, b,
                    on_peripheral_write, b) ||
        uc_mmio_map(e, SYSTEM_START, SYSTEM_SIZE, on_system_read, b, on_system_write, b) ||
        uc_hook_add(e, &hook, UC_HOOK_BLOCK, on_block, b, 1, 0) || // 1 to 0 means everywhere.
        uc_hook_add(e, &hook, UC_HOOK_TLB_FILL, on_new_page, b, 1, 0) ||
        uc_ctl_exits_enable(e) || // With no end address, a restart keeps the translated code.
        uc_context_alloc(e, &b->interrupted);
    return !failed;
}

// RAM outlives a reset: CircuitPython passes itself the reason for safe mode there.
static bool reset_chip(Board *b, uint8_t cause) {
    close_engine(b);
    memset(&b->chip, 0, sizeof b->chip);
    b->chip.reset_cause = cause;
    b->chip.usb.next_step = NEVER;
    *stored(b, MCLK_HSDIV) = 1;
    if (!open_engine(b)) {
        return false;
    }
    cpu_set(b, UC_ARM_REG_SP, vector(b, 0));
    b->chip.pc = vector(b, 1);
    return true;
}

// Interrupts are looked for at each tick, so an alarm wakes the processor up to 1 ms late.
static void sleep_until_tick(Board *b) {
    uint64_t tick = b->chip.rtc.next_tick, until = tick < b->deadline ? tick : b->deadline;
    b->slept += until - b->now;
    b->now = until;
    b->chip.asleep = until < tick || pending_irq(b) == NO_IRQ;
}

static const char *const NO_ENGINE = "Unicorn could not be set up";

// Executes until something needs attention, and attends to it. Returns a fault's text, or NULL.
static const char *execute(Board *b) {
    b->chip.stop = STOP_NONE;
    uc_err error = uc_emu_start(b->engine, b->chip.pc | THUMB_BIT, 0, 0, 0);
    if (b->chip.stop == STOP_NONE) {
        b->chip.pc = cpu_get(b, UC_ARM_REG_PC);
    }
    if (error) {
        return uc_strerror(error);
    }
    switch (b->chip.stop) {
    case STOP_DEADLINE:
        break;
    case STOP_INTERRUPT:
        enter_handler(b);
        break;
    case STOP_HANDLER_DONE:
        if (!b->chip.in_handler) {
            return "a jump out of flash";
        }
        leave_handler(b);
        break;
    case STOP_RESET:
        return reset_chip(b, RCAUSE_SYST) ? NULL : NO_ENGINE;
    case STOP_NONE: // Unicorn returns by itself only for a wait for an interrupt.
        if (b->chip.pc - 2 >= FLASH_SIZE || halfword(b, b->chip.pc - 2) != THUMB_WFI) {
            return "an unexpected stop";
        }
        b->chip.asleep = pending_irq(b) == NO_IRQ;
        b->chip.check_at = 0;
        break;
    }
    return NULL;
}
