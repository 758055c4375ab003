// For the many files that only record commands: `Gpu`, `Frame`, `Rotation`, barriers and labels. It compiles in little
// more than the time of vulkan.hpp, in either way of building.
#pragma once

#include "core/gpu.hpp"
#include "debug/labels.hpp"
#include "display/rotation.hpp"
#include "present/frame.hpp"
#include "sync/barrier.hpp"
