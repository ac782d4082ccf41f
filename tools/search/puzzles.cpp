// Reads a deal's number on each line, and answers with the puzzles along a careless win of it.
// Each is "goal difficulty traps / the way to it / its solution / a win from there", and ends
// with a semicolon. Moves are in hexadecimal. tools/puzzles.py runs it, and chooses among them.
#include <cmath>
#include <cstdio>
#include <numeric>
#include <unordered_map>

#include "beam.h"

// A goal below CARDS is that card's way home.
constexpr int COLUMN_GOAL = 52, CELLS_GOAL = 53, WIN_GOAL = 54, GOALS = 55;
constexpr int SHORTEST = 2, LONGEST = 7;
constexpr size_t MOST_POSITIONS = 25000;  // More would be a maze, and not a puzzle.
constexpr int TRIES = 400;

// Why the obvious fails, as bits.
constexpr int BEST_LOOKING_FAILS = 1, CARD_STAYS_OUT = 2, RUN_IS_SPLIT = 4;

bool is_reached(const Table &table, int goal) {
    if (goal < CARDS) return table.is_home(goal);
    if (goal == COLUMN_GOAL) return table.empty_columns();
    return goal == CELLS_GOAL ? table.free_cells() == 4 : table.can_finish();
}

struct Answer {
    std::vector<Move> line;    // empty if no way was found
    uint64_t first_moves = 0;  // a bit for each that works, by its place among the legal ones
};

// Visits every position, a move at a time, and so finds all the shortest ways to each goal.
std::array<Answer, GOALS> solve(const Table &start) {
    struct Node {
        Table table;
        uint32_t parent;
        Move move;
        uint64_t first_moves;
    };
    std::array<Answer, GOALS> answers;
    std::vector<Node> nodes{{start, 0, {}, 0}};
    std::unordered_map<uint64_t, uint32_t> seen{{start.key, 0}};
    Move moves[MOST_MOVES];
    for (size_t depth = 1, first = 0; depth <= LONGEST; depth++) {
        size_t end = nodes.size();
        for (uint32_t parent = first; parent < end; parent++) {
            int count = nodes[parent].table.legal_moves(moves);
            if (nodes.size() > MOST_POSITIONS || (!parent && count > 64)) return answers;
            for (int index = 0; index < count; index++) {
                Node child{nodes[parent].table, parent, moves[index],
                           parent ? nodes[parent].first_moves : uint64_t(1) << index};
                child.table.play(child.move);
                auto [place, is_new] = seen.emplace(child.table.key, nodes.size());
                if (is_new) nodes.push_back(child);
                if (place->second >= end) nodes[place->second].first_moves |= child.first_moves;
            }
        }
        for (int goal = 0; goal < GOALS; goal++) {
            Answer &answer = answers[goal];
            if (!answer.line.empty() || is_reached(start, goal)) continue;
            for (size_t index = end; index < nodes.size(); index++) {
                if (!is_reached(nodes[index].table, goal)) continue;
                if (!answer.first_moves)
                    for (size_t at = index; at; at = nodes[at].parent)
                        answer.line.insert(answer.line.begin(), nodes[at].move);
                answer.first_moves |= nodes[index].first_moves;
            }
        }
        first = end;
    }
    return answers;
}

// How far from the goal a position looks to someone who thinks no move ahead.
double distance(const Table &table, int goal) {
    if (is_reached(table, goal)) return -5;
    double far = goal == CELLS_GOAL ? 4 - table.free_cells() : 0.2 * (4 - table.free_cells());
    int lowest_column = TALLEST;
    for (int pile = 0; pile < COLUMNS; pile++) {
        int runs = 0, lowest = CARDS;
        for (int row = 0; row < table.height[pile]; row++) {
            int card = table.column[pile][row];
            runs += !row || !fits(card, table.column[pile][row - 1]);
            if (goal == WIN_GOAL) far += rank_of(card) > lowest;
            if (goal < CARDS && suit_of(card) == suit_of(goal) && card <= goal)
                far += table.height[pile] - 1 - row;
            lowest = std::min(lowest, rank_of(card));
        }
        lowest_column = std::min(lowest_column, runs);
    }
    if (goal < CARDS) far += rank_of(goal) - table.home[suit_of(goal)];
    return far + (goal == COLUMN_GOAL ? lowest_column : 0) + 0.3 * table.cards_out();
}

