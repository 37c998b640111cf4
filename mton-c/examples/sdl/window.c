#include "window.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { CELL = 16, MAX_PAGES = 16 };

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *pages[MAX_PAGES];
static SDL_AudioDeviceID speaker;
static mton_stream *music;

static void require(bool ok, const char *message) {
    if (ok) return;
    fprintf(stderr, "prism: %s\n", message);
    exit(1);
}

void check(mton_status status) { require(status == MTON_OK, mton_message()); }

static void check_sdl(bool ok) { require(ok, SDL_GetError()); }

void window_open(void) {
    check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    check_sdl(SDL_CreateWindowAndRenderer(640, 512, SDL_WINDOW_RESIZABLE, &window, &renderer) == 0);
}

static void SDLCALL fill(void *stream, Uint8 *bytes, int length) {
    mton_stream_read(stream, (int16_t *)(void *)bytes, (size_t)length / sizeof(int16_t), NULL);
}

static void stop_music(void) {
    if (speaker) SDL_CloseAudioDevice(speaker);
    mton_stream_close(music);
    speaker = 0;
    music = NULL;
}

static void start_music(const mton_pack *pack) {
    mton_sound theme;
    check(mton_sound_describe(pack, mton_name("music/theme.ogg"), MTON_OUT(theme)));
    check(mton_stream_open(pack, mton_name("music/theme.ogg"), &music));
    check(mton_stream_set_looping(music, true));
    SDL_AudioSpec format = {.freq = (int)theme.sample_rate, .format = AUDIO_S16SYS, .samples = 2048, .callback = fill, .userdata = music};
    format.channels = (Uint8)theme.channels;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (speaker) SDL_PauseAudioDevice(speaker, 0);
    else fprintf(stderr, "prism: no sound: %s\n", SDL_GetError());
}

void window_load(const mton_pack *pack, bool has_new_music) {
    for (int i = 0; i < MAX_PAGES; i++) {
        if (pages[i]) SDL_DestroyTexture(pages[i]);
        pages[i] = NULL;
    }
    if (has_new_music) {
        stop_music();
        start_music(pack);
    }
}

static SDL_Texture *uploaded(const mton_pack *pack, uint32_t index) {
    require(index < MAX_PAGES, "a picture is in no atlas; give it one in pack.toml");
    if (pages[index]) return pages[index];
    mton_texture page;
    check(mton_page_get(pack, index, MTON_OUT(page)));
    int width = (int)page.width, height = (int)page.height;
    pages[index] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    check_sdl(pages[index] && SDL_UpdateTexture(pages[index], NULL, page.pixels, width * 4) == 0);
    SDL_SetTextureBlendMode(pages[index], SDL_BLENDMODE_BLEND);
    return pages[index];
}

static void put(const mton_pack *pack, const Board *board, int cell, const char *sprite) {
    char name[64];
    mton_quad quad;
    snprintf(name, sizeof name, "sprites/%s.png", sprite);
    int x = cell % board->width * CELL, y = cell / board->width * CELL;
    check(mton_texture_quad(pack, mton_name(name), (float)x, (float)y, 1, 1, MTON_OUT(quad)));
    SDL_Rect from = {(int)quad.source.x, (int)quad.source.y, (int)quad.source.width, (int)quad.source.height};
    SDL_FRect to = {quad.target.x, quad.target.y, quad.target.width, quad.target.height};
    check_sdl(SDL_RenderCopyF(renderer, uploaded(pack, quad.page), &from, &to) == 0);
}

void window_draw(const mton_pack *pack, const Board *board, const State *state, const char *title) {
    static const SDL_Rect HALF_BEAMS[] = {{7, 0, 2, 9}, {7, 7, 9, 2}, {7, 7, 2, 9}, {0, 7, 9, 2}};
    static const char *const LAMPS[] = {"lamp-up", "lamp-right", "lamp-down", "lamp-left"};
    uint8_t beams[MAX_CELLS];
    trace(board, state, beams);
    if (strcmp(title, SDL_GetWindowTitle(window))) SDL_SetWindowTitle(window, title);
    SDL_RenderSetLogicalSize(renderer, board->width * CELL, board->height * CELL);
    SDL_SetRenderDrawColor(renderer, 16, 14, 28, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 255, 214, 92, 255);
    for (int cell = 0; cell < board->width * board->height; cell++) {
        put(pack, board, cell, board->tiles[cell] == WALL ? "wall" : "floor");
        for (int side = UP; side <= LEFT; side++) {
            SDL_Rect beam = HALF_BEAMS[side];
            beam.x += cell % board->width * CELL;
            beam.y += cell / board->width * CELL;
            if (beams[cell] >> side & 1) SDL_RenderFillRect(renderer, &beam);
        }
        if (board->tiles[cell] == CRYSTAL) put(pack, board, cell, beams[cell] ? "crystal-lit" : "crystal");
    }
    for (int i = 0; i < board->lamp_count; i++) put(pack, board, board->lamps[i].cell, LAMPS[board->lamps[i].way]);
    for (int i = 0; i < board->mirror_count; i++) {
        if (board->is_fixed[i]) put(pack, board, state->mirrors[i], "bolts");
        put(pack, board, state->mirrors[i], state->rising >> i & 1 ? "mirror-rising" : "mirror-falling");
    }
    put(pack, board, state->player, "player");
    SDL_RenderPresent(renderer);
    SDL_Delay(16);
}

char window_key(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return 0;
        if (key >= SDLK_RIGHT && key <= SDLK_UP) return "rldu"[key - SDLK_RIGHT];
        if (key == SDLK_SPACE) return 'x';
        if (key == SDLK_r) return '0';
        if (key == SDLK_z || key == SDLK_h || key == SDLK_n || key == SDLK_p) return (char)key;
    }
    return ' ';
}

void window_close(void) {
    stop_music();
    SDL_Quit();
}
