// Prism's rules: push mirrors, and turn those beside you, until the lamps' beams cross every crystal.

#ifndef RULES_H
#define RULES_H

#include <mton.h>

enum { MAX_CELLS = 256, MAX_MIRRORS = 6, MAX_LAMPS = 4 };
enum Tile { WALL, FLOOR, CRYSTAL, LAMP };
// Clockwise.
enum Way { UP, RIGHT, DOWN, LEFT };

// What no move changes. Cells count row by row.
typedef struct Board {
    int width, height, mirror_count, lamp_count;
    uint8_t tiles[MAX_CELLS];
    bool is_fixed[MAX_MIRRORS];
    struct { int cell, way; } lamps[MAX_LAMPS];
} Board;

// What moves change.
typedef struct State {
    uint8_t player, mirrors[MAX_MIRRORS];
    uint8_t rising;  // A bit for each mirror that slants like a `/`.
} State;

extern const mton_rules RULES;

// Sets a bit in `beams` for each side of each cell that light crosses.
void trace(const Board *board, const State *state, uint8_t beams[MAX_CELLS]);

#endif
