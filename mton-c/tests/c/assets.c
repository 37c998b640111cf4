#include "check.h"
#include "keys.h"

static mton_pack *pack;
static size_t count;

static void textures(void) {
    mton_texture raw, other;
    mton_texture_info info;
    OK(mton_texture_get(pack, MTON_KEY_TEXTURE_RAW, MTON_OUT(raw)));
    CHECK(raw.pixels && raw.width == 64 && raw.height == 32);
    OK(mton_texture_get(pack, mton_name("raw.png"), MTON_OUT(other)));
    CHECK(other.pixels == raw.pixels);
    OK(mton_texture_get(pack, mton_index(raw.index), MTON_OUT(other)));
    CHECK(other.pixels == raw.pixels);

    static uint8_t pixels[64 * 32 * 4];
    const mton_key stored[] = {MTON_KEY_TEXTURE_SMALL, MTON_KEY_TEXTURE_TILES};
    for (int i = 0; i < 2; i++) {
        OK(mton_texture_get(pack, stored[i], MTON_OUT(other)));
        OK(mton_texture_unpack(pack, stored[i], pixels, sizeof pixels));
        CHECK(memcmp(other.pixels, raw.pixels, sizeof pixels) == 0 && memcmp(pixels, raw.pixels, sizeof pixels) == 0);
    }
    FAILS(mton_texture_unpack(pack, MTON_KEY_TEXTURE_SMALL, pixels, 10), MTON_BUFFER, "8192");

    mton_mip mips[8];
    OK(mton_texture_describe(pack, MTON_KEY_TEXTURE_BLOCKS, MTON_OUT(info)));
    CHECK(info.format == MTON_FORMAT_BC7 && info.mip_count == 7 && info.page == MTON_NO_PAGE);
    OK(mton_texture_mips(pack, MTON_KEY_TEXTURE_BLOCKS, NULL, 0, MTON_ALL(mips), &count));
    CHECK(count == 7 && mips[0].row_pitch == 256 && mips[0].rows == 8 && mips[6].width == 1 && mips[6].length == 16);
    CHECK(mips[6].bytes + 16 == mips[0].bytes + info.mips_length);
    OK(mton_texture_unpack(pack, MTON_KEY_TEXTURE_BLOCKS, pixels, sizeof pixels));
    OK(mton_texture_mips(pack, MTON_KEY_TEXTURE_SMALL, NULL, 0, MTON_ALL(mips), &count));
    CHECK(memcmp(mips[0].bytes, raw.pixels, mips[0].length) == 0);
    OK(mton_texture_mips(pack, MTON_KEY_TEXTURE_SMALL, pixels, sizeof pixels, MTON_ALL(mips), &count));
    CHECK(count == 1 && memcmp(mips[0].bytes, raw.pixels, mips[0].length) == 0);

    mton_quad quad, quads[9];
    OK(mton_texture_quad(pack, MTON_KEY_TEXTURE_TILES, 100, 5, -1, 2, MTON_OUT(quad)));
    CHECK(quad.flip_x && quad.target.x == 36 && quad.target.height == 64);
    OK(mton_page_get(pack, quad.page, MTON_OUT(other)));
    size_t corner = ((size_t)quad.source.y * other.width + (size_t)quad.source.x) * 4;
    CHECK(memcmp(other.pixels + corner, raw.pixels, 64 * 4) == 0);
    OK(mton_page_describe(pack, quad.page, MTON_OUT(info)));
    OK(mton_page_mips(pack, quad.page, NULL, 0, MTON_ALL(mips), &count));
    CHECK(mips[0].bytes == other.pixels && mips[0].length == info.mips_length);
    OK(mton_texture_stretch(pack, MTON_KEY_TEXTURE_RAW, 200, 100, MTON_ALL(quads), &count));
    CHECK(count == 9 && quads[8].target.x == 196);
}

