// Each test is a program in both C99 and C++, run in the folder that tests/programs.rs prepares.

#include <mton.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\n    the last message: %s\n", file, line, what, mton_message());
    exit(1);
}

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == MTON_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(mton_message(), words))
