#include "check.h"

static const mton_game FIRST = {"quest", 1}, SECOND = {"quest", 2};

typedef enum Job { KNIGHT, THIEF } Job;
typedef struct Item { uint16_t kind; int64_t worth; } Item;
typedef struct Hero {
    char name[8];
    float health;
    Job job;
    double place[2];
    Item bag[2];
    uint32_t bag_count;
    int32_t *trail;
    uint32_t trail_count;
    int8_t curse;
    bool is_cursed;
    mton_progress *progress;
} Hero;

static void save_item(mton_archive *archive, void *value) {
    Item *item = (Item *)value;
    MTON_ADD(archive, 1, MTON_U16, item, kind);
    MTON_ADD(archive, 1, MTON_I64, item, worth);
}
#define ITEM MTON_TAGGED_STRUCT(Item, save_item)

static void save_hero(mton_archive *archive, void *value) {
    Hero *hero = (Hero *)value;
    uint8_t hearts;
    mton_field(archive, 1, 0, "name|title", MTON_TEXT(8), hero->name, sizeof hero->name);
    if (MTON_REM(archive, 1, 2, MTON_U8, hearts)) hero->health = hearts * 20.0f;
    MTON_ADD(archive, 2, MTON_F32, hero, health);
    MTON_ADD(archive, 1, MTON_ENUM(Job, "Knight, Thief|Rogue"), hero, job);
    MTON_ADD_ARRAY(archive, 2, MTON_F64, hero, place);
    MTON_ADD_HEAP_LIST(archive, 2, MTON_I32, hero, trail, trail_count);
    MTON_ADD(archive, 2, MTON_PROGRESS, hero, progress);
    MTON_ADD_LIST(archive, 1, ITEM, hero, bag, bag_count);
    MTON_ADD_OPTION(archive, 2, MTON_I8, hero, curse, is_cursed);
    if (mton_archive_is_loading(archive) && hero->health < 0) mton_archive_refuse(archive, "the hero is dead");
}
#define HERO MTON_STRUCT(Hero, save_hero)

static mton_level level;

// Loads one of the slots that Rust has written.
static mton_status load(uint32_t number, Hero *hero) {
    mton_slot *slot;
    memset(hero, 0, sizeof *hero);
    hero->place[1] = 9;
    OK(mton_slot_open(SECOND, "from-rust", number, &slot));
    mton_status status = mton_slot_load(slot, HERO, hero, NULL);
    CHECK(status == MTON_OK || (!hero->name[0] && !hero->trail && !hero->progress));
    mton_slot_close(slot);
    return status;
}

static void rusts_saves_load(void) {
    Hero hero;
    mton_record record;
    OK(load(1, &hero));
    CHECK(!strcmp(hero.name, "Ada") && hero.health == 60 && hero.job == THIEF && hero.place[1] == 9);
    CHECK(hero.bag_count == 1 && hero.bag[0].kind == 300 && hero.bag[0].worth == 0 && !hero.progress);

    OK(load(2, &hero));
    CHECK(!strcmp(hero.name, "Zo\xc3\xab") && hero.place[1] == -2.5 && hero.is_cursed && hero.curse == -3);
    CHECK(hero.trail_count == 3 && hero.trail[2] == -70000 && hero.bag_count == 2 && hero.bag[1].worth == INT64_MIN);
    OK(mton_progress_get(hero.progress, &level.ref, MTON_OUT(record)));
    CHECK(record.best_moves == 5 && mton_str_is(record.best_solution, "rrrdl") && !record.is_outdated);
    free(hero.trail);
    mton_progress_free(hero.progress);

    FAILS(load(3, &hero), MTON_MISMATCH, "Hero.name");
    FAILS(load(4, &hero), MTON_MISMATCH, "room for 2");
    FAILS(load(5, &hero), MTON_REFUSED, "the hero is dead");
    FAILS(load(6, &hero), MTON_TOO_NEW, "slot-6.sav");
}

// tests/programs.rs compares this with its own `hero`.
static void write_for_rust(void) {
    int32_t trail[] = {1, 0, -70000};
    Hero hero = {"Zo\xc3\xab", 12.5f, THIEF, {1, -2.5}, {{1, 2}, {65535, INT64_MIN}}, 2, trail, 3, -3, true, NULL};
    bool is_best;
    mton_bytes *bytes;
    size_t length;
    OK(mton_progress_new(&hero.progress));
    OK(mton_progress_record_win(hero.progress, &level.ref, 5, "rrrdl", NULL));
    OK(mton_progress_record_win(hero.progress, &level.ref, 7, "rlrrrdl", &is_best));
    OK(mton_save_to_bytes(SECOND, HERO, &hero, &bytes));
    const uint8_t *data = mton_bytes_data(bytes, &length);
    FILE *file = fopen("from-c.sav", "wb");
    CHECK(!is_best && file && fwrite(data, 1, length, file) == length && fclose(file) == 0);

    for (size_t cut = 0; cut < length; cut++) CHECK(mton_load_from_bytes(SECOND, data, cut, HERO, &hero) == MTON_DAMAGED);
    mton_record record;
    OK(mton_progress_forget(hero.progress, &level.ref));
    OK(mton_load_from_bytes(SECOND, data, length, HERO, &hero));
    OK(mton_progress_get(hero.progress, &level.ref, MTON_OUT(record)));
    CHECK(record.is_completed && hero.trail != trail);
    free(hero.trail);
    mton_bytes_free(bytes);
    mton_progress_free(hero.progress);
}

