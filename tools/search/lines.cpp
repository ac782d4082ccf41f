// Reads "deal cells width" on each line, and answers with the same three numbers and a line's moves
// in hexadecimal, or with "none" for the moves. tools/lines.py runs it.
#include <cstdio>

#include "beam.h"

int main() {
    Beam beam;
    int deal, cells, width;
    while (std::scanf("%d %d %d", &deal, &cells, &width) == 3) {
        auto line = beam.search(Table(deal, cells), width);
        std::printf("%d %d %d", deal, cells, width);
        if (line)
            for (Move move : *line) std::printf(" %03x", move.entry());
        std::puts(line ? " end" : " none");
        std::fflush(stdout);
    }
}
