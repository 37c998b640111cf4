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

// Raised whenever a function or a struct's field is added.
#define MTON_ABI 2

#define MTON_NO_PAGE 4294967295

// How a call went. After anything but MTON_OK, mton_message() has the file, the cause and the remedy.
typedef enum {
    MTON_OK = 0,
    // A pointer is null, text is not UTF-8, or a size, number or reference is wrong.
    MTON_BAD_ARGUMENT = 1,
    // There is no such asset or part of one.
    MTON_NOT_FOUND = 2,
    // The system refused a file, or memory.
    MTON_IO = 3,
    // The file is damaged, cut short, or of another kind.
    MTON_DAMAGED = 4,
    // The file is from a later version of this library or of the game.
    MTON_TOO_NEW = 5,
    // The file is whole, but is another game's save, a patch for another pack, or a patch in place of a pack.
    MTON_WRONG_FILE = 6,
    // The asset is stored in a form that this call can't give.
    MTON_WRONG_FORM = 7,
    // The buffer or array has the wrong length.
    MTON_BUFFER = 8,
    // Something is past a stated limit.
    MTON_LIMIT = 9,
    // Someone else holds the slot, or it has a save that this handle has not loaded.
    MTON_CONFLICT = 10,
    // The save function's fields differ from the save's, or a value does not fit its field.
    MTON_MISMATCH = 11,
    // The save function broke a rule.
    MTON_MISUSE = 12,
    // The save function called mton_archive_refuse(), or the rules refuse a level.
    MTON_REFUSED = 13,
    // A bug in this library.
    MTON_INTERNAL = 14,
} mton_status;

// Each kind has its own indexes.
typedef enum {
    MTON_KIND_OTHER,
    MTON_KIND_TEXTURE,
    MTON_KIND_SOUND,
    MTON_KIND_LEVEL,
    MTON_KIND_BLOB,
    MTON_KIND_PAGE,
    MTON_KIND_SHEET,
    MTON_KIND_MAP,
    MTON_KIND_STRINGS,
    MTON_KIND_FONT,
} mton_kind;

// How an asset is stored. Only a raw one is lent straight from the file.
typedef enum {
    MTON_ENCODING_OTHER,
    MTON_ENCODING_RAW,
    MTON_ENCODING_COMPRESSED,
    MTON_ENCODING_ATLAS,
    MTON_ENCODING_STREAMED,
} mton_encoding;

// How a texture's or a page's levels are stored. The block formats have blocks of 4 x 4.
typedef enum {
    MTON_FORMAT_RGBA8,
    MTON_FORMAT_BC1,
    MTON_FORMAT_BC7,
    MTON_FORMAT_ASTC,
} mton_format;

// Which of a property's fields hold its value. The others are zero.
typedef enum {
    // Not set, or of a type that came after this library.
    MTON_PROPERTY_NULL,
    // `integer`, 0 or 1.
    MTON_PROPERTY_BOOL,
    // `integer`, and `number`.
    MTON_PROPERTY_SIGNED,
    // `integer`, cast to uint64_t, and `number`.
    MTON_PROPERTY_UNSIGNED,
    // `number`.
    MTON_PROPERTY_NUMBER,
    // `text`.
    MTON_PROPERTY_STRING,
    // `text`, a path for mton_asset_relative().
    MTON_PROPERTY_FILE,
    // `text`, the id of an entity or an object, and `map` if that is another.
    MTON_PROPERTY_REFERENCE,
    // `color`.
    MTON_PROPERTY_COLOR,
    // `cell`.
    MTON_PROPERTY_CELL,
    // mton_properties() of `ref` gives the items, which have no names.
    MTON_PROPERTY_LIST,
    // `text` is the class, and the members are the properties of `ref`.
    MTON_PROPERTY_CLASS,
} mton_property_type;

typedef enum {
    MTON_ORIENTATION_OTHER,
    MTON_ORIENTATION_ORTHOGONAL,
    MTON_ORIENTATION_ISOMETRIC,
    MTON_ORIENTATION_STAGGERED,
    MTON_ORIENTATION_HEXAGONAL,
    MTON_ORIENTATION_OBLIQUE,
} mton_orientation;

typedef enum {
    MTON_SIDE_OTHER,
    MTON_SIDE_NORTH,
    MTON_SIDE_NORTH_EAST,
    MTON_SIDE_EAST,
    MTON_SIDE_SOUTH_EAST,
    MTON_SIDE_SOUTH,
    MTON_SIDE_SOUTH_WEST,
    MTON_SIDE_WEST,
    MTON_SIDE_NORTH_WEST,
    MTON_SIDE_BELOW,
    MTON_SIDE_ABOVE,
    MTON_SIDE_OVERLAPPING,
} mton_side;

typedef enum {
    MTON_CONTENTS_OTHER,
    MTON_CONTENTS_TILES,
    MTON_CONTENTS_OBJECTS,
    MTON_CONTENTS_IMAGE,
} mton_contents;

// How a layer's pixels combine with what lies under them.
typedef enum {
    MTON_BLEND_OTHER,
    MTON_BLEND_NORMAL,
    MTON_BLEND_ADD,
    MTON_BLEND_MULTIPLY,
    MTON_BLEND_SCREEN,
    MTON_BLEND_OVERLAY,
    MTON_BLEND_DARKEN,
    MTON_BLEND_LIGHTEN,
    MTON_BLEND_COLOR_DODGE,
    MTON_BLEND_COLOR_BURN,
    MTON_BLEND_HARD_LIGHT,
    MTON_BLEND_SOFT_LIGHT,
    MTON_BLEND_DIFFERENCE,
    MTON_BLEND_EXCLUSION,
} mton_blend;

typedef enum {
    MTON_SHAPE_OTHER,
    MTON_SHAPE_RECTANGLE,
    MTON_SHAPE_POINT,
    MTON_SHAPE_ELLIPSE,
    MTON_SHAPE_POLYGON,
    MTON_SHAPE_POLYLINE,
    MTON_SHAPE_TILE,
    MTON_SHAPE_TEXT,
    MTON_SHAPE_CAPSULE,
} mton_shape;

typedef enum {
    // `moves` win, and no fewer do.
    MTON_OUTCOME_SOLVED,
    // No moves win from here.
    MTON_OUTCOME_UNSOLVABLE,
    // The search reached a limit before it knew.
    MTON_OUTCOME_GAVE_UP,
} mton_outcome;

typedef enum {
    // Never saved, or deleted. The value is as it was.
    MTON_LOADED_NOTHING,
    MTON_LOADED_LATEST,
    // The last save is damaged or gone, and mton_message() says how. Tell the player.
    MTON_LOADED_BACKUP,
} mton_loaded;

// Where each line lies within the width.
typedef enum {
    MTON_ALIGN_LEFT,
    MTON_ALIGN_CENTER,
    MTON_ALIGN_RIGHT,
} mton_align;

// Reads or writes the fields that a save function names. It lasts for that call. It remembers its first error and
// then does nothing, so the function need check for none.
typedef struct mton_archive mton_archive;

// Bytes that the library made for you. Free them with mton_bytes_free().
typedef struct mton_bytes mton_bytes;

// Follows `packer watch` and `packer build`.
typedef struct mton_live mton_live;

// A pack, with any patch, DLC and mods over it. It never changes, so any thread may read it. Calls that add to one
// give a new handle, which shares its files; close both, in any order.
typedef struct mton_pack mton_pack;

// A level being played, with undo and hints. It needs neither its pack nor its mton_rules any more.
typedef struct mton_play mton_play;

// Collects what is wrong with a level.
typedef struct mton_problems mton_problems;