static void add_summary(const mton_slot_info *info, void *total) {
    CHECK(info->status == MTON_OK && info->number == 1 && info->generation == 2 && info->version == 1);
    *(uint32_t *)total += *(uint32_t *)info->summary;
}

static void slots(void) {
    mton_slot *slot;
    mton_loaded loaded;
    Item item = {1, 1};
    uint32_t number, minutes = 42, total = 0;
    char word[2];
    OK(mton_slot_create(FIRST, "own", &number, &slot));
    OK(mton_slot_load(slot, ITEM, &item, &loaded));
    CHECK(number == 1 && loaded == MTON_LOADED_NOTHING);
    OK(mton_slot_save(slot, ITEM, &item));
    item.worth = 2;
    OK(mton_slot_save_with(slot, ITEM, &item, MTON_U32, &minutes, true));
    OK(mton_slot_flush(slot));
    OK(mton_slot_status(slot, NULL));
    OK(mton_slots_list(FIRST, "own", MTON_U32, add_summary, &total));
    CHECK(total == 42);

    FILE *file = fopen("own/slot-1.sav", "wb");
    CHECK(file && fputs("torn", file) >= 0 && fclose(file) == 0);
    OK(mton_slot_load(slot, ITEM, &item, &loaded));
    CHECK(loaded == MTON_LOADED_BACKUP && item.worth == 1 && strstr(mton_message(), "slot-1.sav"));
    OK(mton_slot_delete(slot));
    OK(mton_slot_save(slot, MTON_TEXT(5), (void *)"long"));
    mton_slot_close(slot);

    // A save that doesn't fit is never overwritten.
    OK(mton_slot_open(FIRST, "own", 1, &slot));
    FAILS(mton_slot_load(slot, MTON_TEXT(2), word, NULL), MTON_MISMATCH, "needs 5 bytes");
    CHECK(mton_slot_save(slot, ITEM, &item) == MTON_CONFLICT);
    mton_slot_close(slot);
}

static void sometimes(mton_archive *archive, void *value) {
    if (((Item *)value)->kind) MTON_ADD(archive, 1, MTON_I64, (Item *)value, worth);
}

static void wrong_type(mton_archive *archive, void *value) { mton_field(archive, 1, 0, "kind", MTON_U32, value, 2); }

static void endless(mton_archive *archive, void *value) {
    mton_field(archive, 1, 0, "inner", MTON_STRUCT(Item, endless), value, sizeof(Item));
}

static void mistakes(void) {
    mton_bytes *bytes;
    Item item = {1, 1};
    Hero hero;
    memset(&hero, 0, sizeof hero);
    FAILS(mton_save_to_bytes(FIRST, MTON_STRUCT(Item, sometimes), &item, &bytes), MTON_MISUSE, "Item.worth");
    FAILS(mton_save_to_bytes(FIRST, MTON_STRUCT(Item, wrong_type), &item, &bytes), MTON_MISUSE, "2 bytes");
    FAILS(mton_save_to_bytes(FIRST, MTON_STRUCT(Item, endless), &item, &bytes), MTON_MISUSE, "holds itself");
    FAILS(mton_save_to_bytes(FIRST, HERO, &hero, &bytes), MTON_MISUSE, "raise the version");
    FAILS(mton_save_to_bytes(FIRST, MTON_NO_TYPE, &item, &bytes), MTON_BAD_ARGUMENT, "no type");
    FAILS(mton_save_to_bytes(FIRST, ITEM, NULL, &bytes), MTON_BAD_ARGUMENT, "null");
    hero.bag_count = 3;
    FAILS(mton_save_to_bytes(SECOND, HERO, &hero, &bytes), MTON_MISUSE, "Hero.bag");
    memset(hero.name, 'a', sizeof hero.name);
    FAILS(mton_save_to_bytes(SECOND, HERO, &hero, &bytes), MTON_MISUSE, "zero byte");
}

static Item global;
static void save_global(mton_archive *archive, void *value) {
    (void)value;
    MTON_ADD(archive, 1, MTON_U16, &global, kind);
    if (global.worth < 0) mton_archive_refuse(archive, "it is worthless");
}

static void a_function_may_name_its_value_as_a_global(void) {
    mton_slot *slot;
    OK(mton_slot_open(FIRST, "globals", 1, &slot));
    global.kind = 77;
    OK(mton_slot_save(slot, MTON_STRUCT(Item, save_global), &global));
    global.kind = 0;
    OK(mton_slot_load(slot, MTON_STRUCT(Item, save_global), &global, NULL));
    CHECK(global.kind == 77);
    global.kind = 5;
    global.worth = -1;
    FAILS(mton_slot_load(slot, MTON_STRUCT(Item, save_global), &global, NULL), MTON_REFUSED, "worthless");
    CHECK(global.kind == 5);
    mton_slot_close(slot);
}

int main(void) {
    mton_pack *pack;
    OK(mton_pack_open("game.mton", &pack));
    OK(mton_level_get(pack, mton_index(0), MTON_OUT(level)));
    rusts_saves_load();
    write_for_rust();
    slots();
    mistakes();
    a_function_may_name_its_value_as_a_global();
    mton_pack_close(pack);
    return 0;
}
