#include "check.h"

static const mton_game FIRST = {"island", 1}, SECOND = {"island", 2};

typedef struct Tool { uint8_t kind, charges; } Tool;
typedef struct Old { bool done[38]; Tool tools[4]; uint32_t tool_count; } Old;
typedef struct New { bool done[48]; Tool tools[4]; uint32_t tool_count; } New;

static void save_old_tool(mton_archive *archive, void *value) { MTON_ADD(archive, 1, MTON_U8, (Tool *)value, kind); }

static void save_tool(mton_archive *archive, void *value) {
    save_old_tool(archive, value);
    MTON_ADD_OR(archive, 2, MTON_U8, (Tool *)value, charges, 3);
}

static void save_old(mton_archive *archive, void *value) {
    MTON_ADD_ARRAY(archive, 1, MTON_BOOL, (Old *)value, done);
    MTON_ADD_LIST(archive, 1, MTON_STRUCT(Tool, save_old_tool), (Old *)value, tools, tool_count);
}

static void save_new(mton_archive *archive, void *value) {
    MTON_ADD_ARRAY(archive, 1, MTON_BOOL, (New *)value, done);
    MTON_ADD_LIST(archive, 1, MTON_STRUCT(Tool, save_tool), (New *)value, tools, tool_count);
}
#define OLD MTON_STRUCT(Old, save_old)
#define NEW MTON_STRUCT(New, save_new)

static void arrays_grow_and_items_get_defaults(void) {
    static Old before;
    static New after;
    mton_slot *slot;
    before.done[37] = true, before.tools[0].kind = 5, before.tool_count = 1;
    OK(mton_slot_open(FIRST, "grown", 1, &slot));
    OK(mton_slot_save(slot, OLD, &before));
    mton_slot_close(slot);
    OK(mton_slot_open(SECOND, "grown", 1, &slot));
    OK(mton_slot_load(slot, NEW, &after, NULL));
    CHECK(after.done[37] && !after.done[38] && after.tools[0].kind == 5 && after.tools[0].charges == 3);
    after.tools[0].charges = 0;
    OK(mton_slot_save(slot, NEW, &after));
    OK(mton_slot_load(slot, NEW, &after, NULL));
    CHECK(after.tools[0].charges == 0);
    mton_slot_close(slot);

    OK(mton_slot_open(SECOND, "grown", 1, &slot));
    CHECK(mton_slot_save(slot, NEW, &after) == MTON_CONFLICT);
    OK(mton_slot_start_over(slot));
    OK(mton_slot_save(slot, NEW, &after));
    mton_slot_close(slot);

    OK(mton_check_history(FIRST, OLD, "history"));
    OK(mton_check_history(SECOND, NEW, "history"));
    FAILS(mton_check_history(SECOND, OLD, "history"), MTON_MISMATCH, "Old.done");
}

typedef struct Small { uint8_t cells[2][2]; } Small;
typedef struct Large { uint8_t cells[2][3]; } Large;
static void save_small(mton_archive *archive, void *value) { MTON_ADD_ARRAY(archive, 1, MTON_U8, (Small *)value, cells); }
static void save_large(mton_archive *archive, void *value) { MTON_ADD_ARRAY(archive, 1, MTON_U8, (Large *)value, cells); }

static void rows_never_shift(void) {
    OK(mton_check_history(FIRST, MTON_STRUCT(Small, save_small), "rows"));
    FAILS(mton_check_history(SECOND, MTON_STRUCT(Large, save_large), "rows"), MTON_MISMATCH, "Large.cells");
}

typedef struct Thing { bool is_placed; uint32_t hits; uint64_t target; } Thing;
typedef struct Profile { mton_worlds *worlds; mton_progress *progress; } Profile;

static void save_thing(mton_archive *archive, void *value) {
    MTON_ADD(archive, 1, MTON_U32, (Thing *)value, hits);
    MTON_ADD(archive, 1, MTON_UID, (Thing *)value, target);
}

static void save_wins(mton_archive *archive, void *value) { MTON_ADD(archive, 1, MTON_PROGRESS, (Profile *)value, progress); }

static void save_profile(mton_archive *archive, void *value) {
    MTON_ADD(archive, 1, MTON_WORLDS, (Profile *)value, worlds);
    save_wins(archive, value);
}
#define THING MTON_STRUCT(Thing, save_thing)
#define PROFILE MTON_TAGGED_STRUCT(Profile, save_profile)

