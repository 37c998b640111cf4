// Counts from 1 to the level's width, by adding one or by doubling. `--rules` answers the packer.

#include "check.h"

typedef struct State { uint32_t number; char ballast[200]; } State;

static void start(const mton_level *level, void *board, void *state, mton_problems *problems) {
    *(uint32_t *)board = level->width;
    *(uint32_t *)state = 1;
    if (level->height > 1) mton_problems_add(problems, 0, 1, "one row is enough", "delete the others");
}

static bool step(const void *board, void *state, char move) {
    uint32_t *number = (uint32_t *)state;
    if (move == '+') ++*number;
    if (move == '*') *number *= 2;
    return *number <= *(const uint32_t *)board;
}

static bool is_won(const void *board, const void *state) { return *(const uint32_t *)state == *(const uint32_t *)board; }

int main(int argc, char **argv) {
    mton_rules rules = {"count", "+*.", sizeof(uint32_t), sizeof(uint32_t), start, step, is_won, NULL};
    if (argc > 1 && strcmp(argv[1], "--rules") == 0) return (int)mton_rules_serve(MTON_OUT(rules));

    mton_pack *pack;
    mton_level level, tall;
    mton_play *play;
    mton_play_info now;
    mton_solution found;
    bool counted;
    OK(mton_pack_open("game.mton", &pack));
    OK(mton_level_with_id(pack, "ten", MTON_OUT(level)));
    OK(mton_level_with_id(pack, "tall", MTON_OUT(tall)));
    CHECK(mton_play_open(MTON_OUT(rules), &tall.ref, &play) == MTON_REFUSED && !play);
    CHECK(strstr(mton_message(), "at 0,1: one row is enough") && strstr(mton_message(), "delete the others"));

    for (; rules.state_size <= sizeof(State); rules.state_size += 4) {
        OK(mton_play_open(MTON_OUT(rules), &level.ref, &play));
        OK(mton_play_solve(play, UINT32_MAX, 1 << 20, MTON_OUT(found)));
        CHECK(found.outcome == MTON_OUTCOME_SOLVED && strcmp(found.moves, "+*+*") == 0);
        for (const char *move = "*?.*+**"; *move; move++) OK(mton_play_make(play, *move, &counted));
        OK(mton_play_get(play, MTON_OUT(now)));
        CHECK(!counted && now.is_won && now.move_count == 4 && strcmp(now.moves, "**+*") == 0);
        OK(mton_play_undo(play, 2));
        OK(mton_play_solve(play, UINT32_MAX, 1 << 20, MTON_OUT(found)));
        OK(mton_play_get(play, MTON_OUT(now)));
        CHECK(*(const uint32_t *)now.state == 4 && strcmp(now.moves, "**") == 0 && strcmp(found.moves, "+*") == 0);
        OK(mton_play_solve(play, UINT32_MAX, 1, MTON_OUT(found)));
        CHECK(found.outcome == MTON_OUTCOME_GAVE_UP && !*found.moves);
        mton_play_close(play);
    }
    rules.moves = "++";
    CHECK(mton_play_open(MTON_OUT(rules), &level.ref, &play) == MTON_BAD_ARGUMENT);
    mton_pack_close(pack);
    return 0;
}
