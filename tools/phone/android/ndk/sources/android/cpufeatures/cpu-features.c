// Projects compile the NDK's file of this name. Here the phone's library has its functions.
#include <cpu-features.h>
