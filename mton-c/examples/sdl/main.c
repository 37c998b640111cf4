// Walks round an island with the arrow keys. Step on a chest to open it; the next run goes on from there.
//
//     island PACK [SAVE_FOLDER [STEPS]]      STEPS, such as "rrdl", are played in place of the keyboard.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <mton.h>
#include <stdio.h>
#include <stdlib.h>

#include "keys.h"

enum { CELL = 16, ZOOM = 3, MAX_PAGES = 4, MAX_OBJECTS = 64 };

static const mton_game GAME = {"mton-island", 2};

typedef struct Profile {
    int32_t x, y;
    uint32_t gold;
    uint64_t opened[MAX_OBJECTS];  // The chests' uids, which hold when the map is edited.
    uint32_t opened_count;
} Profile;

// Version 1 counted coins, worth ten gold each, and forgot which chests were open.
static void save_profile(mton_archive *archive, void *value) {
    Profile *profile = value;
    uint8_t coins;
    MTON_ADD(archive, 1, MTON_I32, profile, x);
    MTON_ADD(archive, 1, MTON_I32, profile, y);
    if (MTON_REM(archive, 1, 2, MTON_U8, coins)) profile->gold = coins * 10u;
    MTON_ADD(archive, 2, MTON_U32, profile, gold);
    MTON_ADD_LIST(archive, 2, MTON_U64, profile, opened, opened_count);
}
#define PROFILE MTON_STRUCT(Profile, save_profile)

static mton_pack *pack;
static mton_map map;
static mton_layer layers[8];
static mton_object objects[MAX_OBJECTS];
static size_t layer_count, object_count;
static SDL_Renderer *renderer;
static SDL_Texture *pages[MAX_PAGES];
static SDL_AudioDeviceID speaker;

static void require(bool ok, const char *message) {
    if (ok) return;
    fprintf(stderr, "island: %s\n", message);
    exit(1);
}

static void check(mton_status status) { require(status == MTON_OK, mton_message()); }

static void check_sdl(bool ok) { require(ok, SDL_GetError()); }

static void upload_pages(void) {
    mton_asset all[MAX_PAGES];
    size_t count;
    check(mton_pack_assets(pack, MTON_KIND_PAGE, MTON_ALL(all), &count));
    for (uint32_t i = 0; i < count; i++) {
        mton_texture page;
        check(mton_page_get(pack, i, MTON_OUT(page)));
        require(page.pixels, "a page is compressed or in blocks; use mton_page_unpack");
        int width = (int)page.width, height = (int)page.height;
        pages[i] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
        check_sdl(pages[i] && SDL_UpdateTexture(pages[i], NULL, page.pixels, width * 4) == 0);
        SDL_SetTextureBlendMode(pages[i], SDL_BLENDMODE_BLEND);
    }
}

static void draw_quad(const mton_quad *quad, Uint8 alpha) {
    require(quad->page < MAX_PAGES, "a picture is in no atlas; give it one in pack.toml");
    SDL_Rect from = {(int)quad->source.x, (int)quad->source.y, (int)quad->source.width, (int)quad->source.height};
    SDL_FRect to = {quad->target.x, quad->target.y, quad->target.width, quad->target.height};
    int flip = (quad->flip_x ? SDL_FLIP_HORIZONTAL : 0) | (quad->flip_y ? SDL_FLIP_VERTICAL : 0);
    SDL_SetTextureAlphaMod(pages[quad->page], alpha);
    check_sdl(SDL_RenderCopyExF(renderer, pages[quad->page], &from, &to, quad->rotation, NULL, flip) == 0);
}

static bool is_open(const Profile *profile, const mton_object *chest) {
    for (uint32_t i = 0; i < profile->opened_count; i++)
        if (profile->opened[i] == chest->uid) return true;
    return false;
}

static void draw(const Profile *profile, const mton_animation *idle, uint64_t ms) {
    static mton_quad quads[1024];
    size_t count;
    SDL_RenderClear(renderer);
    for (size_t i = 0; i < layer_count; i++) {
        if (layers[i].contents != MTON_CONTENTS_TILES) continue;
        check(mton_layer_quads(&layers[i].ref, map.bounds, ms, MTON_ALL(quads), &count));
        for (size_t j = 0; j < count; j++) draw_quad(&quads[j], 255);
    }
    for (size_t i = 0; i < object_count; i++) {
        check(mton_object_quads(&objects[i].ref, ms, MTON_ALL(quads), &count));
        if (count) draw_quad(&quads[0], is_open(profile, &objects[i]) ? 80 : 255);
    }
    mton_frame frame;
    float x = (float)profile->x * CELL, y = (float)profile->y * CELL;
    check(mton_frame_at(&idle->ref, ms, MTON_OUT(frame)));
    check(mton_texture_quad(pack, mton_index(frame.texture), x, y, 1, 1, MTON_OUT(quads[0])));
    draw_quad(&quads[0], 255);
    SDL_RenderPresent(renderer);
}

