// Compiled with the last release's mton.h, whose mton_texture_info is shorter than the library's.
#include "check.h"

int main(void) {
    mton_pack *pack;
    struct { mton_texture_info info; uint64_t next; } room;
    room.next = 7;
    CHECK(mton_abi() > MTON_ABI);
    OK(mton_pack_open("game.mton", &pack));
    OK(mton_texture_describe(pack, mton_name("sprites/wall.png"), MTON_OUT(room.info)));
    CHECK(mton_str_is(room.info.name, "sprites/wall.png") && room.info.is_pixel_art && room.next == 7);
    mton_pack_close(pack);
    return 0;
}
