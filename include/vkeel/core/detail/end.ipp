// See begin.ipp.

#undef VKEEL_INLINE
#pragma pop_macro("VKEEL_INLINE")