static void sounds(void) {
    mton_sound sound;
    mton_stream *stream;
    int16_t samples[100];
    float floats[100];
    uint64_t position;
    OK(mton_sound_get(pack, MTON_KEY_SOUND_CHEST, MTON_OUT(sound)));
    CHECK(sound.samples && sound.channels == 1 && sound.sample_rate == 44100);
    OK(mton_stream_open(pack, MTON_KEY_SOUND_CHEST, &stream));
    OK(mton_stream_set_loop(stream, 1000, 1060));
    OK(mton_stream_set_looping(stream, true));
    OK(mton_stream_seek(stream, 1000));
    OK(mton_stream_read(stream, samples, 100, &count));
    CHECK(count == 100 && memcmp(samples + 60, sound.samples + 1000, 80) == 0);
    OK(mton_stream_position(stream, &position));
    OK(mton_stream_read_f32(stream, floats, 100, NULL));
    CHECK(position == 1040 && floats[0] == sound.samples[1040] / 32768.0f);
    FAILS(mton_stream_set_loop(stream, 5, 5), MTON_BAD_ARGUMENT, "loop");
    mton_stream_close(stream);

    mton_pack *own;
    mton_bytes *ogg;
    OK(mton_pack_read("game.mton", &own));
    OK(mton_sound_get(own, MTON_KEY_SOUND_MUSIC, MTON_OUT(sound)));
    int16_t near_end = sound.samples[sound.frames - 30];
    OK(mton_sound_describe(own, MTON_KEY_SOUND_MUSIC, MTON_OUT(sound)));
    OK(mton_sound_to_ogg(own, MTON_KEY_SOUND_MUSIC, &ogg));
    OK(mton_stream_open(own, MTON_KEY_SOUND_MUSIC, &stream));
    mton_pack_close(own);
    OK(mton_stream_seek(stream, sound.frames - 30));
    OK(mton_stream_read(stream, samples, 100, &count));
    CHECK(samples[0] == near_end);
    CHECK(!sound.samples && count == 30 && samples[99] == 0 && memcmp(mton_bytes_data(ogg, NULL), "OggS", 4) == 0);
    mton_stream_close(stream);
    mton_bytes_free(ogg);
}

static void sheets(void) {
    mton_sheet sheet;
    mton_animation idle;
    mton_frame frame, frames[2];
    mton_texture_info info;
    OK(mton_sheet_get(pack, MTON_KEY_SHEET_HERO, MTON_OUT(sheet)));
    OK(mton_sheet_animation(&sheet.ref, MTON_KEY_ANIMATION_HERO_IDLE, MTON_OUT(idle)));
    OK(mton_frame_at(&idle.ref, 1200, MTON_OUT(frame)));
    OK(mton_texture_describe(pack, mton_index(frame.texture), MTON_OUT(info)));
    CHECK(frame.number == 1 && frame.ms == 400 && idle.ms == 0 && mton_str_is(info.name, "hero.png#1"));
    OK(mton_frames(&idle.ref, MTON_ALL(frames), &count));
    CHECK(count == 2 && frames[1].texture == frame.texture);
    FAILS(mton_sheet_animation(&sheet.ref, "run", MTON_OUT(idle)), MTON_NOT_FOUND, "run");
    FAILS(mton_level_entities(&sheet.ref, MTON_COUNT_ONLY, &count), MTON_BAD_ARGUMENT, "Level");
}

static void levels(void) {
    mton_level level;
    mton_str names[32];
    mton_entity entities[32], door;
    mton_property opens;
    OK(mton_level_with_id(pack, "two-courses", MTON_OUT(level)));
    CHECK(mton_str_is(level.title, "Two Courses") && level.par == 22 && level.width == 10 && !level.author.text);
    OK(mton_tile_names(&level.ref, MTON_ALL(names), &count));
    CHECK(mton_str_is(names[level.tiles[0]], "wall"));
    OK(mton_level_entity(&level.ref, "first", MTON_OUT(door)));
    CHECK(door.x == 7 && door.y == 4 && mton_str_is(door.kind, "door"));
    OK(mton_level_entities(&level.ref, MTON_ALL(entities), &count));
    int plates = 0;
    for (size_t i = 0; i < count; i++) {
        if (!mton_str_is(entities[i].kind, "plate")) continue;
        OK(mton_property_get(&entities[i].ref, "opens", MTON_OUT(opens)));
        plates += mton_str_is(opens.text, entities[i].x == 2 ? "first" : "second");
    }
    CHECK(plates == 2);
}

static void maps(void) {
    mton_map map;
    mton_layer ground;
    mton_tile tiles[1];
    mton_object objects[3];
    mton_property solid[1];
    mton_cell cell;
    OK(mton_map_get(pack, MTON_KEY_MAP_ISLAND, MTON_OUT(map)));
    CHECK(map.orientation == MTON_ORIENTATION_ORTHOGONAL && map.cells.width == 16 && map.bounds.height == 160);
    OK(mton_map_layer(&map.ref, "ground", MTON_OUT(ground)));
    OK(mton_layer_cell_at(&ground.ref, 40, 5, MTON_OUT(cell)));
    mton_area area = {cell.x, cell.y, 1, 1};
    OK(mton_layer_tiles(&ground.ref, area, MTON_ALL(tiles), &count));
    CHECK(count == 1 && tiles[0].x == 2 && tiles[0].number == 2);
    OK(mton_properties(&tiles[0].ref, MTON_ALL(solid), &count));
    CHECK(mton_str_is(solid[0].name, "solid") && solid[0].type == MTON_PROPERTY_BOOL && solid[0].integer == 1);

    static mton_quad early[160], late[160];
    OK(mton_layer_quads(&ground.ref, map.bounds, 0, MTON_ALL(early), &count));
    OK(mton_layer_quads(&ground.ref, map.bounds, 500, MTON_ALL(late), &count));
    CHECK(count == 160 && late[0].source.x == early[0].source.x + 16 && late[159].target.y == 144);
    OK(mton_objects(&map.ref, MTON_ALL(objects), &count));
    CHECK(objects[0].shape == MTON_SHAPE_POINT && mton_str_is(objects[1].kind, "chest") && objects[1].bounds.y == 32);
    FAILS(mton_objects(&map.ref, objects, sizeof objects[0], 2, &count), MTON_BUFFER, "3 items");
    CHECK(count == 3);
}

