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
