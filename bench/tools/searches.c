// The puzzles of src/searches.rs, as a C game's rules: searches PACK hanoi|tiles

#include <mton.h>

static void start_hanoi(const mton_level *level, void *board, void *state, mton_problems *problems) {}

static uint32_t top(uint32_t pegs, uint32_t peg) {
    uint32_t others = pegs ^ peg * 0x155555;
    return (uint32_t)__builtin_ctz((~(others | others >> 1) & 0x155555) | 1u << 31);
}

static bool step_hanoi(const void *board, void *state, char move) {
    uint32_t *pegs = state, from = move >> 2 & 3, to = move & 3, disc = top(*pegs, from);
    if (disc >= top(*pegs, to)) return false;
    *pegs ^= (from ^ to) << disc;
    return true;
}

static bool is_hanoi_won(const void *board, const void *state) { return *(const uint32_t *)state == UINT32_MAX; }

static void start_tiles(const mton_level *level, void *board, void *state, mton_problems *problems) {
    *(uint64_t *)state = 0x9876543210;
}

static bool step_tiles(const void *board, void *state, char move) {
    uint64_t *tiles = state;
    int how = move - 'f', gap = (int)(*tiles >> 40), other = gap + how;
    if (other < 0 || other >= 10 || (how != 5 && how != -5 && other / 5 != gap / 5)) return false;
    uint64_t tile = *tiles >> 4 * other & 15;
    *tiles = ((*tiles & 0xffffffffff) ^ tile << 4 * other ^ tile << 4 * gap) | (uint64_t)other << 40;
    return true;
}

static bool are_tiles_won(const void *board, const void *state) { return *(const uint64_t *)state == UINT64_MAX; }

int main(int argc, char **argv) {
    mton_rules hanoi = {"hanoi", "ABCDFGHIKLMN", 0, 4, start_hanoi, step_hanoi, is_hanoi_won, NULL};
    mton_rules tiles = {"tiles", "akeg", 0, 8, start_tiles, step_tiles, are_tiles_won, NULL};
    mton_pack *pack;
    mton_level level;
    mton_play *play;
    mton_solution found;
    return argc != 3 || mton_pack_open(argv[1], &pack) || mton_level_get(pack, mton_index(0), MTON_OUT(level)) ||
           mton_play_open(strcmp(argv[2], "hanoi") ? &tiles : &hanoi, sizeof hanoi, &level.ref, &play) ||
           mton_play_solve(play, UINT32_MAX, 1 << 30, MTON_OUT(found)) || found.outcome != MTON_OUTCOME_UNSOLVABLE;
}