static void objects(void) {
    mton_map map;
    mton_group groups[1];
    mton_layer layer;
    mton_object object;
    mton_property property, member;
    mton_point points[3], shown;
    OK(mton_map_with_id(pack, "shapes", MTON_OUT(map)));
    OK(mton_map_groups(&map.ref, MTON_ALL(groups), &count));
    OK(mton_property_get(&groups[0].ref, "floor", MTON_OUT(property)));
    CHECK(property.type == MTON_PROPERTY_SIGNED && property.integer == -2 && property.number == -2);
    OK(mton_map_layer(&map.ref, "upstairs/things", MTON_OUT(layer)));
    OK(mton_map_object(&map.ref, "1", MTON_OUT(object)));
    OK(mton_layer_project(&layer.ref, object.position.x, object.position.y, MTON_OUT(shown)));
    CHECK(map.orientation == MTON_ORIENTATION_ISOMETRIC && shown.x == 48 && shown.y == 8);
    OK(mton_object_points(&object.ref, MTON_ALL(points), &count));
    CHECK(object.shape == MTON_SHAPE_POLYGON && count == 3 && points[2].x == 8 && points[2].y == -4);

    OK(mton_property_get(&object.ref, "glow", MTON_OUT(property)));
    CHECK(property.type == MTON_PROPERTY_COLOR && memcmp(property.color, "\xff\x40\x00\x80", 4) == 0);
    OK(mton_property_get(&object.ref, "stats", MTON_OUT(property)));
    OK(mton_property_get(&property.ref, "speed", MTON_OUT(member)));
    CHECK(mton_str_is(property.text, "Stats") && member.type == MTON_PROPERTY_NUMBER && member.number == 1.5);
    OK(mton_property_get(&object.ref, "opens", MTON_OUT(property)));
    CHECK(property.type == MTON_PROPERTY_REFERENCE && mton_str_is(property.text, "2") && !property.map.text);
    FAILS(mton_property_get(&object.ref, "weight", MTON_OUT(property)), MTON_NOT_FOUND, "weight");

    mton_tileset tilesets[1];
    mton_tile tiles[1], same;
    mton_quad quads[1];
    OK(mton_map_object(&map.ref, "2", MTON_OUT(object)));
    OK(mton_object_tiles(&object.ref, MTON_ALL(tiles), &count));
    OK(mton_object_quads(&object.ref, 0, MTON_ALL(quads), &count));
    CHECK(tiles[0].number == 5 && tiles[0].flips == 1 && quads[0].flip_x);
    OK(mton_map_tilesets(&map.ref, MTON_ALL(tilesets), &count));
    OK(mton_tileset_tile(&tilesets[0].ref, 5, MTON_OUT(same)));
    CHECK(tilesets[0].columns == 4 && mton_str_is(same.kind, "chest") && same.source.x == 16 && same.source.y == 16);
}

static bool notes_say(const mton_pack *from, const char *text) {
    mton_blob blob;
    OK(mton_blob_get(from, MTON_KEY_BLOB_TEXT_NOTES, MTON_OUT(blob)));
    return blob.length == strlen(text) && memcmp(blob.bytes, text, blob.length) == 0;
}

static void count_left_out(const char *message, void *total) { *(int *)total += strstr(message, "bad.mton") != NULL; }

