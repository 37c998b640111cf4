// libmton: packs and versioned saves, for C99 and C++. docs/c.md is the guide.
// Written by `cargo run -p mton-c --features header --example header`. Do not edit.
//
// Errors.   A call gives an mton_status, and mton_message() explains it. A null pointer is MTON_BAD_ARGUMENT unless a
//           comment allows it.
// Handles.  One that a call gives through `T **` is yours, and null after a failure. End it with its _close or _free
//           function, which takes null too. Any thread may read a pack; use other handles on one thread at a time.
// Results.  Every pointer, mton_str and mton_ref in a result is borrowed. It lasts until the mton_pack that it came
//           through is closed, unless a comment says otherwise. Never free it or write to it.
// Inputs.   Text is UTF-8, paths too, and ends in a zero byte. Only mton_pack_from_bytes() keeps a pointer of yours.
// Structs.  A result is passed with its size, as MTON_OUT(texture), so later versions can add fields at its end.
//           Structs that are passed by value, or lie inside another, never change.
// Lists.    Pass an array as MTON_ALL(array), and get the `count`. If that is more than the array holds, the array is
//           filled and the status is MTON_BUFFER. Pass MTON_COUNT_ONLY for the count alone.

#ifndef MTON_H
#define MTON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef MTON_KEY_DEFINED
#define MTON_KEY_DEFINED
// Finds an asset: a constant from `packer build --emit-keys keys.h`, mton_name() or mton_index().
typedef struct mton_key {
    const char *name;
    uint64_t hash;
} mton_key;
#endif
