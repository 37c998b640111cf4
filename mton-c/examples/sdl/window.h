// The picture, the music and the keyboard.

#ifndef WINDOW_H
#define WINDOW_H

#include "rules.h"

// Ends the program with mton's message, unless all is well.
void check(mton_status status);

void window_open(void);
// Takes the sprites and the music from this pack. Call it again after a reload.
void window_load(const mton_pack *pack, bool has_new_music);
void window_draw(const mton_pack *pack, const Board *board, const State *state, const char *title);
// One of the letters that main.c lists, ' ' for none, or 0 to quit.
char window_key(void);
void window_close(void);

#endif
