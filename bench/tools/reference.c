/* Writes an Ogg Vorbis file's samples to standard output, as libvorbisfile decodes them without seeking.
 *
 *   apt-get install libvorbis-dev && cc -O2 reference.c -o reference -lvorbisfile && ./reference < IN.ogg
 */
#include <stdio.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

static size_t read_input(void *buffer, size_t size, size_t count, void *file) {
    return fread(buffer, size, count, file);
}

int main(void) {
    OggVorbis_File sound;
    ov_callbacks unseekable = {read_input, NULL, NULL, NULL};
    if (ov_open_callbacks(stdin, &sound, NULL, 0, unseekable)) return 1;

    char samples[4096];
    long bytes;
    while ((bytes = ov_read(&sound, samples, sizeof samples, 0, 2, 1, NULL)) != 0) {
        if (bytes == OV_HOLE) continue;
        if (bytes < 0 || fwrite(samples, 1, (size_t)bytes, stdout) != (size_t)bytes) return 1;
    }
    return ov_clear(&sound) || fflush(stdout);
}
