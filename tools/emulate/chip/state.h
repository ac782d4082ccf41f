// ---- The timing model. All times are in processor cycles. ---------------------------------------

#define CPU_HZ 120000000ull
#define MS (CPU_HZ / 1000)
#define NEVER UINT64_MAX

enum {
    BRANCH_CYCLES = 2,     // Refilling the pipeline.
    CACHE_MISS_CYCLES = 6, // The internal flash's wait states.
    INTERRUPT_CYCLES = 24, // Entry and return together.
    PERIPHERAL_CYCLES = 2, // Crossing a bus bridge.
    DELAY_TURN_CYCLES = 4, // What CircuitPython's microsecond delay loop is calibrated for.
    SPI_BYTE_CYCLES = 40,  // 24 MHz.
    DRIVE_READ_BYTE_CYCLES = 6,
    DRIVE_WRITE_BYTE_CYCLES = 24,
    DRIVE_POLL_CYCLES = MS / 5, // Longer than a real poll, so that waiting is quick to emulate.
    DRIVE_ERASE_CYCLES = 45 * MS,
    DRIVE_PAGE_CYCLES = 6 * MS / 10,
    NVM_ERASE_CYCLES = 50 * MS,
    NVM_PAGE_CYCLES = 15 * MS / 10,
    USB_STEP_CYCLES = 100 * MS,
};

enum { CACHE_LINE_BYTES = 16, CACHE_SETS = 64, CACHE_WAYS = 4 };

// ---- The memory map -----------------------------------------------------------------------------

#define FLASH_SIZE 0x80000u
#define FIRMWARE_START 0x4000u // After the bootloader. The vector table is here.
#define NVM_START 0x7e000u     // microcontroller.nvm: the flash's last erase block.
#define NVM_SIZE (FLASH_SIZE - NVM_START)
#define FUSES_START 0x800000u // Calibration values and the serial number: all zero here.
#define FUSES_SIZE 0x10000u
#define HANDLER_RETURN FUSES_START // Any address that can be executed and is not in flash.
#define QSPI_WINDOW_START 0x4000000u
#define QSPI_WINDOW_SIZE 0x1000000u
#define CONSTANTS_START 0x10000000u // Not on the chip: see on_new_page.
#define RAM_START 0x20000000u
#define RAM_SIZE 0x30000u
#define BRIDGES_START 0x40000000u
#define BRIDGE_COUNT 4u
#define BRIDGE_STRIDE 0x1000000u
#define BRIDGE_USED 0x40000u
#define PERIPHERAL_STRIDE 0x400u
#define BACKUP_RAM_START 0x47000000u
#define BACKUP_RAM_SIZE 0x2000u
#define SYSTEM_START 0xe0000000u // The processor's own registers.
#define SYSTEM_SIZE 0x10000u
#define LARGEST_DRIVE 0x800000u
#define DRIVE_SECTOR_SIZE 0x1000u

enum {
    PAC = 0x40000000,
    PM = 0x40000400,
    MCLK = 0x40000800,
    RSTC = 0x40000c00,
    OSCCTRL = 0x40001000,
    OSC32KCTRL = 0x40001400,
    SUPC = 0x40001800,
    RTC = 0x40002400,
    USB = 0x41000000,
    NVMCTRL = 0x41004000,
    CMCC = 0x41006000,
    PORT = 0x41008000,
    DMAC = 0x4100a000,
    TRNG = 0x42002800,
    QSPI = 0x42003400,
    SERCOM4 = 0x43000000, // 5, 6 and 7 follow it.
    ADC0 = 0x43001c00,
    ADC1 = 0x43002000,
    DAC = 0x43002400,
};

enum { NO_IRQ = -1, RTC_IRQ = 11, USB_IRQ = 80, FIRST_IRQ_VECTOR = 16 };
enum { PANEL_SIDE = 320 }; // The controller has more memory than the glass shows.
enum { PORT_GROUPS = 4, BUTTON_COUNT = 8, NO_PIN = -1 };
enum { USB_ENDPOINTS = 8, RANDOM_BYTES = 4096 };

// ---- State --------------------------------------------------------------------------------------

// How a board connects the chip. wiring.py repeats this layout. A pin is 32 * group + number.
typedef struct {
    int32_t drive_size, flash_id, sercom, command_pin, select_pin;
    int32_t latch_pin, clock_pin, out_pin; // The buttons' shift register.
    int32_t button_pins[BUTTON_COUNT];     // Buttons that pull a pin low.
    int32_t stick_x, stick_y;              // Inputs of ADC1.
    int32_t battery;                       // An input of ADC0.
} Wiring;

typedef enum { STOP_NONE, STOP_DEADLINE, STOP_INTERRUPT, STOP_HANDLER_DONE, STOP_RESET } Stop;

// What is known about one straight run of instructions.
typedef struct {
    uint16_t size;
    uint16_t cycles;
    int8_t delay_register; // The counter, if this is the body of a delay loop; otherwise -1.
} Block;

