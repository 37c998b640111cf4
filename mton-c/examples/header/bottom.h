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

// The types of a save. Each is saved as Rust's type of that name is.
#define MTON_NO_TYPE mton_make_type(0, 0, NULL, NULL, NULL)
#define MTON_BOOL mton_make_type(1, 1, NULL, NULL, NULL)
#define MTON_U8 mton_make_type(2, 1, NULL, NULL, NULL)
#define MTON_U16 mton_make_type(3, 2, NULL, NULL, NULL)
#define MTON_U32 mton_make_type(4, 4, NULL, NULL, NULL)
#define MTON_U64 mton_make_type(5, 8, NULL, NULL, NULL)
#define MTON_I8 mton_make_type(6, 1, NULL, NULL, NULL)
#define MTON_I16 mton_make_type(7, 2, NULL, NULL, NULL)
#define MTON_I32 mton_make_type(8, 4, NULL, NULL, NULL)
#define MTON_I64 mton_make_type(9, 8, NULL, NULL, NULL)
#define MTON_F32 mton_make_type(10, 4, NULL, NULL, NULL)
#define MTON_F64 mton_make_type(11, 8, NULL, NULL, NULL)
// A char array of this size, holding UTF-8 and a zero byte: Rust's String.
#define MTON_TEXT(size) mton_make_type(12, size, NULL, NULL, NULL)
// An `mton_progress *`: Rust's Progress.
#define MTON_PROGRESS mton_make_type(13, sizeof(mton_progress *), NULL, NULL, NULL)
// An enum that counts from 0, saved by name: MTON_ENUM(Job, "Knight, Thief|Rogue") where Thief was once Rogue.
#define MTON_ENUM(T, variants) mton_make_type(14, sizeof(T), #T, variants, NULL)
// A struct whose fields match by order and version. In C++ it must be trivially copyable.
#define MTON_STRUCT(T, function) mton_make_type(15, sizeof(T), #T, NULL, function)
// A struct whose fields match by name, so that they can be added, dropped and reordered freely.
#define MTON_TAGGED_STRUCT(T, function) mton_make_type(16, sizeof(T), #T, NULL, function)

// Names `owner->field`, which has been saved since that version.
#define MTON_ADD(archive, since, type, owner, field) \
    mton_field(archive, since, 0, #field, type, &(owner)->field, sizeof((owner)->field))
#define MTON_ADD_TEXT(archive, since, owner, field) \
    MTON_ADD(archive, since, MTON_TEXT(sizeof((owner)->field)), owner, field)
#define MTON_ADD_ARRAY(archive, since, type, owner, field) \
    mton_array_field(archive, since, 0, #field, type, (owner)->field, sizeof((owner)->field))
#define MTON_ADD_LIST(archive, since, type, owner, field, count) \
    mton_list_field(archive, since, 0, #field, type, (owner)->field, sizeof((owner)->field), &(owner)->count)
#define MTON_ADD_HEAP_LIST(archive, since, type, owner, field, count) \
    mton_heap_list_field(archive, since, 0, #field, type, &(owner)->field, sizeof(*(owner)->field), &(owner)->count)
#define MTON_ADD_OPTION(archive, since, type, owner, field, flag) \
    mton_option_field(archive, since, 0, #field, type, &(owner)->field, sizeof((owner)->field), &(owner)->flag)
// Stands where a removed field stood. True if an older save has it, and then it is in the variable of its name.
#define MTON_REM(archive, since, until, type, variable) \
    mton_field(archive, since, until, #variable, type, &(variable), sizeof(variable))

#endif
