// Prism, a puzzle of lamps and mirrors. The next run goes on from where this one ends.
//
//     prism PACK [SAVE_FOLDER [KEYS]]      KEYS are played in place of the keyboard.
//     prism --rules                        answers the packer, as assets/pack.toml says.
//
// In KEYS, u d l r walk, x turns mirrors, z undoes, 0 restarts, h plays a hint, and n and p change the level.

#include <stdio.h>

#include "window.h"

enum { MAX_MOVES = 1024, HINT_MILLISECONDS = 1000, HINT_MEMORY = 64 << 20 };

static const mton_game GAME = {"mton-prism", 1};

typedef struct Profile {
    mton_progress *progress;
    // The run in hand: its level's id, what that level was like, and its moves.
    char level[256];
    uint64_t gameplay_hash;
    char moves[MAX_MOVES];
} Profile;

static void save_profile(mton_archive *archive, void *value) {
    Profile *profile = value;
    MTON_ADD(archive, 1, MTON_PROGRESS, profile, progress);
    MTON_ADD_TEXT(archive, 1, profile, level);
    MTON_ADD(archive, 1, MTON_U64, profile, gameplay_hash);
    MTON_ADD_TEXT(archive, 1, profile, moves);
}
#define PROFILE MTON_STRUCT(Profile, save_profile)

static Profile profile;
static mton_pack *pack;
static mton_level level;
static mton_play *play;
static const char *advice = "";

static mton_play_info position(void) {
    mton_play_info now;
    check(mton_play_get(play, MTON_OUT(now)));
    return now;
}

static void begin(void) {
    mton_play_close(play);
    check(mton_play_open(MTON_OUT(RULES), &level.ref, &play));
}

static void remember(void) {
    snprintf(profile.level, sizeof profile.level, "%.*s", MTON_PRINTF_ARGS(level.id));
    snprintf(profile.moves, sizeof profile.moves, "%s", position().moves);
    profile.gameplay_hash = level.gameplay_hash;
}

// The first level with an index from `first` on, going by `step`, since a reload may leave gaps.
static bool find_level(int64_t first, int step) {
    enum { FURTHEST = 64 };
    for (int64_t index = first; index >= 0 && index < first + FURTHEST; index += step)
        if (mton_level_get(pack, mton_index((uint32_t)index), MTON_OUT(level)) == MTON_OK) return true;
    return false;
}

// The run starts over if its level has been edited.
static void resume(void) {
    if (mton_level_with_id(pack, profile.level, MTON_OUT(level)) && !find_level(0, 1)) check(MTON_NOT_FOUND);
    begin();
    if (level.gameplay_hash == profile.gameplay_hash)
        for (const char *move = profile.moves; *move; move++) check(mton_play_make(play, *move, NULL));
    remember();
}

static void act(char key) {
    mton_solution solution;
    advice = "";
    if (key == 'z' || key == '0') {
        check(mton_play_undo(play, key == 'z' ? 1 : UINT32_MAX));
    } else if (key == 'n' || key == 'p') {
        int step = key == 'n' ? 1 : -1;
        if (find_level((int64_t)level.index + step, step)) begin();
    } else if (!position().is_won) {
        if (key == 'h') {
            check(mton_play_solve(play, HINT_MILLISECONDS, HINT_MEMORY, MTON_OUT(solution)));
            if (solution.outcome == MTON_OUTCOME_UNSOLVABLE) advice = ", and no way to win: press Z";
            if (solution.outcome == MTON_OUTCOME_GAVE_UP) advice = ", and no hint in time";
            key = solution.moves[0];
        }
        check(mton_play_make(play, key, NULL));
        mton_play_info now = position();
        if (now.is_won) check(mton_progress_record_win(profile.progress, &level.ref, now.move_count, now.moves, NULL));
    }
    remember();
}

static void reload(mton_live *live) {
    mton_pack *newer;
    mton_change changes[64];
    size_t count;
    if (mton_live_poll(live, &newer) || !newer) return;
    bool has_new_music = mton_pack_changes(newer, MTON_ALL(changes), &count) != MTON_OK;
    for (size_t i = 0; i < count && !has_new_music; i++) has_new_music = changes[i].kind == MTON_KIND_SOUND;
    mton_pack_close(pack);
    pack = newer;
    window_load(pack, has_new_music);
    resume();
}

static void describe(char *text, size_t size) {
    mton_record record;
    char best[32] = "";
    check(mton_progress_get(profile.progress, &level.ref, MTON_OUT(record)));
    if (record.best_moves >= 0 && !record.is_outdated) snprintf(best, sizeof best, ", best %d", (int)record.best_moves);
    snprintf(text, size, "%.*s: %u moves, par %d%s%s", MTON_PRINTF_ARGS(level.title), (unsigned)position().move_count,
             (int)level.par, best, position().is_won ? ", won: press N" : advice);
}

int main(int argc, char **argv) {
    if (argc < 2) return fputs("usage: prism PACK [SAVE_FOLDER [KEYS]]\n", stderr), 2;
    if (strcmp(argv[1], "--rules") == 0) return check(mton_rules_serve(MTON_OUT(RULES))), 0;
    const char *keys = argc > 3 ? argv[3] : NULL;

    mton_pack *built;
    mton_live *live;
    check(mton_pack_open(argv[1], &built));
    check(mton_live_open(built, &live, &pack));
    mton_pack_close(built);

    mton_slot *slot;
    mton_loaded loaded;
    check(mton_progress_new(&profile.progress));
    check(mton_slot_open(GAME, argc > 2 ? argv[2] : NULL, 1, &slot));
    check(mton_slot_load(slot, PROFILE, &profile, &loaded));
    if (loaded == MTON_LOADED_BACKUP) fprintf(stderr, "prism: loaded the backup: %s\n", mton_message());
    resume();

    char title[400];
    window_open();
    window_load(pack, true);
    for (char key = ' '; key; key = keys ? *keys++ : window_key()) {
        if (key != ' ') {
            act(key);
            if (mton_slot_save(slot, PROFILE, &profile)) fprintf(stderr, "prism: %s\n", mton_message());
        }
        reload(live);
        describe(title, sizeof title);
        window_draw(pack, position().board, position().state, title);
    }
    puts(title);

    window_close();
    mton_play_close(play);
    mton_slot_close(slot);
    mton_progress_free(profile.progress);
    mton_live_close(live);
    mton_pack_close(pack);
    return 0;
}