// Wins by level id, which outlast edits to the pack. Save a pointer to one as MTON_PROGRESS. Loading fills the
// handle that is there, or makes one, which is yours to free, if the pointer is null.
typedef struct mton_progress mton_progress;

// One save and its backup. It replaces only what it has loaded or saved, so keep it while the slot is played.
typedef struct mton_slot mton_slot;

// Plays any sound. It keeps its files open, so it may outlast its pack and move to the audio thread.
typedef struct mton_stream mton_stream;

// One level's entities, each a struct of yours that stays at its address until it is removed.
typedef struct mton_world mton_world;

// The state in which each level was left. Save a pointer to one as MTON_WORLDS. Loading fills the handle that is
// there, or makes one, which is yours to free, if the pointer is null.
typedef struct mton_worlds mton_worlds;

// Is told why a mod is left out. The message lasts for the call.
typedef void (*mton_left_out)(const char *message, void *user);

// Borrowed UTF-8 with NO zero byte after it. Print it with "%.*s" and MTON_PRINTF_ARGS. What is absent has a null `text`.
typedef struct {
    const char *text;
    size_t length;
} mton_str;

// A name, or a level's or map's id, that the pack at `loser` shares with the later one at `winner`.
typedef struct {
    mton_str name;
    bool is_id;
    size_t loser;
    size_t winner;
} mton_conflict;

typedef struct {
    mton_str name;
    mton_kind kind;
    uint32_t index;
    mton_encoding encoding;
    // Its pack's place in the stack.
    size_t origin;
    uint64_t stored_size;
} mton_asset;

// A file that was packed as it is.
typedef struct {
    uint32_t index;
    const uint8_t *bytes;
    size_t length;
} mton_blob;

// An asset that was added, removed, or else changed.
typedef struct {
    mton_str name;
    mton_kind kind;
    bool is_added;
    bool is_removed;
} mton_change;

// What to do again after a reload.
typedef struct {
    // Find indexes by name again. Keys still hold.
    bool indexes_moved;
    // Upload the atlas pages again.
    bool pages_changed;
    bool levels_reordered;
} mton_reload;

// A texture or an atlas page.
typedef struct {
    // 8-bit sRGB RGBA, with no padding.
    const uint8_t *pixels;
    uint32_t width;
    uint32_t height;
    uint32_t index;
} mton_texture;

// What is known of a texture or a page without unpacking it.
typedef struct {
    mton_str name;
    mton_format format;
    uint32_t mip_count;
    // The last level at which a page's sprites stay apart.
    uint32_t last_clean_mip;
    // The bytes of all its levels; 0 for a texture that is on a page.
    size_t mips_length;
    // The page that it is on, or MTON_NO_PAGE.
    uint32_t page;
    float pivot[2];
    // Left, top, right and bottom.
    uint32_t nine_slice[4];
    bool has_pivot;
    bool has_nine_slice;
    bool is_premultiplied;
    bool is_bled;
    bool is_pixel_art;
    uint32_t width;
    uint32_t height;
} mton_texture_info;

// One level, ready to upload.
typedef struct {
    const uint8_t *bytes;
    size_t length;
    uint32_t width;
    uint32_t height;
    // The bytes in a row of pixels or of blocks, and the number of such rows.
    uint32_t row_pitch;
    uint32_t rows;
} mton_mip;

// In pixels, with y pointing down.
typedef struct {
    float x;
    float y;
    float width;
    float height;
} mton_rect;

// Draw `source` of `page`, or of `texture` if that is MTON_NO_PAGE, over `target`.
typedef struct {
    uint32_t texture;
    uint32_t page;
    mton_rect source;
    mton_rect target;
    // Of the target's left, top, right and bottom edges, with the flips applied.
    float uv[4];
    // Degrees clockwise about the target's centre, after the flips. Only a map turns or tints its quads.
    float rotation;
    // The red, green, blue and alpha to multiply by, from 0 to 1.
    float color[4];
    // The colour that Tiled shows as clear, as 0xRRGGBB, or -1.
    int32_t color_key;
    bool flip_x;
    bool flip_y;
} mton_quad;

typedef struct {
    // Interleaved.
    const int16_t *samples;
    uint64_t frames;
    // The loop's first frame, and the one after its last. Both are 0 if it has none.
    uint64_t loop_start;
    uint64_t loop_end;
    uint32_t sample_rate;
    uint32_t channels;
    uint32_t index;
} mton_sound;

// Stands for the part of a pack whose struct it is in. Copy it freely; it lasts until its pack is closed.
typedef struct {
    uint64_t private_mark;
    uint64_t private_words[31];
} mton_ref;

typedef struct {
    mton_ref ref;
    mton_str name;
    uint32_t index;
    uint32_t width;
    uint32_t height;
} mton_sheet;

typedef struct {
    mton_ref ref;
    mton_str name;
    // The time of all its repeats, or 0 if it has no end.
    uint64_t ms;
    // Its passes, or 0 for ever.
    uint32_t repeat;
    bool is_reversed;
    bool is_ping_pong;
} mton_animation;

typedef struct {
    // Its place in the sheet.
    uint32_t number;
    uint32_t ms;
    // The index of its texture.
    uint32_t texture;
} mton_frame;

typedef struct {
    mton_ref ref;
    mton_str name;
} mton_slice;

// In whole pixels or in cells.
typedef struct {
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
} mton_area;

// A slice in one frame. `center` and `pivot` are from the top left of `bounds`.
typedef struct {
    mton_area bounds;
    mton_area center;
    int32_t pivot[2];
    bool has_center;
    bool has_pivot;
} mton_slice_key;

typedef struct {
    mton_ref ref;
    // The closest language that the pack has. It is empty if there is only the source's text.
    mton_str tag;
} mton_language;

typedef struct {
    mton_ref ref;
    mton_str name;
    uint32_t index;
    uint32_t size;
    float line_height;
    // From the top of a line to its baseline.
    float ascent;
} mton_font;

typedef struct {
    mton_ref ref;
    mton_str name;
    mton_str id;
    mton_str title;
    mton_str author;
    mton_str collection;
    mton_str credit;
    mton_str rules;
    mton_str solution;
    // width * height places in mton_tile_names(), row by row.
    const uint8_t *tiles;
    uint64_t gameplay_hash;
    // -1 if it has none.
    int64_t par;
    uint32_t index;
    uint32_t width;
    uint32_t height;
} mton_level;

// A further grid of the level's size, with tile names of its own.
typedef struct {
    mton_ref ref;
    mton_str name;
    const uint8_t *tiles;
} mton_level_layer;

typedef struct {
    mton_ref ref;
    mton_str kind;
    mton_str id;
    uint64_t uid;
    uint32_t x;
    uint32_t y;
} mton_entity;

typedef struct {
    mton_ref ref;
} mton_rope;

// A column and a row.
typedef struct {
    int32_t x;
    int32_t y;
} mton_cell;

typedef struct {
    mton_ref ref;
    mton_str name;
    mton_str text;
    mton_str map;
    int64_t integer;
    double number;
    mton_property_type type;
    int32_t cell[2];
    uint8_t color[4];
} mton_property;

typedef struct {
    mton_ref ref;
    mton_str name;
    mton_str id;
    mton_str kind;
    // Its world, if it is in one, with its x, y and depth there.
    mton_str world;
    int32_t world_place[3];
    uint32_t index;
    uint64_t gameplay_hash;
    mton_orientation orientation;
    uint32_t cell_size[2];
    mton_area cells;
    mton_rect bounds;
    uint8_t background[4];
    bool is_infinite;
} mton_map;

// One of Tiled's groups, for its properties. Its layers are among the map's.
typedef struct {
    mton_ref ref;
    mton_str name;
    mton_str kind;
} mton_group;

