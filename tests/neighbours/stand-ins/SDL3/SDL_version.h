#pragma once

#include "SDL_vulkan.h"