// Everything that a reset clears.
typedef struct {
    uint32_t pc;           // Where to carry on, while the engine is stopped.
    uint32_t next_address; // Where the last block falls through to.
    uint64_t check_at;     // When to look for an interrupt again.
    Stop stop;
    bool asleep, in_handler, reset_requested;
    uint8_t reset_cause;
    bool spi_received;
    uint32_t pins[PORT_GROUPS];
    unsigned button_shown;
    struct {
        bool enabled;
        uint32_t last_line, lines[CACHE_SETS][CACHE_WAYS];
        uint8_t victim[CACHE_SETS];
    } cache;
    struct {
        uint64_t started, next_tick;
        uint16_t enabled, flags, armed;
    } rtc;
    struct {
        uint64_t next_step;
        bool resetting, bus_was_reset, masked;
        uint8_t flags, endpoint_flags[USB_ENDPOINTS];
        bool wants_data[USB_ENDPOINTS], has_data[USB_ENDPOINTS];
    } usb;
    uint8_t registers[BRIDGE_COUNT * BRIDGE_USED + sizeof(uint64_t)];
    uint8_t system_registers[SYSTEM_SIZE + sizeof(uint64_t)];
} Chip;

// One rectangle of pixels that was sent to the display. native.py repeats this layout.
typedef struct {
    double began, ended;
    double changed_at;                // When a pixel last took a new value; 0 if none did.
    int32_t left, top, right, bottom; // Around the pixels that did.
    uint64_t slept;                   // The cycles for which the processor had slept by then.
} Patch;

typedef struct {
    uint8_t command, arguments[4];
    unsigned received;
    int left, right, top, bottom, x, y;
    bool asleep;
    uint64_t pixels_sent;
    Patch patch;
    uint16_t pixels[PANEL_SIDE * PANEL_SIDE];
    uint8_t changes[PANEL_SIDE * PANEL_SIDE]; // Of each pixel, up to 255.
} Display;

typedef void (*PatchCallback)(const Patch *patch);
typedef void (*EraseCallback)(double now_ms, const char *memory, uint32_t offset);
typedef void (*ConsoleCallback)(const uint8_t *text, uint32_t length);

typedef struct {
    // First, because Unicorn needs these three to start on page boundaries.
    uint8_t flash[FLASH_SIZE], ram[RAM_SIZE], backup_ram[BACKUP_RAM_SIZE];
    uint8_t drive[LARGEST_DRIVE];
    Wiring wiring;
    uc_engine *engine;
    uc_context *interrupted;
    uint64_t now, deadline, slept, drive_busy_until;
    uint8_t random[RANDOM_BYTES];
    uint32_t random_used, buttons, console_function;
    double battery_volts;
    bool usb_plugged;
    PatchCallback on_patch;
    EraseCallback on_erase;
    ConsoleCallback on_console;
    Chip chip;
    Display display;
    Block blocks[FLASH_SIZE / 2];
} Board;

static double now_ms(const Board *b) {
    return (double)b->now / MS;
}

static uint32_t load(const uint8_t *bytes, unsigned size) {
    uint32_t value = 0;
    memcpy(&value, bytes, size < sizeof value ? size : sizeof value);
    return value;
}

static bool is_high(const Board *b, int pin) {
    return pin != NO_PIN && b->chip.pins[pin / 32] >> pin % 32 & 1;
}

static uint8_t *stored(Board *b, uint32_t address) {
    uint32_t bridge = address / BRIDGE_STRIDE % BRIDGE_COUNT;
    return b->chip.registers + bridge * BRIDGE_USED + address % BRIDGE_USED;
}

// Follows a pointer that the firmware gave. NULL unless all of it is in flash or in RAM.
static uint8_t *memory_at(Board *b, uint32_t address, uint32_t length) {
    uint64_t end = (uint64_t)address + length;
    if (end <= FLASH_SIZE) {
        return b->flash + address;
    }
    if (address >= RAM_START && end <= RAM_START + RAM_SIZE) {
        return b->ram + (address - RAM_START);
    }
    return NULL;
}

static uint32_t cpu_get(Board *b, int name) {
    uint32_t value = 0;
    uc_reg_read(b->engine, name, &value);
    return value;
}

static void cpu_set(Board *b, int name, uint32_t value) {
    uc_reg_write(b->engine, name, &value);
}

// Every callback for a load or a store starts here. To call one, Unicorn writes out the IT state
// and never clears it again. Left set, it would make the next block's first instructions
// conditional.
static Board *in_access(void *user) {
    enum { CPSR_IT_BITS = 0x0600fc00 };
    uint32_t status = cpu_get(user, UC_ARM_REG_CPSR);
    if (status & CPSR_IT_BITS) {
        cpu_set(user, UC_ARM_REG_CPSR, status & ~CPSR_IT_BITS);
    }
    return user;
}
