// What a vertex shader writes for each vertex, read from its SPIR-V.
#pragma once

#include <span>

#include "work.hpp"

namespace phone::tiler {

/// It errs low: a module with several entry points counts only the position, and a varying of relaxed precision half.
VertexShader read_vertex_shader(std::span<const std::uint32_t> words);

}  // namespace phone::tiler