// How much that player likes each legal move.
std::vector<double> likings(const Table &table, int goal, Move *moves) {
    std::vector<double> weights(table.legal_moves(moves));
    double now = distance(table, goal);
    for (size_t index = 0; index < weights.size(); index++) {
        Table after = table;
        after.play(moves[index]);
        weights[index] = std::exp(2 * (now - distance(after, goal)));
    }
    return weights;
}

// Minus the logarithm of that player's chance to solve it.
double difficulty(const Table &start, int goal, const std::vector<Move> &line) {
    Move moves[MOST_MOVES];
    std::mt19937 random(1);
    int solved = 0;
    for (int attempt = 0; attempt < TRIES; attempt++) {
        Table table = start;
        for (size_t made = 0; made < line.size(); made++) {
            auto weights = likings(table, goal, moves);
            if (weights.empty()) break;
            table.play(moves[std::discrete_distribution<>(weights.begin(), weights.end())(random)]);
        }
        solved += is_reached(table, goal);
    }
    // Where trying hardly ever succeeds, the chance of this very line tells more.
    double chance = 1;
    Table table = start;
    for (Move move : line) {
        auto weights = likings(table, goal, moves);
        int index = 0;
        while (moves[index].entry() != move.entry()) index++;
        chance *= weights[index] / std::accumulate(weights.begin(), weights.end(), 0.0);
        table.play(move);
    }
    return -std::log(std::max(chance, double(solved) / TRIES));
}

int traps(const Table &start, int goal, const Answer &answer) {
    Move moves[MOST_MOVES];
    auto weights = likings(start, goal, moves);
    int best = std::max_element(weights.begin(), weights.end()) - weights.begin();
    int found = answer.first_moves >> best & 1 ? 0 : BEST_LOOKING_FAILS;
    Table table = start;
    for (Move move : answer.line) {
        int lifted = move.source < COLUMNS ? table.height[move.source] - move.count : 0;
        if (lifted && fits(table.column[move.source][lifted], table.column[move.source][lifted - 1]))
            found |= RUN_IS_SPLIT;
        if (move.target < COLUMNS && table.is_next(table.top(move.target))) found |= CARD_STAYS_OUT;
        table.play(move);
    }
    return found;
}

void print(const std::vector<Move> &line) {
    std::printf(" /");
    for (Move move : line) std::printf(" %03x", move.entry());
}

void mine(Beam &beam, const Table &table, const std::vector<Move> &way) {
    auto answers = solve(table);
    for (int goal = 0; goal < GOALS; goal++) {
        const Answer &answer = answers[goal];
        if (answer.line.size() < SHORTEST || __builtin_popcountll(answer.first_moves) > 2) continue;
        if (goal < CARDS && (goal + way.size() / 4) % 3) continue;  // There are plenty of these.
        Table after = table;
        for (Move move : answer.line) after.play(move);
        if (auto win = beam.search(after, 30)) {
            std::printf("%d %.3f %d", goal, difficulty(table, goal, answer.line),
                        traps(table, goal, answer));
            print(way), print(answer.line), print(*win);
            std::printf(";");
        }
    }
}

int main() {
    Beam beam;
    for (int deal; std::scanf("%d", &deal) == 1; std::fflush(stdout)) {
        Table table(deal, 4);
        std::vector<Move> way;
        // So narrow a search crowds the cells, as people do.
        auto line = beam.search(table, 6).value_or(std::vector<Move>());
        for (Move move : line) {
            table.play(move);
            way.push_back(move);
            size_t left = line.size() - way.size();
            if (way.size() % 4 == 0 || (SHORTEST <= left && left < LONGEST)) mine(beam, table, way);
        }
        std::puts("");
    }
}
