// A handheld with a SAMD51, at register level, around Unicorn's Cortex-M4.
//
// docs/emulator.md says what is modelled and what is not. Register names are those of the
// SAM D5x/E5x data sheet. Every register remembers what was last written to it, so a peripheral's
// functions deal only with the registers that do more than that. To add a peripheral, name its
// base address in state.h, and list it in on_peripheral_read and on_peripheral_write in bus.c.

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>

// The parts are compiled as one unit, so that the hooks that run at every branch are inlined.
// Each part uses only those above it.
#include "state.h"
#include "clocks.c"
#include "usb.c"
#include "memories.c"
#include "pins.c"
#include "display.c"
#include "bus.c"
#include "cycles.c"
#include "processor.c"

// ---- What board.py calls ------------------------------------------------------------------------

// `flash` and `drive` are whole images. `console_function` is 0 if its address is unknown.
Board *board_new(const Wiring *wiring, const uint8_t *flash, const uint8_t *drive,
                 uint32_t console_function, PatchCallback on_patch, EraseCallback on_erase,
                 ConsoleCallback on_console) {
    enum { ALIGNMENT = 0x4000 };
    Board *b = aligned_alloc(ALIGNMENT, (sizeof *b / ALIGNMENT + 1) * ALIGNMENT);
    if (b) {
        memset(b, 0, sizeof *b);
        memcpy(b->flash, flash, FLASH_SIZE);
        memcpy(b->drive, drive, wiring->drive_size);
        b->wiring = *wiring;
        b->console_function = console_function;
        b->on_patch = on_patch;
        b->on_erase = on_erase;
        b->on_console = on_console;
    }
    return b;
}

void board_free(Board *b) {
    close_engine(b);
    free(b);
}

// Returns a fault's text, or NULL.
const char *board_power_on(Board *b, bool usb) {
    b->usb_plugged = usb;
    b->now = b->slept = b->drive_busy_until = 0;
    memset(b->ram, 0, RAM_SIZE);
    memset(b->backup_ram, 0, BACKUP_RAM_SIZE);
    memset(&b->display, 0, sizeof b->display);
    return reset_chip(b, RCAUSE_POR) ? NULL : NO_ENGINE;
}

// Returns a fault's text, or NULL.
const char *board_run(Board *b, uint64_t deadline, uint32_t buttons, double battery_volts) {
    b->deadline = deadline;
    b->buttons = buttons;
    b->battery_volts = battery_volts;
    const char *fault = NULL;
    while (!fault && b->now < deadline) {
        if (!b->chip.asleep) {
            fault = execute(b);
            continue;
        }
        sleep_until_tick(b);
        if (!b->chip.asleep && *stored(b, PM_SLEEPCFG) == SLEEPMODE_BACKUP) {
            memset(b->ram, 0, RAM_SIZE); // Deep sleep powers it down, and ends in a reset.
            fault = reset_chip(b, RCAUSE_BACKUP) ? NULL : NO_ENGINE;
        }
    }
    return fault;
}

uint64_t board_cycles(const Board *b) {
    return b->now;
}

uint64_t board_cycles_asleep(const Board *b) {
    return b->slept;
}

uint64_t board_pixels_sent(const Board *b) {
    return b->display.pixels_sent;
}

uint32_t board_pc(const Board *b) {
    return b->chip.pc;
}

const uint16_t *board_pixels(const Board *b) {
    return b->display.pixels;
}

uint8_t *board_changes(Board *b) {
    return b->display.changes;
}

bool board_in_deep_sleep(Board *b) {
    return b->chip.asleep && *stored(b, PM_SLEEPCFG) == SLEEPMODE_BACKUP;
}

bool board_is_driven_low(Board *b, int pin) {
    uint32_t outputs = load(stored(b, PORT + pin / 32 * PORT_GROUP_STRIDE + PORT_DIR), 4);
    return outputs >> pin % 32 & 1 && !is_high(b, pin);
}

bool board_panel_asleep(const Board *b) {
    return b->display.asleep;
}

const uint8_t *board_drive(const Board *b) {
    return b->drive;
}

// `bytes` is RANDOM_BYTES long.
void board_set_random(Board *b, const uint8_t *bytes) {
    memcpy(b->random, bytes, RANDOM_BYTES);
    b->random_used = 0;
}
