// For the many files that only record commands: `Gpu`, `Frame`, `Rotation`, barriers and labels. It compiles in little
// more than the time of vulkan.hpp, in either way of building.
#pragma once

#include "core/gpu.hpp"
#include "debug/labels.hpp"
#include "display/rotation.hpp"
#include "sync/barrier.hpp"

#define VKEEL_FRAME_ALONE
#include "present/frame.hpp"
#undef VKEEL_FRAME_ALONE
