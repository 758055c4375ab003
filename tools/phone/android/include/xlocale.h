// On Android libc++ includes this. glibc has its contents in locale.h.
