// A beam search for a short win: it goes a move at a time, and keeps the most promising positions.
#pragma once

#include <optional>

#include "table.h"

// What makes a position worse. The weights were tuned for short lines on deals above 32,000.
enum Burden {
    CARD_OUT,
    OVER_LOWER_CARD,  // a card above a lower one in its column, so that it will have to move
    OVER_OWN_SUIT,    // on top of that, if the lower one is of its suit
    CARRIED,          // instead of both, if it fits the card beneath and can move with it
    NOT_IN_RUN,       // any card that does not fit the card beneath
    COVERS_NEXT,      // each card above a suit's next card,
    COVERS_SECOND,    // and above the one after that
    CELL_IN_USE,
    LAST_CELL_IN_USE,
    COLUMN_IN_USE,
    NO_EMPTY_COLUMN,
    KING_OFF_FLOOR,
    BURDENS
};
inline int WEIGHT[BURDENS] = {18, 108, 12, 10, 80, 23, 5, 160, 64, 137, 13, 63};

class Beam {
  public:
    // The moves up to the first position in which Finish is on offer, or nothing.
    std::optional<std::vector<Move>> search(const Table &start, size_t width) {
        if (start.can_finish()) return std::vector<Move>();
        seen.assign(size_t(1) << (64 - __builtin_clzll(width * SEEN_PER_WIDTH)), 0);
        steps.clear();
        level.assign(1, Node{start});
        level[0].weigh();
        is_new(start.key);
        while (!level.empty() && steps.size() < LONGEST) {
            if (auto last = expand()) return line_to(*last);
            keep_best(width);
        }
        return std::nullopt;
    }

  private:
    static constexpr size_t LONGEST = 120, SEEN_PER_WIDTH = 64;

    struct Step {
        int burden;
        uint32_t parent;
        Move move;
    };

    struct Node {
        Table table;
        int16_t column_burden[COLUMNS] = {};
        uint8_t place[CARDS] = {};  // the column of each card in a column, and its row times 8
        uint8_t blocked = 0;        // a bit for each column with a card over its own suit

        int weigh() {
            for (int pile = 0; pile < COLUMNS; pile++)
                if (table.touched >> pile & 1) weigh_column(pile);
            table.touched = 0;
            int free_cells = table.free_cells(), empty_columns = table.empty_columns();
            int burden = WEIGHT[CARD_OUT] * table.cards_out() - WEIGHT[CELL_IN_USE] * free_cells +
                         WEIGHT[LAST_CELL_IN_USE] * !free_cells -
                         WEIGHT[COLUMN_IN_USE] * empty_columns +
                         WEIGHT[NO_EMPTY_COLUMN] * !empty_columns;
            for (int own : column_burden) burden += own;
            for (int suit = 0; suit < 4; suit++) {
                int next = table.home[suit] * 4 + suit;
                burden += WEIGHT[COVERS_NEXT] * cover(next) + WEIGHT[COVERS_SECOND] * cover(next + 4);
            }
            return burden;
        }

        int cover(int card) const {
            if (card >= CARDS) return 0;
            int pile = place[card] & 7, row = place[card] >> 3;
            bool still_there = row < table.height[pile] && table.column[pile][row] == card;
            return still_there ? table.height[pile] - 1 - row : 0;
        }

        void weigh_column(int pile) {
            int burden = 0, lowest = CARDS, lowest_of[4] = {CARDS, CARDS, CARDS, CARDS};
            blocked &= ~(1 << pile);
            for (int row = 0; row < table.height[pile]; row++) {
                int card = table.column[pile][row], rank = rank_of(card);
                bool in_run = row && fits(card, table.column[pile][row - 1]);
                bool over_own_suit = rank > lowest_of[suit_of(card)];
                place[card] = pile | row << 3;
                blocked |= over_own_suit << pile;
                if (row && !in_run) burden += WEIGHT[NOT_IN_RUN];
                if (row && rank == 12) burden += WEIGHT[KING_OFF_FLOOR];
                if (rank > lowest)
                    burden += in_run ? WEIGHT[CARRIED]
                                     : WEIGHT[OVER_LOWER_CARD] + WEIGHT[OVER_OWN_SUIT] * over_own_suit;
                lowest = std::min(lowest, rank);
                if (!over_own_suit) lowest_of[suit_of(card)] = rank;
            }
            column_burden[pile] = burden;
        }
    };

    std::vector<Node> level, next_level;
    std::vector<Step> children;
    std::vector<std::vector<Step>> steps;
    std::vector<uint64_t> seen;

    // A newer key takes an older one's slot, which costs at worst a position searched twice.
    bool is_new(uint64_t key) {
        uint64_t &slot = seen[key & (seen.size() - 1)];
        bool fresh = slot != key;
        slot = key;
        return fresh;
    }

    // Weigh every child of the level. Returns a move that ends the search, if there is one.
    std::optional<Step> expand() {
        std::optional<Step> finishing;
        children.clear();
        Move moves[MOST_MOVES];
        for (uint32_t parent = 0; parent < level.size(); parent++)
            for (int index = level[parent].table.legal_moves(moves); index--;) {
                Node child = level[parent];
                child.table.play(moves[index]);
                // An outright win saves the move that Finish counts.
                if (!child.table.cards_out()) return Step{0, parent, moves[index]};
                if (!is_new(child.table.key)) continue;
                children.push_back({child.weigh(), parent, moves[index]});
                if (!finishing && !child.blocked && child.table.can_finish())
                    finishing = children.back();
            }
        return finishing;
    }

    void keep_best(size_t width) {
        if (children.size() > width) {
            std::nth_element(children.begin(), children.begin() + width, children.end(),
                             [](const Step &a, const Step &b) { return a.burden < b.burden; });
            children.resize(width);
        }
        next_level.clear();
        for (const Step &step : children) {
            Node &child = next_level.emplace_back(level[step.parent]);
            child.table.play(step.move);
            child.weigh();
        }
        level.swap(next_level);
        steps.push_back(children);
    }

    std::vector<Move> line_to(Step step) const {
        std::vector<Move> line{step.move};
        for (size_t depth = steps.size(); depth--;) {
            step = steps[depth][step.parent];
            line.push_back(step.move);
        }
        std::reverse(line.begin(), line.end());
        return line;
    }
};
