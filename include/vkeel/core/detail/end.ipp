// See begin.ipp.

#undef VKEEL_INLINE
#undef VKEEL_COLD
