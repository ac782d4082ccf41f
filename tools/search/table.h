// The rules of FreeCell with safe autoplay, made for speed. Cards, piles and moves have the
// numbers that the engine gives them, and the engine replays whatever is found here.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

constexpr int CARDS = 52, COLUMNS = 8, FIRST_CELL = 8, HOME = 12, TALLEST = 19;
constexpr int COLUMN_FLOOR = 52, CELL_FLOOR = 53, NO_CARD = 54;
constexpr int MOST_MOVES = 256;

inline int rank_of(int card) { return card >> 2; }  // 0 for an ace
inline int suit_of(int card) { return card & 3; }
inline bool fits(int card, int base) {
    int suits = card ^ base;
    return rank_of(base) - rank_of(card) == 1 && ((suits ^ suits >> 1) & 1);
}

struct Move {
    uint8_t source, target, count;
    int entry() const { return source | target << 4 | count << 8; }
};

// A random number for each card on each base. All columns share one floor, and so do all cells,
// so positions that differ only in the order of their piles have the same key.
inline const auto LYING_ON = [] {
    std::array<std::array<uint64_t, NO_CARD>, CARDS> keys;
    std::mt19937_64 random;
    for (auto &card : keys)
        for (auto &key : card) key = random();
    return keys;
}();

struct Table {
    uint64_t key = 0;
    uint8_t column[COLUMNS][TALLEST] = {}, height[COLUMNS] = {};
    uint8_t cell[4] = {NO_CARD, NO_CARD, NO_CARD, NO_CARD};
    uint8_t home[4] = {};  // how many cards of each suit
    uint8_t cells = 4;
    uint8_t touched = 0xFF;  // a bit for each column that has changed since it was last cleared

    // Microsoft's deal, with its safe cards already home.
    Table(uint32_t number, int open_cells) : cells(open_cells) {
        uint8_t deck[CARDS];
        for (int card = 0; card < CARDS; card++) deck[card] = card;
        for (int left = CARDS; left; left--) {
            number = 214013 * number + 2531011;
            int slot = (number >> 16 & 0x7FFF) % left;
            put(deck[slot], (CARDS - left) % COLUMNS);
            deck[slot] = deck[left - 1];
        }
        autoplay();
    }

    int top(int pile) const {
        if (pile >= FIRST_CELL) return cell[pile - FIRST_CELL];
        return height[pile] ? column[pile][height[pile] - 1] : NO_CARD;
    }
    int cards_out() const { return CARDS - home[0] - home[1] - home[2] - home[3]; }
    int free_cells() const { return std::count(cell, cell + cells, NO_CARD); }
    int empty_columns() const { return std::count(height, height + COLUMNS, 0); }
    bool is_home(int card) const { return rank_of(card) < home[suit_of(card)]; }
    bool is_next(int card) const { return card < CARDS && rank_of(card) == home[suit_of(card)]; }
    bool is_safe(int card) const {
        int rank = rank_of(card), suit = suit_of(card);
        return is_next(card) && (rank < 2 || (home[suit ^ 1] >= rank && home[suit ^ 2] >= rank));
    }

    // Whether the game is won, or moves home alone would win it.
    bool can_finish() const {
        Table rest = *this;
        rest.send_home<false>();
        return !rest.cards_out();
    }

    void play(Move move) {
        uint8_t run[TALLEST];
        for (int index = 0; index < move.count; index++) run[index] = take(move.source);
        for (int index = move.count; index--;) put(run[index], move.target);
        autoplay();
    }

    // Every move that changes the position, using only the first free cell and empty column.
    int legal_moves(Move *moves) const {
        int found = 0;
        int spare_cell = std::find(cell, cell + cells, NO_CARD) - cell;
        int spare_column = std::find(height, height + COLUMNS, 0) - height;
        int longest = (free_cells() + 1) << empty_columns();
        auto add = [&](int source, int target, int count) {
            moves[found++] = {uint8_t(source), uint8_t(target), uint8_t(count)};
        };
        for (int source = 0; source < FIRST_CELL + cells; source++) {
            int card = top(source);
            if (card == NO_CARD) continue;
            bool in_column = source < FIRST_CELL;
            int run = in_column ? run_length(source) : 1;
            if (is_next(card)) add(source, HOME + suit_of(card), 1);
            for (int target = 0; target < COLUMNS; target++) {
                int base = top(target), count = rank_of(base) - rank_of(card);
                if (base == NO_CARD || count < 1 || count > run || count > longest) continue;
                if (fits(in_column ? column[source][height[source] - count] : card, base))
                    add(source, target, count);
            }
            if (spare_column < COLUMNS)
                for (int count = std::min(run, longest / 2); count; count--)
                    if (!in_column || count < height[source]) add(source, spare_column, count);
            if (in_column && spare_cell < cells) add(source, FIRST_CELL + spare_cell, 1);
        }
        return found;
    }

  private:
    int run_length(int pile) const {
        const uint8_t *cards = column[pile];
        int first = height[pile] - 1;
        while (first && fits(cards[first], cards[first - 1])) first--;
        return height[pile] - first;
    }

    int base_of(int pile) const {
        if (pile >= FIRST_CELL) return CELL_FLOOR;
        return height[pile] ? top(pile) : COLUMN_FLOOR;
    }

    int take(int pile) {
        int card = top(pile);
        if (pile >= FIRST_CELL) {
            cell[pile - FIRST_CELL] = NO_CARD;
        } else {
            height[pile]--;
            touched |= 1 << pile;
        }
        key ^= LYING_ON[card][base_of(pile)];
        return card;
    }

    void put(int card, int pile) {
        if (pile >= HOME) {
            home[suit_of(card)]++;
            return;
        }
        key ^= LYING_ON[card][base_of(pile)];
        if (pile >= FIRST_CELL) {
            cell[pile - FIRST_CELL] = card;
        } else {
            column[pile][height[pile]++] = card;
            touched |= 1 << pile;
        }
    }

    template <bool safe_only> void send_home() {
        for (bool moved = true; moved;) {
            moved = false;
            for (int pile = 0; pile < HOME; pile++)
                while (safe_only ? is_safe(top(pile)) : is_next(top(pile))) {
                    put(take(pile), HOME);
                    moved = true;
                }
        }
    }

    void autoplay() { send_home<true>(); }
};