static void stacks(void) {
    mton_pack *patched, *modded, *unmounted, *refused;
    mton_asset assets[4];
    mton_conflict conflicts[1];
    int left_out = 0;
    OK(mton_pack_patch(pack, "patch.mton", &patched));
    OK(mton_pack_mount_folder(patched, "mods", count_left_out, &left_out, &modded));
    OK(mton_pack_unmount(modded, 1, &unmounted));
    CHECK(notes_say(pack, "first") && notes_say(patched, "patched") && notes_say(modded, "modded"));
    CHECK(notes_say(unmounted, "patched") && left_out == 1);
    OK(mton_pack_conflicts(modded, MTON_ALL(conflicts), &count));
    CHECK(count == 1 && mton_str_is(conflicts[0].name, "text/notes.txt") && conflicts[0].winner == 1);
    OK(mton_pack_folder(modded, "text", MTON_ALL(assets), &count));
    CHECK(count == 1 && assets[0].kind == MTON_KIND_BLOB && assets[0].origin == 1);
    OK(mton_asset_relative(pack, "text/notes.txt", "../raw.png", MTON_OUT(assets[0])));
    CHECK(mton_str_is(assets[0].name, "raw.png"));
    OK(mton_pack_assets(pack, MTON_KIND_LEVEL, MTON_ALL(assets), &count));
    CHECK(count == 4);
    FAILS(mton_pack_open("patch.mton", &refused), MTON_WRONG_FILE, "patch.mton");
    FAILS(mton_pack_mount(pack, "mods/bad.mton", &refused), MTON_DAMAGED, "bad.mton");
    CHECK(!refused);
    mton_pack_close(patched);
    OK(mton_pack_verify(modded));
    mton_pack_close(modded);
    mton_pack_close(unmounted);
}

static void live_reload(void) {
    mton_pack *dlc, *both, *current, *newer;
    mton_live *live;
    mton_change changes[1];
    OK(mton_pack_open("live.mton", &dlc));
    OK(mton_pack_stack(pack, dlc, &both));
    OK(mton_live_open(both, &live, &current));
    OK(mton_live_poll(live, &newer));
    CHECK(!newer && rename("live.mton", "old.mton") == 0 && rename("next.mton", "live.mton") == 0);
    OK(mton_live_poll(live, &newer));
    OK(mton_pack_changes(newer, MTON_ALL(changes), &count));
    CHECK(count == 1 && mton_str_is(changes[0].name, "text/notes.txt") && !changes[0].is_added);
    CHECK(notes_say(current, "modded") && notes_say(newer, "edited"));
    mton_live_close(live);
    mton_pack *all[] = {dlc, both, current, newer};
    for (int i = 0; i < 4; i++) mton_pack_close(all[i]);
}

static void wrong_arguments(void) {
    mton_texture texture;
    mton_pack *none;
    mton_ref unset;
    memset(&unset, 0, sizeof unset);
    FAILS(mton_pack_open("gone.mton", &none), MTON_IO, "gone.mton");
    FAILS(mton_texture_get(none, MTON_KEY_TEXTURE_RAW, MTON_OUT(texture)), MTON_BAD_ARGUMENT, "`pack` is null");
    FAILS(mton_texture_get(pack, mton_name(NULL), MTON_OUT(texture)), MTON_BAD_ARGUMENT, "null");
    FAILS(mton_texture_get(pack, mton_name("\xff"), MTON_OUT(texture)), MTON_BAD_ARGUMENT, "UTF-8");
    FAILS(mton_texture_get(pack, MTON_KEY_SOUND_CHEST, MTON_OUT(texture)), MTON_NOT_FOUND, "chest.wav");
    FAILS(mton_texture_get(pack, mton_index(999), MTON_OUT(texture)), MTON_NOT_FOUND, "999");
    FAILS(mton_texture_get(pack, MTON_KEY_TEXTURE_RAW, &texture, 8), MTON_BAD_ARGUMENT, "MTON_OUT");
    FAILS(mton_pack_assets(pack, 99, MTON_COUNT_ONLY, &count), MTON_BAD_ARGUMENT, "99");
    FAILS(mton_objects(&unset, MTON_COUNT_ONLY, &count), MTON_BAD_ARGUMENT, "not set");

    FAILS(mton_pack_read_ahead(pack, "nowhere"), MTON_NOT_FOUND, "nowhere");
    static const char odd[32] = {0};
    FAILS(mton_pack_from_bytes(odd, 0, &none), MTON_DAMAGED, "not a pack");
    FAILS(mton_pack_open("patch.mton", &none), MTON_WRONG_FILE, "mton_pack_patch()");
    FAILS(mton_pack_open_range("game.mton", 16, UINT64_MAX, &none), MTON_IO, "check the offset");
    FAILS(mton_texture_mips(pack, MTON_KEY_TEXTURE_TILES, NULL, 0, MTON_COUNT_ONLY, &count), MTON_WRONG_FORM,
          "mton_page_mips()");

    // A later header's struct.
    struct { mton_texture known; uint64_t added; } longer = {{NULL, 0, 0, 0}, 7};
    OK(mton_texture_get(pack, MTON_KEY_TEXTURE_RAW, &longer.known, sizeof longer));
    CHECK(longer.known.width == 64 && longer.added == 0);
}

int main(void) {
    CHECK(mton_abi() == MTON_ABI);
    OK(mton_pack_open("game.mton", &pack));
    OK(mton_pack_read_ahead(pack, "island.tmx"));
    textures();
    sounds();
    sheets();
    levels();
    maps();
    objects();
    stacks();
    live_reload();
    wrong_arguments();
    mton_pack_close(pack);
    return 0;
}
