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