// An LDtk level beside this one. `map` is its index.
typedef struct {
    mton_str name;
    uint32_t map;
    mton_side side;
} mton_neighbour;

typedef struct {
    mton_ref ref;
    mton_str name;
    mton_str kind;
    // An image layer's picture.
    mton_str texture;
    mton_contents contents;
    uint32_t cell_size[2];
    float offset[2];
    float parallax[2];
    float opacity;
    uint8_t tint[4];
    bool is_visible;
    bool sorts_objects;
    // Its quads have this worked in.
    float scale;
    mton_blend blend;
} mton_layer;

typedef struct {
    float x;
    float y;
} mton_point;

// What an IntGrid's value is called.
typedef struct {
    mton_str name;
    uint32_t value;
    uint8_t color[4];
} mton_value_kind;

typedef struct {
    mton_ref ref;
    mton_str name;
    mton_str kind;
    mton_str texture;
    uint32_t tile_size[2];
    uint32_t columns;
    uint32_t margin;
    uint32_t spacing;
} mton_tileset;

// A tile of a tileset. From a layer it also has a cell, a shift from it in pixels, and flips.
typedef struct {
    mton_ref ref;
    mton_str kind;
    mton_str texture;
    mton_rect source;
    uint32_t tileset;
    uint32_t number;
    int32_t x;
    int32_t y;
    uint32_t offset[2];
    // 1 horizontal, 2 vertical, 4 diagonal, and 8 a hexagon's turn of 120 degrees.
    uint32_t flips;
} mton_tile;

typedef struct {
    mton_ref ref;
    mton_str id;
    mton_str name;
    mton_str kind;
    mton_str text;
    // The same after the object is moved or edited, so save its state by this.
    uint64_t uid;
    mton_shape shape;
    // As the editor stores it.
    mton_point position;
    // Its rectangle, whatever its pivot.
    mton_rect bounds;
    float rotation;
    float opacity;
    bool is_visible;
} mton_object;

// Copies what the rules need of `level` into `board`, and sets the first `state`. Both start as zeros. If the level
// is unfit to play, it calls mton_problems_add().
typedef void (*mton_start_function)(const mton_level *level, void *board, void *state, mton_problems *problems);

// Makes a move in `state`, which is a copy. It gives false if the move is refused.
typedef bool (*mton_step_function)(const void *board, void *state, char move);

typedef bool (*mton_won_function)(const void *board, const void *state);

// Puts an ASCII character for each of the level's cells into `cells`, row by row.
typedef void (*mton_show_function)(const void *board, const void *state, char *cells);

// A turn-based puzzle. Its board and its states are plain bytes, aligned to 8, which the library copies and compares.
// So states that play alike must have the same bytes: assign their fields, and leave their padding alone.
typedef struct {
    // Any name. The packer goes by `rules` under `[levels]`.
    const char *name;
    // Each move's character, in ASCII, such as "udlrx".
    const char *moves;
    // Of all that no move changes. At most 1 GiB.
    size_t board_size;
    // Of all that moves change. At most 1 MiB, and the search is quickest up to 128 bytes.
    size_t state_size;
    mton_start_function start;
    mton_step_function step;
    mton_won_function is_won;
    // May be null.
    mton_show_function show;
} mton_rules;

// How things stand. Its pointers last until the next move, undo or search, or until the play is closed.
typedef struct {
    const void *board;
    const void *state;
    // Those that counted and haven't been undone. To resume a run, save them and make them again.
    const char *moves;
    uint32_t move_count;
    bool is_won;
} mton_play_info;

typedef struct {
    // Empty unless it is solved. It lasts until the next search, or until the play is closed.
    const char *moves;
    mton_outcome outcome;
} mton_solution;

// Whose saves these are. The `id` never changes. Raise `version` in each release that changes what is saved.
typedef struct {
    const char *id;
    uint32_t version;
} mton_game;

// Names each field of `value` to the archive, which reads or writes it. It must name the same fields whatever they
// hold. It also runs on zeroed memory, to learn them, and on summaries and items of the library's own, so it
// should reach the fields through `value`. It must return, and not throw or longjmp.
typedef void (*mton_save_function)(mton_archive *archive, void *value);

// What a value is saved as. Make one with MTON_U32, MTON_TEXT, MTON_STRUCT and their like.
typedef struct {
    uint32_t code;
    size_t size;
    const char *name;
    const char *variants;
    mton_save_function function;
} mton_type;

typedef struct {
    uint32_t number;
    // Unless this is MTON_OK, mton_message() says why the slot can't be read, and the rest is zero.
    mton_status status;
    uint32_t version;
    bool is_from_backup;
    // How many times it has been saved.
    uint64_t generation;
    // In seconds since 1970, or 0.
    uint64_t saved_at;
    // Null if it has none.
    void *summary;
} mton_slot_info;

// `info` and its summary last for the call, but a summary's heap lists and progress are yours to free.
typedef void (*mton_slot_visitor)(const mton_slot_info *info, void *user);

typedef struct {
    // It lasts until the progress is changed, loaded or freed.
    mton_str best_solution;
    // -1 if no win is recorded.
    int64_t best_moves;
    bool is_completed;
    // The level's gameplay has changed since that win.
    bool is_outdated;
} mton_record;

// Fills the zeroed `entity` as it is at the start, or gives false to leave it out. `placed` is the level's entity or
// the map's object, and null for one that was spawned in play. Saved fields are then laid over it.
typedef bool (*mton_entity_maker)(void *entity, mton_str kind, const mton_entity *placed, void *user);

// It lasts until the entity is removed or its world is freed.
typedef struct {
    uint64_t uid;
    mton_str kind;
    // Your struct.
    void *entity;
} mton_resident;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// What last went wrong on this thread. Never null. It lasts until this thread's next call into the library.
const char *mton_message(void);

// The MTON_ABI of the library that is loaded. It must be at least that of your header.
uint32_t mton_abi(void);

// The bytes, which last until they are freed, and their `length`. Null gives null and 0.
const uint8_t *mton_bytes_data(const mton_bytes *bytes, size_t *length);

void mton_bytes_free(mton_bytes *bytes);

// Maps a pack. Nothing may write to the file or shorten it while it is open; `packer` never does.
mton_status mton_pack_open(const char *path, mton_pack **out);

// Opens a pack that is a part of a file, as in an APK or at the end of a program. It is mapped if `offset` is a
// multiple of 16, and otherwise read.
mton_status mton_pack_open_range(const char *path, uint64_t offset, uint64_t length, mton_pack **out);

// Reads a pack into memory, after which the file may change.
mton_status mton_pack_read(const char *path, mton_pack **out);

// Borrows your bytes, which are aligned to 16. Keep them unchanged until every handle made from this one is closed.
mton_status mton_pack_from_bytes(const void *bytes, size_t length, mton_pack **out);

// Gives `pack` with a patch that was built against it. Patch a pack before you stack it.
mton_status mton_pack_patch(const mton_pack *pack, const char *path, mton_pack **out);

// Gives `pack` with your own `upper` over it, such as a DLC.
mton_status mton_pack_stack(const mton_pack *pack, const mton_pack *upper, mton_pack **out);

// Gives `pack` with other limits for the mods that are mounted on it from now on.
mton_status mton_pack_limit(const mton_pack *pack, uint64_t bytes, uint32_t assets, mton_pack **out);

// Gives `pack` with a stranger's mod over it, after checking the mod's every byte.
mton_status mton_pack_mount(const mton_pack *pack, const char *path, mton_pack **out);

