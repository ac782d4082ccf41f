// ---- What instructions cost, after the Cortex-M4 Technical Reference Manual ---------------------

enum { THUMB_BIT = 1, THUMB_FIRST_WIDE = 0xe800, THUMB_NOP = 0xbf00, THUMB_WFI = 0xbf30 };
enum { SINGLE_LOAD = -1 }; // In place of a cost, which depends on the instruction before.

static uint16_t halfword(const Board *b, uint32_t address) {
    return load(b->flash + address, 2);
}

static int narrow_cycles(uint16_t op) {
    bool load_literal = (op & 0xf800) == 0x4800;
    bool load_indexed = (op & 0xf000) == 0x5000 && (op & 0x0e00) >= 0x0600;
    bool load_offset = op >= 0x6000 && op < 0xa000 && op & 0x0800;
    if (load_literal || load_indexed || load_offset) {
        return SINGLE_LOAD;
    }
    if ((op & 0xf600) == 0xb400) { // PUSH, POP
        return 1 + __builtin_popcount(op & 0x1ff);
    }
    if ((op & 0xf000) == 0xc000) { // LDM, STM
        return 1 + __builtin_popcount(op & 0xff);
    }
    return 1;
}

static int wide_cycles(uint16_t op, uint16_t rest) {
    if ((op & 0xfe40) == 0xe800) { // LDM, STM
        return 1 + __builtin_popcount(rest);
    }
    if ((op & 0xfff0) == 0xe8d0 && (rest & 0xffe0) == 0xf000) { // TBB, TBH
        return 2;
    }
    if ((op & 0xfe40) == 0xe840) { // LDRD, STRD, LDREX, STREX
        return 3;
    }
    if ((op & 0xfe10) == 0xf810) { // LDR, of any width
        return SINGLE_LOAD;
    }
    if ((op & 0xffd0) == 0xfb90) { // SDIV, UDIV: from 2 to 12
        return 6;
    }
    if ((op & 0xee00) == 0xec00) { // VLDR, VSTR and their kin
        return 2;
    }
    if ((op & 0xffb0) == 0xee80 && (rest & 0x0f50) == 0x0a00) { // VDIV
        return 14;
    }
    return 1;
}

// Recognises the two ways to compile "count down, doing nothing". Skipping such a loop saves time
// and keeps the delay at its intended length; one that is missed just runs, up to twice as long.
static int delay_register(const Board *b, uint32_t address) {
    enum { SUBS_ONE = 0x3801, BNE_TO_NOP = 0xd1fc, B_TO_CBNZ = 0xe7fa, CBNZ_TO_NOP = 0xb900 };
    uint16_t subtract = halfword(b, address + 2), branch = halfword(b, address + 4);
    int counter = subtract >> 8 & 7;
    if (halfword(b, address) != THUMB_NOP || subtract != (SUBS_ONE | counter << 8)) {
        return -1;
    }
    bool tested_first = branch == B_TO_CBNZ && address >= 4 &&
                        halfword(b, address - 4) == (CBNZ_TO_NOP | counter);
    return branch == BNE_TO_NOP || tested_first ? counter : -1;
}

static Block measure_block(const Board *b, uint32_t start, uint32_t size) {
    Block block = {.size = size, .delay_register = delay_register(b, start)};
    bool after_load = false;
    for (uint32_t address = start; address < start + size;) {
        uint16_t op = halfword(b, address);
        bool wide = op >= THUMB_FIRST_WIDE;
        int cycles = wide ? wide_cycles(op, halfword(b, address + 2)) : narrow_cycles(op);
        int load_cycles = after_load ? 1 : 2; // Neighbouring loads overlap.
        after_load = cycles == SINGLE_LOAD;
        block.cycles += after_load ? load_cycles : cycles;
        address += wide ? 4 : 2;
    }
    return block;
}

static void skip_delay(Board *b, int counter) {
    enum { WORTH_SKIPPING = 8 };
    uint32_t turns = cpu_get(b, UC_ARM_REG_R0 + counter);
    if (turns > WORTH_SKIPPING) {
        cpu_set(b, UC_ARM_REG_R0 + counter, 1);
        b->now += (uint64_t)DELAY_TURN_CYCLES * (turns - 1);
    }
}
