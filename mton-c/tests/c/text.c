#include "check.h"
#include "keys.h"

static bool is(mton_str text, const char *wanted) {
    return text.length == strlen(wanted) && memcmp(text.text, wanted, text.length) == 0;
}

int main(void) {
    mton_pack *pack;
    mton_language language;
    mton_level level;
    mton_str text, tags[2];
    size_t count;
    OK(mton_pack_open("game.mton", &pack));
    OK(mton_pack_languages(pack, MTON_ALL(tags), &count));
    CHECK(count == 1 && is(tags[0], "de"));
    OK(mton_language_get(pack, "de_AT.UTF-8", MTON_OUT(language)));
    OK(mton_string(&language.ref, MTON_KEY_STRING_NEW_GAME, &text));
    CHECK(is(language.tag, "de") && is(text, "Neues Spiel"));
    OK(mton_string_plural(&language.ref, MTON_KEY_STRING_HUD_COIN, 2, &text));
    CHECK(is(text, "M\303\274nzen"));
    OK(mton_level_get(pack, mton_index(0), MTON_OUT(level)));
    OK(mton_level_title_in(&level.ref, &language.ref, &text));
    CHECK(is(text, "Erste Rutschpartie"));

    mton_font font;
    mton_quad quads[4];
    float width, height;
    OK(mton_font_get(pack, MTON_KEY_FONT_FONTS_PIXEL, MTON_OUT(font)));
    OK(mton_font_layout(&font.ref, "AB C", 4, 20, MTON_ALIGN_RIGHT, MTON_ALL(quads), &count));
    CHECK(count == 3 && quads[0].page == 0 && quads[0].target.x == 4 && quads[2].target.x == 12 && quads[2].target.y == 10);
    OK(mton_font_measure(&font.ref, "AB C", 4, 0, &width, &height));
    CHECK(width == 32 && height == font.line_height);
    FAILS(mton_font_layout(&font.ref, "ABCDE", 5, 0, MTON_ALIGN_LEFT, MTON_ALL(quads), &count), MTON_BUFFER, "5");
    FAILS(mton_font_layout(&font.ref, "A", 1, 0, 3, MTON_ALL(quads), &count), MTON_BAD_ARGUMENT, "mton_align");
    FAILS(mton_string(&font.ref, "a", &text), MTON_BAD_ARGUMENT, "Language");
    mton_pack_close(pack);
    return 0;
}