// Mounts each .mton file of a folder, in order of name. A bad one is left out, and `left_out` is told.
mton_status mton_pack_mount_folder(const mton_pack *pack,
                                   const char *folder,
                                   mton_left_out left_out,
                                   void *user,
                                   mton_pack **out);

// Gives `pack` without the pack at `place`. The lowest is 0.
mton_status mton_pack_unmount(const mton_pack *pack, size_t place, mton_pack **out);

// Ends everything that was borrowed through this handle.
void mton_pack_close(mton_pack *pack);

// Stops checking each asset's CRC on its first use. A damaged asset then gives wrong bytes, not an error.
mton_status mton_pack_skip_checks(const mton_pack *pack);

// Checks every byte. Otherwise each asset is checked on its first use.
mton_status mton_pack_verify(const mton_pack *pack);

// The file of each pack in the stack, lowest first.
mton_status mton_pack_paths(const mton_pack *pack, mton_str *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_pack_conflicts(const mton_pack *pack,
                                mton_conflict *items,
                                size_t item_size,
                                size_t capacity,
                                size_t *count);

// Finds an asset of any kind.
mton_status mton_asset_find(const mton_pack *pack, const char *name, mton_asset *out, size_t size);

// The asset that `path` leads to, when it is written in the asset `name`.
mton_status mton_asset_relative(const mton_pack *pack,
                                const char *name,
                                const char *path,
                                mton_asset *out,
                                size_t size);

// Checks one asset's bytes.
mton_status mton_asset_verify(const mton_pack *pack, const char *name);

// Every asset of one mton_kind. Levels come in play order. After a patch, some indexes may be unused.
mton_status mton_pack_assets(const mton_pack *pack,
                             uint32_t kind,
                             mton_asset *items,
                             size_t item_size,
                             size_t capacity,
                             size_t *count);

// Every asset in a folder or below it. "" is the whole pack.
mton_status mton_pack_folder(const mton_pack *pack,
                             const char *path,
                             mton_asset *items,
                             size_t item_size,
                             size_t capacity,
                             size_t *count);

// Starts to read, check and unpack an asset, or all of a folder, on another thread. A map, a sheet or a font brings its
// pictures. Closing the handle stops that thread.
mton_status mton_pack_read_ahead(const mton_pack *pack, const char *path);

// A compressed blob is unpacked by the first call, and the pack keeps the result.
mton_status mton_blob_get(const mton_pack *pack, mton_key key, mton_blob *out, size_t size);

// As mton_blob_get(), but `bytes` is null, and nothing is unpacked.
mton_status mton_blob_describe(const mton_pack *pack, mton_key key, mton_blob *out, size_t size);

// Copies any blob into a buffer of exactly its length.
mton_status mton_blob_unpack(const mton_pack *pack, mton_key key, uint8_t *buffer, size_t length);

// Follows every file of `pack`. `current` is a new handle that has what `packer watch` has changed so far.
mton_status mton_live_open(const mton_pack *pack, mton_live **out, mton_pack **current);

// Call it every frame. `newer` is null if nothing changed, and else a new handle. Earlier ones last until closed.
mton_status mton_live_poll(mton_live *live, mton_pack **newer);

void mton_live_close(mton_live *live);

// What differs in a pack from mton_live_poll(). Any other has no changes.
mton_status mton_pack_changes(const mton_pack *pack,
                              mton_change *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

mton_status mton_pack_reload(const mton_pack *pack, mton_reload *out, size_t size);

// One that is compressed, on a page or in a block format is unpacked by the first call, and the pack keeps the result.
mton_status mton_texture_get(const mton_pack *pack, mton_key key, mton_texture *out, size_t size);

mton_status mton_texture_describe(const mton_pack *pack, mton_key key, mton_texture_info *out, size_t size);

// Writes any texture as RGBA8, however it is stored. `length` is width * height * 4.
mton_status mton_texture_unpack(const mton_pack *pack, mton_key key, uint8_t *buffer, size_t length);

// Its levels in their own format, largest first. With a `length` of 0 they are lent by the pack. Otherwise they are
// written to a `buffer` of its `mips_length`, and the pack keeps nothing.
mton_status mton_texture_mips(const mton_pack *pack,
                              mton_key key,
                              uint8_t *buffer,
                              size_t length,
                              mton_mip *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

// The whole texture, scaled about its pivot, and with that at x, y. A negative scale mirrors it.
mton_status mton_texture_quad(const mton_pack *pack,
                              mton_key key,
                              float x,
                              float y,
                              float scale_x,
                              float scale_y,
                              mton_quad *out,
                              size_t size);

// One rectangle of it, such as a letter of a font. There is no quad if all of that was trimmed away.
mton_status mton_texture_part(const mton_pack *pack,
                              mton_key key,
                              mton_rect part,
                              mton_quad *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

// Up to nine quads that fill this size and keep its nine-slice borders.
mton_status mton_texture_stretch(const mton_pack *pack,
                                 mton_key key,
                                 float width,
                                 float height,
                                 mton_quad *items,
                                 size_t item_size,
                                 size_t capacity,
                                 size_t *count);

mton_status mton_page_get(const mton_pack *pack, uint32_t index, mton_texture *out, size_t size);

mton_status mton_page_describe(const mton_pack *pack, uint32_t index, mton_texture_info *out, size_t size);

// As mton_texture_unpack().
mton_status mton_page_unpack(const mton_pack *pack, uint32_t index, uint8_t *buffer, size_t length);

// As mton_texture_mips().
mton_status mton_page_mips(const mton_pack *pack,
                           uint32_t index,
                           uint8_t *buffer,
                           size_t length,
                           mton_mip *items,
                           size_t item_size,
                           size_t capacity,
                           size_t *count);

// A streamed sound is decoded whole by the first call, and the pack keeps the result. For music, use
// mton_sound_describe() and mton_stream_open().
mton_status mton_sound_get(const mton_pack *pack, mton_key key, mton_sound *out, size_t size);

// As mton_sound_get(), but `samples` is null, and nothing is decoded.
mton_status mton_sound_describe(const mton_pack *pack, mton_key key, mton_sound *out, size_t size);

// A streamed sound as an Ogg file, for an audio library that decodes for itself.
mton_status mton_sound_to_ogg(const mton_pack *pack, mton_key key, mton_bytes **out);

mton_status mton_stream_open(const mton_pack *pack, mton_key key, mton_stream **out);

// Fills `length` samples, a whole number of frames. Past the sound's end they are silent, and `filled`, which may be
// null, doesn't count them.
mton_status mton_stream_read(mton_stream *stream, int16_t *buffer, size_t length, size_t *filled);

// As mton_stream_read(), from -1 to 1.
mton_status mton_stream_read_f32(mton_stream *stream, float *buffer, size_t length, size_t *filled);

mton_status mton_stream_seek(mton_stream *stream, uint64_t frame);

// The next frame that will be read.
mton_status mton_stream_position(const mton_stream *stream, uint64_t *frame);

// Repeats its loop, or all of a sound that has none.
mton_status mton_stream_set_looping(mton_stream *stream, bool looping);

// Takes another loop, which ends before the frame `end`.
mton_status mton_stream_set_loop(mton_stream *stream, uint64_t start, uint64_t end);

void mton_stream_close(mton_stream *stream);

mton_status mton_sheet_get(const mton_pack *pack, mton_key key, mton_sheet *out, size_t size);

mton_status mton_sheet_animation(const mton_ref *sheet, const char *name, mton_animation *out, size_t size);

mton_status mton_sheet_animations(const mton_ref *sheet,
                                  mton_animation *items,
                                  size_t item_size,
                                  size_t capacity,
                                  size_t *count);

// The frame to show `ms` after an animation began. A sheet plays all its frames in a loop.
mton_status mton_frame_at(const mton_ref *animation, uint64_t ms, mton_frame *out, size_t size);

// The frames of an animation or of a sheet.
mton_status mton_frames(const mton_ref *animation, mton_frame *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_sheet_slice(const mton_ref *sheet, const char *name, mton_slice *out, size_t size);

mton_status mton_sheet_slices(const mton_ref *sheet,
                              mton_slice *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

// The text that the artist gave a sheet, an animation or a slice. It may be empty.
mton_status mton_user_text(const mton_ref *owner, mton_str *text);

// The texts that the artist gave the cels of a sheet's frame, which games use as events.
mton_status mton_frame_user_texts(const mton_ref *sheet,
                                  uint32_t frame,
                                  mton_str *items,
                                  size_t item_size,
                                  size_t capacity,
                                  size_t *count);

// MTON_NOT_FOUND if the slice isn't in this frame.
mton_status mton_slice_at(const mton_ref *slice, uint32_t frame, mton_slice_key *out, size_t size);

// The strings for a tag such as "pt-BR". They fall back to "pt", and then to the source's text.
mton_status mton_language_get(const mton_pack *pack, const char *tag, mton_language *out, size_t size);

// The tag of each language that has strings.
mton_status mton_pack_languages(const mton_pack *pack,
                                mton_str *items,
                                size_t item_size,
                                size_t capacity,
                                size_t *count);

// The text for an id or a generated key. Any context goes before the id, as in "menu\004Open". If nothing translates it,
// `text` points into `key`.
mton_status mton_string(const mton_ref *language,
                        const char *key,
                        mton_str *text);

// As mton_string(), in the form for a count.
mton_status mton_string_plural(const mton_ref *language, const char *key, uint64_t count, mton_str *text);

// A level's title in this language.
mton_status mton_level_title_in(const mton_ref *level, const mton_ref *language, mton_str *text);

mton_status mton_font_get(const mton_pack *pack, mton_key key, mton_font *out, size_t size);

// A quad for each visible letter of `length` bytes of UTF-8, with their top left at 0, 0. Each is on a page. A `width`
// of 0 means no wrapping. `align` is an mton_align.
mton_status mton_font_layout(const mton_ref *font,
                             const void *text,
                             size_t length,
                             float width,
                             uint32_t align,
                             mton_quad *items,
                             size_t item_size,
                             size_t capacity,
                             size_t *count);

// The width of the longest line, and the height of them all. Either may be null.
mton_status mton_font_measure(const mton_ref *font,
                              const void *text,
                              size_t length,
                              float width,
                              float *used_width,
                              float *height);

mton_status mton_level_get(const mton_pack *pack, mton_key key, mton_level *out, size_t size);

// The level that has or had this id.
mton_status mton_level_with_id(const mton_pack *pack, const char *id, mton_level *out, size_t size);

// The names that the `tiles` of a level, or of one of its layers, stand for.
mton_status mton_tile_names(const mton_ref *level, mton_str *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_level_layers(const mton_ref *level,
                              mton_level_layer *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

mton_status mton_level_entities(const mton_ref *level,
                                mton_entity *items,
                                size_t item_size,
                                size_t capacity,
                                size_t *count);

mton_status mton_level_entity(const mton_ref *level, const char *id, mton_entity *out, size_t size);

mton_status mton_level_ropes(const mton_ref *level, mton_rope *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_rope_cells(const mton_ref *rope, mton_cell *items, size_t item_size, size_t capacity, size_t *count);

// One property of a level, entity, map, layer, group, object, tileset, tile or class. MTON_NOT_FOUND if it has none.
mton_status mton_property_get(const mton_ref *owner, const char *name, mton_property *out, size_t size);

// All the properties of one of those, or the items of a list.
mton_status mton_properties(const mton_ref *owner,
                            mton_property *items,
                            size_t item_size,
                            size_t capacity,
                            size_t *count);

mton_status mton_map_get(const mton_pack *pack, mton_key key, mton_map *out, size_t size);

// The map that has or had this id.
mton_status mton_map_with_id(const mton_pack *pack, const char *id, mton_map *out, size_t size);

mton_status mton_map_groups(const mton_ref *map, mton_group *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_map_neighbours(const mton_ref *map,
                                mton_neighbour *items,
                                size_t item_size,
                                size_t capacity,
                                size_t *count);

// In drawing order, lowest first.
mton_status mton_map_layers(const mton_ref *map, mton_layer *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_map_layer(const mton_ref *map, const char *name, mton_layer *out, size_t size);

// The tiles, tile objects and pictures that `view` shows at the time `ms`, in drawing order and in the map's pixels.
mton_status mton_layer_quads(const mton_ref *layer,
                             mton_rect view,
                             uint64_t ms,
                             mton_quad *items,
                             size_t item_size,
                             size_t capacity,
                             size_t *count);

// The cell under a point, whatever the map's orientation. The layer's offset is not applied.
mton_status mton_layer_cell_at(const mton_ref *layer, float x, float y, mton_cell *out, size_t size);

// The pixels round a cell.
mton_status mton_layer_cell_rect(const mton_ref *layer, int32_t x, int32_t y, mton_rect *out, size_t size);

// The pixel at which an object's position is shown, which differs in an isometric map.
mton_status mton_layer_project(const mton_ref *layer, float x, float y, mton_point *out, size_t size);

// A cell of an IntGrid, or 0 where there is none.
mton_status mton_layer_value(const mton_ref *layer, int32_t x, int32_t y, uint32_t *value);

mton_status mton_layer_value_kinds(const mton_ref *layer,
                                   mton_value_kind *items,
                                   size_t item_size,
                                   size_t capacity,
                                   size_t *count);

mton_status mton_map_tilesets(const mton_ref *map,
                              mton_tileset *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

mton_status mton_tileset_tile(const mton_ref *tileset, uint32_t number, mton_tile *out, size_t size);

// The tiles in some cells. An empty cell has none, and one of LDtk's may have several.
mton_status mton_layer_tiles(const mton_ref *layer,
                             mton_area cells,
                             mton_tile *items,
                             size_t item_size,
                             size_t capacity,
                             size_t *count);

// The tile that a tile object shows: one, or none.
mton_status mton_object_tiles(const mton_ref *object,
                              mton_tile *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

// The objects of a map or of a layer, or the collision shapes of a tile.
mton_status mton_objects(const mton_ref *owner, mton_object *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_map_object(const mton_ref *map, const char *id, mton_object *out, size_t size);

// The corners of a polygon or a polyline, from its position.
mton_status mton_object_points(const mton_ref *object,
                               mton_point *items,
                               size_t item_size,
                               size_t capacity,
                               size_t *count);

mton_status mton_object_tags(const mton_ref *object, mton_str *items, size_t item_size, size_t capacity, size_t *count);

mton_status mton_object_text_style(const mton_ref *object,
                                   mton_property *items,
                                   size_t item_size,
                                   size_t capacity,
                                   size_t *count);

// Its picture at the time `ms`, in as many quads as that is repeated or nine-sliced into.
mton_status mton_object_quads(const mton_ref *object,
                              uint64_t ms,
                              mton_quad *items,
                              size_t item_size,
                              size_t capacity,
                              size_t *count);

// Refuses the level. `x` and `y` are the cell concerned, or -1 for none. `help` is the remedy, and may be null.
mton_status mton_problems_add(mton_problems *problems, int32_t x, int32_t y, const char *message, const char *help);

// Answers the packer on standard input and output until it hangs up. Call it instead of playing when your program
// has the arguments of `run` under `[levels]`. MTON_OUT(rules) passes the rules with their size.
mton_status mton_rules_serve(const mton_rules *rules, size_t size);

// Begins at the level's start. Pass MTON_OUT(rules). A level that they refuse gives MTON_REFUSED.
mton_status mton_play_open(const mton_rules *rules, size_t size, const mton_ref *level, mton_play **out);

mton_status mton_play_get(const mton_play *play, mton_play_info *out, size_t size);

// `counted`, which may be null, is false if the move is refused, changes nothing, or is none of the rules'. Moves
// count after a win too, so stop once `is_won`.
mton_status mton_play_make(mton_play *play, char move, bool *counted);

// Takes back this many moves, or as many as there are. UINT32_MAX restarts the level.
mton_status mton_play_undo(mton_play *play, uint32_t count);

// Finds the fewest moves that win from here, within this time and these bytes. The first is a hint.
mton_status mton_play_solve(mton_play *play, uint32_t milliseconds, size_t memory, mton_solution *out, size_t size);

void mton_play_close(mton_play *play);

// Makes a whole save, to keep or send without slots.
mton_status mton_save_to_bytes(mton_game game, mton_type type, void *value, mton_bytes **out);

// Loads a save of this or any earlier version, as mton_slot_load() does.
mton_status mton_load_from_bytes(mton_game game, const void *bytes, size_t length, mton_type type, void *value);

// For a test. Fails with MTON_MISMATCH, naming the field, if the type no longer agrees with a released version.
// `folder` has a snapshot for each version. The present one's is written if it is missing; commit it. Where the
// environment variable CI is set, a missing one is an error instead.
mton_status mton_check_history(mton_game game, mton_type type, const char *folder);

// Names a field that came in version `since`, and is gone in `until`, or never if that is 0. A renamed field is
// "name|former". `size` is the field's, in bytes. Gives true if it has just been loaded from a save.
bool mton_field(mton_archive *archive,
                uint32_t since,
                uint32_t until,
                const char *name,
                mton_type type,
                void *value,
                size_t size);

// The same for an array that is saved whole: Rust's [T; N]. It may be longer than in a save, and the rest then keeps
// its values.
bool mton_array_field(mton_archive *archive,
                      uint32_t since,
                      uint32_t until,
                      const char *name,
                      mton_type type,
                      void *items,
                      size_t size);

// The same for an array of arrays, which is saved as one. It can't grow, since its rows would shift.
bool mton_grid_field(mton_archive *archive,
                     uint32_t since,
                     uint32_t until,
                     const char *name,
                     mton_type type,
                     void *items,
                     size_t size);

// The same for the first `count` items of an array: Rust's Vec. Loading zeroes the array first.
bool mton_list_field(mton_archive *archive,
                     uint32_t since,
                     uint32_t until,
                     const char *name,
                     mton_type type,
                     void *items,
                     size_t size,
                     uint32_t *count);

// The same for a list of any length. `pointer` is the address of your pointer to it. Loading sets that to memory
// from calloc(), or null, which is yours to free() once the load has succeeded. It doesn't free what was there.
bool mton_heap_list_field(mton_archive *archive,
                          uint32_t since,
                          uint32_t until,
                          const char *name,
                          mton_type type,
                          void *pointer,
                          size_t item_size,
                          uint32_t *count);

// The same for a value that may be absent: Rust's Option.
bool mton_option_field(mton_archive *archive,
                       uint32_t since,
                       uint32_t until,
                       const char *name,
                       mton_type type,
                       void *value,
                       size_t size,
                       bool *is_present);

// The version of the save being loaded, or the game's when saving.
uint32_t mton_archive_version(const mton_archive *archive);

// Whether values come from a save. Use it to check or repair them, never to choose fields.
bool mton_archive_is_loading(const mton_archive *archive);

// Refuses the value, so that the load or save ends with MTON_REFUSED and this message.
void mton_archive_refuse(mton_archive *archive, const char *message);

// Opens a slot in `folder`, or in the player's data folder if that is null. This reads and writes nothing.
mton_status mton_slot_open(mton_game game, const char *folder, uint32_t number, mton_slot **out);

// Opens the lowest free slot, and gives its `number` unless that is null.
mton_status mton_slot_create(mton_game game, const char *folder, uint32_t *number, mton_slot **out);

// Loads over `value`, so set its defaults first: fields that the save lacks keep them. The function runs on a copy
// of the value's bytes, so a failure changes nothing. A save that won't load is never overwritten, unless it is
// MTON_DAMAGED, and then it is kept aside. `loaded` may be null.
mton_status mton_slot_load(mton_slot *slot, mton_type type, void *value, mton_loaded *loaded);

// The tagged fields that the last load passed over because the type has none of that name, each as "Type.field". The
// next save loses them. They last until the next load.
mton_status mton_slot_skipped_fields(const mton_slot *slot,
                                     mton_str *items,
                                     size_t item_size,
                                     size_t capacity,
                                     size_t *count);

// Lets the next save replace what the slot holds, as a new game does, without loading it.
mton_status mton_slot_start_over(mton_slot *slot);

// If another device has saved since this handle last loaded or saved, loads that save over `other` and sets
// `has_loaded`. Merge it into your own value, and then save. It is MTON_CONFLICT while another handle holds the slot.
mton_status mton_slot_catch_up(mton_slot *slot, mton_type type, void *other, bool *has_loaded);

// Saves, and keeps the last save as the backup. Once this returns, the save outlasts a power cut.
mton_status mton_slot_save(mton_slot *slot, mton_type type, void *value);

// Saves with a small `summary` for mton_slots_list(), unless that is null. `in_background` leaves the writing to
// another thread; the values may change as soon as this returns.
mton_status mton_slot_save_with(mton_slot *slot,
                                mton_type type,
                                void *value,
                                mton_type summary_type,
                                void *summary,
                                bool in_background);

// Gives a background save's failure, until a save succeeds. It never waits. `is_writing` may be null.
mton_status mton_slot_status(const mton_slot *slot, bool *is_writing);

// Waits for the last background save, and tries it again if it failed.
mton_status mton_slot_flush(mton_slot *slot);

// Deletes the save and its backup.
mton_status mton_slot_delete(mton_slot *slot);

// Flushes too, but can only print a failure.
void mton_slot_close(mton_slot *slot);

// Visits each slot in order, reading only its header. With MTON_NO_TYPE, summaries are passed over.
mton_status mton_slots_list(mton_game game,
                            const char *folder,
                            mton_type summary_type,
                            mton_slot_visitor visit,
                            void *user);

mton_status mton_progress_new(mton_progress **out);

// Here and below, `level` may be a map.
mton_status mton_progress_get(const mton_progress *progress, const mton_ref *level, mton_record *out, size_t size);

// `is_best`, which may be null, tells whether this win is the new record.
mton_status mton_progress_record_win(mton_progress *progress,
                                     const mton_ref *level,
                                     uint32_t moves,
                                     const char *solution,
                                     bool *is_best);

// For a win that should set no record.
mton_status mton_progress_mark_completed(mton_progress *progress, const mton_ref *level);

mton_status mton_progress_forget(mton_progress *progress, const mton_ref *level);

// Adds the wins of `other`, which is another handle, and keeps the better best of each level.
mton_status mton_progress_merge(mton_progress *progress, const mton_progress *other);

void mton_progress_free(mton_progress *progress);

mton_status mton_worlds_new(mton_worlds **out);

// Makes the world of a level or a map, as it was left. Every entity is of the type `entity_type`. `worlds` may be null,
// for a level as its author made it. `has_changed`, which may be null, tells whether it now plays differently.
mton_status mton_worlds_restore(const mton_worlds *worlds,
                                mton_game game,
                                const mton_ref *level,
                                mton_type entity_type,
                                mton_entity_maker make,
                                void *user,
                                bool *has_changed,
                                mton_world **out);

// Records the level's world, in place of any earlier record. Save the profile afterwards.
mton_status mton_worlds_capture(mton_worlds *worlds, const mton_ref *level, mton_world *world);

// The level is next restored as its author made it.
mton_status mton_worlds_reset(mton_worlds *worlds, const mton_ref *level);

void mton_worlds_free(mton_worlds *worlds);

// Every entity, in the order in which they were made.
mton_status mton_world_entities(const mton_world *world,
                                mton_resident *items,
                                size_t item_size,
                                size_t capacity,
                                size_t *count);

// Your struct, or null if that entity is gone or was never here.
void *mton_world_get(const mton_world *world, uint64_t uid);

// Adds a zeroed entity, with a uid that no other of this level has had. Fill it through mton_world_get().
mton_status mton_world_spawn(mton_world *world, const char *kind, uint64_t *uid);

// Destroys an entity, and tells whether it was there. One that the level placed stays destroyed after loading.
bool mton_world_remove(mton_world *world, uint64_t uid);

// Frees your structs too, but nothing that they point to.
void mton_world_free(mton_world *world);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#define MTON_OUT(result) &(result), sizeof(result)
#define MTON_ALL(array) (array), sizeof(array)[0], sizeof(array) / sizeof(array)[0]
#define MTON_COUNT_ONLY NULL, 0, 0
// printf("%.*s", MTON_PRINTF_ARGS(level.title))
#define MTON_PRINTF_ARGS(str) (int)(str).length, (str).text ? (str).text : ""

static inline mton_key mton_name(const char *name) {
    mton_key key = {name, 0};
    return key;
}

static inline mton_key mton_index(uint32_t index) {
    mton_key key = {NULL, (UINT64_C(1) << 32) | index};
    return key;
}

static inline bool mton_str_is(mton_str str, const char *text) {
    return str.text && text && strlen(text) == str.length && memcmp(str.text, text, str.length) == 0;
}

static inline mton_type mton_make_type(uint32_t code, size_t size, const char *name, const char *variants,
                                       mton_save_function function) {
    mton_type type = {code, size, name, variants, function};
    return type;
}

// The types of a save. Each is saved as Rust's type of that name is. One that doesn't suit its field won't compile.
#define MTON_NO_TYPE mton_make_type(0, 0, NULL, NULL, NULL)
#define MTON_BOOL MTON_TYPE_(MTON_IS_BOOL_ | MTON_IS_INTEGER_, 1, void, 1, 1, NULL, NULL, NULL)
#define MTON_U8 MTON_TYPE_(MTON_IS_UNSIGNED_, 1, void, 2, 1, NULL, NULL, NULL)
#define MTON_U16 MTON_TYPE_(MTON_IS_UNSIGNED_, 2, void, 3, 2, NULL, NULL, NULL)
#define MTON_U32 MTON_TYPE_(MTON_IS_UNSIGNED_, 4, void, 4, 4, NULL, NULL, NULL)
#define MTON_U64 MTON_TYPE_(MTON_IS_UNSIGNED_, 8, void, 5, 8, NULL, NULL, NULL)
#define MTON_I8 MTON_TYPE_(MTON_IS_SIGNED_, 1, void, 6, 1, NULL, NULL, NULL)
#define MTON_I16 MTON_TYPE_(MTON_IS_SIGNED_, 2, void, 7, 2, NULL, NULL, NULL)
#define MTON_I32 MTON_TYPE_(MTON_IS_SIGNED_, 4, void, 8, 4, NULL, NULL, NULL)
#define MTON_I64 MTON_TYPE_(MTON_IS_SIGNED_, 8, void, 9, 8, NULL, NULL, NULL)
#define MTON_F32 MTON_TYPE_(MTON_IS_FLOAT_, 4, void, 10, 4, NULL, NULL, NULL)
#define MTON_F64 MTON_TYPE_(MTON_IS_FLOAT_, 8, void, 11, 8, NULL, NULL, NULL)
// A char array of this size, holding UTF-8 and a zero byte: Rust's String.
#define MTON_TEXT(size) MTON_TYPE_(MTON_IS_TEXT_, size, void, 12, size, NULL, NULL, NULL)
// An `mton_progress *`: Rust's Progress.
#define MTON_PROGRESS MTON_TYPE_(MTON_IS_PROGRESS_, 0, void, 13, sizeof(mton_progress *), NULL, NULL, NULL)
// An enum that counts from 0, saved by name: MTON_ENUM(Job, "Knight, Thief|Rogue") where Thief was once Rogue.
#define MTON_ENUM(T, variants) MTON_TYPE_(MTON_IS_INTEGER_, sizeof(T), void, 14, sizeof(T), #T, variants, NULL)
// A struct whose fields match by order and version. In C++ it must be trivially copyable.
#define MTON_STRUCT(T, function) MTON_TYPE_(MTON_IS_ANY_, sizeof(T), T, 15, sizeof(T), #T, NULL, function)
// A struct whose fields match by name, so that they can be added, dropped and reordered freely.
#define MTON_TAGGED_STRUCT(T, function) MTON_TYPE_(MTON_IS_ANY_, sizeof(T), T, 16, sizeof(T), #T, NULL, function)
// An `mton_worlds *`: Rust's LevelWorlds.
#define MTON_WORLDS MTON_TYPE_(MTON_IS_WORLDS_, 0, void, 17, sizeof(mton_worlds *), NULL, NULL, NULL)
// A uint64_t that refers to an entity: Rust's Uid.
#define MTON_UID MTON_TYPE_(MTON_IS_UNSIGNED_, 8, void, 18, 8, NULL, NULL, NULL)

// Names `owner->field`, which has been saved since that version.
#define MTON_ADD(archive, since, type, owner, field) \
    (MTON_ASSERT_(MTON_FITS_(type, (owner)->field)),  \
     mton_field(archive, since, 0, #field, type, &(owner)->field, sizeof((owner)->field)))
// The same, with the value that it gets from a save that lacks it. A list's items have no other way to one.
#define MTON_ADD_OR(archive, since, type, owner, field, value)                           \
    ((void)(MTON_ADD(archive, since, type, owner, field) || !mton_archive_is_loading(archive) || \
            ((owner)->field = (value), true)))
#define MTON_ADD_TEXT(archive, since, owner, field) \
    MTON_ADD(archive, since, MTON_TEXT(sizeof((owner)->field)), owner, field)
#define MTON_ADD_ARRAY(archive, since, type, owner, field)                            \
    (MTON_ASSERT_(MTON_HOLDS_(type, (owner)->field)),                                  \
     (sizeof((owner)->field[0]) == (type).size ? mton_array_field : mton_grid_field)( \
         archive, since, 0, #field, type, (owner)->field, sizeof((owner)->field)))
#define MTON_ADD_LIST(archive, since, type, owner, field, count)                           \
    (MTON_ASSERT_(MTON_HOLDS_(type, (owner)->field) && MTON_IS_COUNT_((owner)->count)), \
     mton_list_field(archive, since, 0, #field, type, (owner)->field, sizeof((owner)->field), &(owner)->count))
#define MTON_ADD_HEAP_LIST(archive, since, type, owner, field, count)                                               \
    (MTON_ASSERT_(!MTON_IS_ARRAY_((owner)->field, 0) && MTON_FITS_(type, *(owner)->field) && MTON_IS_COUNT_((owner)->count)), \
     mton_heap_list_field(archive, since, 0, #field, type, &(owner)->field, sizeof(*(owner)->field), &(owner)->count))
#define MTON_ADD_OPTION(archive, since, type, owner, field, flag)                 \
    (MTON_ASSERT_(MTON_FITS_(type, (owner)->field) && sizeof((owner)->flag) == 1), \
     mton_option_field(archive, since, 0, #field, type, &(owner)->field, sizeof((owner)->field), &(owner)->flag))
// Stands where a removed field stood. True if an older save has it, and then it is in the variable of its name.
#define MTON_REM(archive, since, until, type, variable) \
    (MTON_ASSERT_(MTON_FITS_(type, variable)), mton_field(archive, since, until, #variable, type, &(variable), sizeof(variable)))

// What follows checks fields against their types while compiling. Use none of it yourself.
#define MTON_IS_OTHER_ 1u
#define MTON_IS_BOOL_ 2u
#define MTON_IS_UNSIGNED_ 4u
#define MTON_IS_SIGNED_ 8u
// An enum or a char.
#define MTON_IS_INTEGER_ 12u
#define MTON_IS_FLOAT_ 16u
#define MTON_IS_TEXT_ 32u
#define MTON_IS_PROGRESS_ 64u
#define MTON_IS_WORLDS_ 128u
#define MTON_IS_ANY_ 255u

#if defined(__cplusplus)
extern "C++" {
#include <type_traits>
template <bool fits> struct mton_assert_ { static_assert(fits, "the field is not of the mton type that is given for it"); };
template <class T, class Item = typename std::remove_extent<T>::type> struct mton_class_ {
    static const unsigned value = std::is_same<T, bool>::value ? MTON_IS_BOOL_
        : std::is_enum<T>::value || std::is_same<T, char>::value ? MTON_IS_INTEGER_
        : std::is_floating_point<T>::value ? MTON_IS_FLOAT_
        : std::is_unsigned<T>::value ? MTON_IS_UNSIGNED_
        : std::is_signed<T>::value ? MTON_IS_SIGNED_
        : std::is_array<T>::value && std::is_integral<Item>::value && sizeof(Item) == 1 ? MTON_IS_TEXT_
        : std::is_same<T, mton_progress *>::value ? MTON_IS_PROGRESS_
        : std::is_same<T, mton_worlds *>::value ? MTON_IS_WORLDS_ : MTON_IS_OTHER_;
};
}
#define MTON_TYPE_OF_(x) typename std::remove_reference<decltype((x))>::type
#define MTON_ASSERT_(holds) (void)sizeof(mton_assert_<(holds)>)
#define MTON_CLASS_(x) (mton_class_<MTON_TYPE_OF_(x)>::value)
#define MTON_SAME_(a, b) (std::is_same<decltype(a), decltype(b)>::value)
#define MTON_IS_ARRAY_(x, unknown) (std::is_array<MTON_TYPE_OF_(x)>::value)
#define MTON_ROW_OF_(given, x) \
    (MTON_IS_ARRAY_(x, 1) && (MTON_FITS_(given, *(typename std::remove_all_extents<MTON_TYPE_OF_(x)>::type *)0) || \
                              MTON_FITS_(given, *(typename std::remove_extent<MTON_TYPE_OF_(x)>::type *)0)))
#elif defined(__GNUC__) || defined(__clang__)
// An int is compatible with every enum of its sign, but no enum with another.
enum mton_unsigned_ { MTON_UNSIGNED_ };
enum mton_signed_ { MTON_SIGNED_ = -1 };
#define MTON_ASSERT_(holds) (void)sizeof(struct { int the_field_is_not_of_the_mton_type_given : (holds) ? 1 : -1; })
#define MTON_CLASS_(x)                                                                                             \
    (__extension__ _Generic(&(x), bool *: MTON_IS_BOOL_, char *: MTON_IS_INTEGER_, unsigned char *: MTON_IS_UNSIGNED_, \
        unsigned short *: MTON_IS_UNSIGNED_, unsigned long *: MTON_IS_UNSIGNED_, unsigned long long *: MTON_IS_UNSIGNED_, \
        signed char *: MTON_IS_SIGNED_, short *: MTON_IS_SIGNED_, long *: MTON_IS_SIGNED_, long long *: MTON_IS_SIGNED_, \
        unsigned *: MTON_SAME_(&(x), (enum mton_unsigned_ *)0) ? MTON_IS_UNSIGNED_ : MTON_IS_INTEGER_,              \
        int *: MTON_SAME_(&(x), (enum mton_signed_ *)0) ? MTON_IS_SIGNED_ : MTON_IS_INTEGER_,                       \
        float *: MTON_IS_FLOAT_, double *: MTON_IS_FLOAT_, char (*)[sizeof(x)]: MTON_IS_TEXT_,                      \
        unsigned char (*)[sizeof(x)]: MTON_IS_TEXT_, mton_progress **: MTON_IS_PROGRESS_,                           \
        mton_worlds **: MTON_IS_WORLDS_, default: MTON_IS_OTHER_))
#define MTON_SAME_(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))
#define MTON_IS_ARRAY_(x, unknown) (!MTON_SAME_(x, ((void)0, (x))))
#define MTON_ITEM_(x) (*__builtin_choose_expr(MTON_IS_ARRAY_(x, 1), x, &(x)))
#define MTON_ROW_OF_(type, x) (MTON_FITS_(type, MTON_ITEM_(x)) || MTON_IS_ARRAY_(MTON_ITEM_(x), 1))
#else
#define MTON_ASSERT_(holds) (void)sizeof(char[(holds) ? 1 : -1])
#define MTON_CLASS_(x) MTON_IS_ANY_
#define MTON_SAME_(a, b) 1
#define MTON_IS_ARRAY_(x, unknown) unknown
#define MTON_ROW_OF_(type, x) 1
#endif

// A type is an expression whose first parts say what it suits. A variable has none, and is checked when it is used.
#define MTON_TYPE_(classes, checked_size, T, ...) \
    ((void)0, (void)((T *)0), (void)((classes) + 256u * (checked_size)), mton_make_type(__VA_ARGS__))
#define MTON_APPLY_(macro, arguments) macro arguments
#define MTON_PARTS_(...) ~, __VA_ARGS__
#define MTON_FOURTH_(a, b, c, d, ...) MTON_UNVOID_ d
#define MTON_UNVOID_(cast)
#define MTON_POINTER_PARTS_(...) ~, ~, __VA_ARGS__
#define MTON_SUITS_(type) \
    MTON_APPLY_(MTON_FOURTH_, (MTON_PARTS_ type, (void)MTON_IS_ANY_, (void)MTON_IS_ANY_, (void)MTON_IS_ANY_, ~))
#define MTON_POINTER_(type) \
    MTON_APPLY_(MTON_FOURTH_, (MTON_POINTER_PARTS_ type, (void)(void *)0, (void)(void *)0, (void)(void *)0, ~))
#define MTON_SIZE_(type) (MTON_SUITS_(type) / 256u)
#define MTON_FITS_(type, x)                                                                              \
    ((MTON_SUITS_(type) & MTON_CLASS_(x)) != 0 && (MTON_SIZE_(type) == 0 || MTON_SIZE_(type) == sizeof(x)) && \
     (MTON_SAME_(MTON_POINTER_(type), (void *)0) || MTON_SAME_(MTON_POINTER_(type), &(x))))
// Its items may be rows of the type.
#define MTON_HOLDS_(type, array) \
    (MTON_IS_ARRAY_(array, 1) && (MTON_FITS_(type, (array)[0]) || MTON_ROW_OF_(type, (array)[0])))
#define MTON_IS_COUNT_(x) ((MTON_CLASS_(x) & MTON_IS_INTEGER_) != 0 && sizeof(x) == 4)

#endif
