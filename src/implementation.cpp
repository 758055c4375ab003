// The one source file behind vkeel::compiled and its Meson twin.
#include <vkeel/implementation.hpp>