static bool is_solid(int32_t x, int32_t y) {
    for (size_t i = 0; i < layer_count; i++) {
        mton_tile tiles[4];
        mton_property solid;
        size_t count;
        check(mton_layer_tiles(&layers[i].ref, (mton_area){x, y, 1, 1}, MTON_ALL(tiles), &count));
        if (count && mton_property_get(&tiles[0].ref, "solid", MTON_OUT(solid)) == MTON_OK && solid.integer) return true;
    }
    return false;
}

static void step(Profile *profile, char way, const mton_sound *jingle) {
    int32_t x = profile->x + (way == 'r') - (way == 'l'), y = profile->y + (way == 'd') - (way == 'u');
    if (is_solid(x, y)) return;
    profile->x = x;
    profile->y = y;
    for (size_t i = 0; i < object_count; i++) {
        const mton_object *it = &objects[i];
        bool is_here = (int32_t)it->bounds.x / CELL == x && (int32_t)it->bounds.y / CELL == y;
        if (!is_here || !mton_str_is(it->kind, "chest") || is_open(profile, it)) continue;
        if (profile->opened_count < MAX_OBJECTS) profile->opened[profile->opened_count++] = it->uid;
        profile->gold += 25;
        Uint32 bytes = (Uint32)(jingle->frames * jingle->channels * sizeof(int16_t));
        if (speaker) check_sdl(SDL_QueueAudio(speaker, jingle->samples, bytes) == 0);
    }
}

// A step's letter, ' ' for none, or 0 to quit.
static char read_keyboard(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return 0;
        if (key >= SDLK_RIGHT && key <= SDLK_UP) return "rldu"[key - SDLK_RIGHT];
    }
    return ' ';
}

int main(int argc, char **argv) {
    require(argc >= 2, "usage: island PACK [SAVE_FOLDER [STEPS]]");
    const char *steps = argc > 3 ? argv[3] : NULL;

    mton_sheet hero;
    mton_animation idle;
    mton_sound jingle;
    check(mton_pack_open(argv[1], &pack));
    check(mton_map_get(pack, MTON_KEY_MAP_ISLAND, MTON_OUT(map)));
    check(mton_map_layers(&map.ref, MTON_ALL(layers), &layer_count));
    check(mton_objects(&map.ref, MTON_ALL(objects), &object_count));
    check(mton_sheet_get(pack, MTON_KEY_SHEET_HERO, MTON_OUT(hero)));
    check(mton_sheet_animation(&hero.ref, MTON_KEY_ANIMATION_HERO_IDLE, MTON_OUT(idle)));
    check(mton_sound_get(pack, MTON_KEY_SOUND_CHEST, MTON_OUT(jingle)));

    Profile profile = {.x = 2, .y = 3};
    mton_slot *slot;
    mton_loaded loaded;
    check(mton_slot_open(GAME, argc > 2 ? argv[2] : NULL, 1, &slot));
    check(mton_slot_load(slot, PROFILE, &profile, &loaded));
    if (loaded == MTON_LOADED_BACKUP) fprintf(stderr, "island: loaded the backup: %s\n", mton_message());

    SDL_Window *window;
    int width = (int)map.bounds.width, height = (int)map.bounds.height;
    check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    check_sdl(SDL_CreateWindowAndRenderer(width * ZOOM, height * ZOOM, 0, &window, &renderer) == 0);
    SDL_RenderSetLogicalSize(renderer, width, height);
    upload_pages();
    SDL_AudioSpec format = {.freq = (int)jingle.sample_rate, .format = AUDIO_S16SYS, .samples = 1024};
    format.channels = (Uint8)jingle.channels;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (!speaker) fprintf(stderr, "island: no sound: %s\n", SDL_GetError());
    SDL_PauseAudioDevice(speaker, 0);

    for (char way; (way = steps ? *steps++ : read_keyboard());) {
        step(&profile, way, &jingle);
        draw(&profile, &idle, SDL_GetTicks());
        SDL_Delay(16);
    }

    check(mton_slot_save(slot, PROFILE, &profile));
    printf("at %d,%d with %u gold\n", (int)profile.x, (int)profile.y, (unsigned)profile.gold);
    SDL_Quit();
    mton_slot_close(slot);
    mton_pack_close(pack);
    return 0;
}
