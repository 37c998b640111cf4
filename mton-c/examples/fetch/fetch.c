// The C side of main.rs. Prints the nanoseconds for one fetch, and a sum to compare, for each way of asking.

#include <mton.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "keys.h"

int main(int argc, char **argv) {
    const mton_key KEYS[] = {
#include "all_keys.h"
    };
    enum { COUNT = sizeof KEYS / sizeof KEYS[0] };
    static mton_key ways[3][COUNT];
    mton_pack *pack;
    mton_texture texture;
    if (argc != 2 || mton_pack_open("fetch.mton", &pack) != MTON_OK) return 1;
    long passes = atol(argv[1]);
    for (int i = 0; i < COUNT; i++) {
        if (mton_texture_get(pack, KEYS[i], MTON_OUT(texture)) != MTON_OK) return 1;
        ways[0][i] = mton_index(texture.index);
        ways[1][i] = KEYS[i];
        ways[2][i] = mton_name(KEYS[i].name);
    }
    for (int way = 0; way < 3; way++) {
        unsigned long long sum = 0;
        struct timespec start, end;
        timespec_get(&start, TIME_UTC);
        for (long pass = 0; pass < passes; pass++) {
            for (int i = 0; i < COUNT; i++) {
                if (mton_texture_get(pack, ways[way][i], MTON_OUT(texture)) != MTON_OK) return 1;
                sum += texture.width + texture.height + texture.pixels[0];
            }
        }
        timespec_get(&end, TIME_UTC);
        double ns = (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
        printf("%f %llu\n", ns / (double)passes / COUNT, sum);
    }
    mton_pack_close(pack);
    return 0;
}
