// Opens a file that has bodies, after its includes; end.ipp closes it, so that no macro is left behind.

#ifdef VKEEL_SEPARATE_COMPILATION
#define VKEEL_INLINE
#else
#define VKEEL_INLINE inline
#endif

// For code that runs a few times in a program's life. The compiler then optimises it for size.
#ifdef __GNUC__
#define VKEEL_COLD [[gnu::cold]]
#else
#define VKEEL_COLD
#endif
