// Keys from before a level and a map were renamed, on a pack that follows seven other bytes in its file.
#include "check.h"
#include "keys.h"

int main(void) {
    FILE *file = fopen("host", "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    uint64_t length = (uint64_t)ftell(file) - 7;
    fclose(file);

    const char *ids[] = {"first", "second"}, *maps[] = {"cave.tmx", "grotto.tmx"};
    mton_pack *packs[2];
    OK(mton_pack_open("old.mton", &packs[0]));
    OK(mton_pack_open_range("host", 7, length, &packs[1]));
    for (int i = 0; i < 2; i++) {
        mton_level level;
        mton_map map;
        OK(mton_level_get(packs[i], MTON_KEY_LEVEL_FIRST, MTON_OUT(level)));
        OK(mton_map_get(packs[i], MTON_KEY_MAP_CAVE, MTON_OUT(map)));
        CHECK(mton_str_is(level.id, ids[i]) && mton_str_is(map.name, maps[i]));
        FAILS(mton_level_get(packs[i], MTON_KEY_MAP_CAVE, MTON_OUT(level)), MTON_NOT_FOUND, "cave.tmx");
        mton_pack_close(packs[i]);
    }
    return 0;
}
