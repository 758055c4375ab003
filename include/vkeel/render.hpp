// A light header for files that only record commands. It declares `Gpu`, `Frame`, `Rotation`, barriers and labels, and
// takes little longer to compile than vulkan.hpp, both header-only and in compiled mode.
#pragma once

#include "core/gpu.hpp"
#include "debug/labels.hpp"
#include "display/rotation.hpp"
#include "present/frame.hpp"
#include "sync/barrier.hpp"
