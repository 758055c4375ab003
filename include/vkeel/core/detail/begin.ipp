// Opens a file that has bodies, and end.ipp closes it, so that no macro is left behind. Such files may nest.

#pragma push_macro("VKEEL_INLINE")
#ifdef VKEEL_SEPARATE_COMPILATION
#define VKEEL_INLINE
#else
#define VKEEL_INLINE inline
#endif