static bool make(void *entity, mton_str kind, const mton_entity *placed, void *user) {
    (void)user;
    ((Thing *)entity)->is_placed = placed != NULL;
    return !mton_str_is(kind, "ghost");
}

static void worlds_are_kept(const mton_ref *stage) {
    Profile profile = {NULL, NULL}, loaded = {NULL, NULL};
    mton_world *world;
    mton_resident things[64];
    size_t count, count_after, length;
    uint64_t rat, ghost;
    mton_bytes *bytes;
    bool has_changed = true;
    OK(mton_worlds_new(&profile.worlds));
    OK(mton_worlds_restore(profile.worlds, FIRST, stage, THING, make, NULL, NULL, &world));
    OK(mton_world_entities(world, MTON_ALL(things), &count));
    OK(mton_world_spawn(world, "rat", &rat));
    OK(mton_world_spawn(world, "ghost", &ghost));
    CHECK(count >= 2 && mton_world_remove(world, things[1].uid));
    ((Thing *)things[0].entity)->hits = 4;
    ((Thing *)mton_world_get(world, rat))->target = things[0].uid;
    OK(mton_worlds_capture(profile.worlds, stage, world));
    mton_world_free(world);

    OK(mton_save_to_bytes(FIRST, PROFILE, &profile, &bytes));
    const uint8_t *data = mton_bytes_data(bytes, &length);
    OK(mton_load_from_bytes(SECOND, data, length, PROFILE, &loaded));
    OK(mton_worlds_restore(loaded.worlds, SECOND, stage, THING, make, NULL, &has_changed, &world));
    const Thing *spawned = (Thing *)mton_world_get(world, rat), *first = (Thing *)mton_world_get(world, spawned->target);
    CHECK(!has_changed && !spawned->is_placed && first->is_placed && first->hits == 4);
    CHECK(!mton_world_get(world, things[1].uid) && !mton_world_get(world, ghost));
    mton_world_free(world);

    OK(mton_worlds_reset(loaded.worlds, stage));
    OK(mton_worlds_restore(loaded.worlds, SECOND, stage, THING, make, NULL, NULL, &world));
    OK(mton_world_entities(world, MTON_COUNT_ONLY, &count_after));
    CHECK(count_after == count && mton_world_get(world, things[1].uid));
    mton_world_free(world);
    mton_bytes_free(bytes);
    mton_worlds_free(profile.worlds);
    mton_worlds_free(loaded.worlds);
    mton_progress_free(loaded.progress);
}

static void two_devices_merge(const mton_ref *level) {
    Profile here = {NULL, NULL}, there = {NULL, NULL}, other = {NULL, NULL};
    mton_slot *slot;
    mton_record record;
    mton_str skipped[2];
    size_t count;
    bool has_loaded;
    OK(mton_progress_new(&here.progress));
    OK(mton_progress_new(&there.progress));
    OK(mton_progress_record_win(here.progress, level, 9, "", NULL));
    OK(mton_progress_record_win(there.progress, level, 5, "", NULL));
    OK(mton_slot_open(FIRST, "shared", 1, &slot));
    OK(mton_slot_save(slot, PROFILE, &there));
    mton_slot_close(slot);

    OK(mton_slot_open(FIRST, "shared", 1, &slot));
    OK(mton_slot_catch_up(slot, MTON_TAGGED_STRUCT(Profile, save_wins), &other, &has_loaded));
    OK(mton_slot_skipped_fields(slot, MTON_ALL(skipped), &count));
    CHECK(has_loaded && count == 1 && mton_str_is(skipped[0], "Profile.worlds"));
    OK(mton_progress_merge(here.progress, other.progress));
    OK(mton_slot_save(slot, PROFILE, &here));
    OK(mton_progress_get(here.progress, level, MTON_OUT(record)));
    CHECK(record.best_moves == 5);
    mton_slot_close(slot);
    mton_progress_free(here.progress);
    mton_progress_free(there.progress);
    mton_progress_free(other.progress);
}

int main(void) {
    mton_pack *pack;
    mton_level level;
    mton_map map;
    OK(mton_pack_open("game.mton", &pack));
    OK(mton_level_get(pack, mton_index(0), MTON_OUT(level)));
    OK(mton_map_get(pack, mton_name("island.tmx"), MTON_OUT(map)));
    arrays_grow_and_items_get_defaults();
    rows_never_shift();
    worlds_are_kept(&level.ref);
    worlds_are_kept(&map.ref);
    two_devices_merge(&level.ref);
    mton_pack_close(pack);
    return 0;
}
