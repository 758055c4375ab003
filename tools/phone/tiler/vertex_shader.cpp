#include "vertex_shader.hpp"

namespace phone::tiler {
namespace {

// The numbers are those of the SPIR-V specification.
enum class Op : std::uint32_t {
  entry_point = 15,
  type_int = 21,
  type_float = 22,
  type_vector = 23,
  type_matrix = 24,
  type_image = 25,
  type_array = 28,
  type_struct = 30,
  type_pointer = 32,
  constant = 43,
  variable = 59,
  decorate = 71,
  member_decorate = 72
};
constexpr std::uint32_t relaxed_precision = 0;
constexpr std::uint32_t built_in = 11;
constexpr std::uint32_t output_class = 3;
constexpr std::size_t header_words = 5;
constexpr std::uint64_t position_bytes = 16;

struct Outputs {
  std::map<std::uint32_t, std::uint64_t> values;  ///< The bytes of a type, or the value of a constant.
  std::set<std::uint32_t> built_ins;
  std::set<std::uint32_t> relaxed;
  std::uint64_t bytes = 0;
  int entry_points = 0;
  bool has_images = false;

  void read(Op op, std::span<const std::uint32_t> operands) {
    const auto at = [&](std::size_t i) { return i < operands.size() ? operands[i] : 0; };
    switch (op) {
      case Op::entry_point: ++entry_points; break;
      case Op::type_image: has_images = true; break;
      case Op::decorate:
        if (at(1) == built_in) built_ins.insert(at(0));
        if (at(1) == relaxed_precision) relaxed.insert(at(0));
        break;
      case Op::member_decorate:
        if (at(2) == built_in) built_ins.insert(at(0));
        break;
      case Op::type_int:
      case Op::type_float: values[at(0)] = at(1) / 8; break;
      case Op::type_vector:
      case Op::type_matrix: values[at(0)] = values[at(1)] * at(2); break;
      case Op::type_array: values[at(0)] = values[at(1)] * values[at(2)]; break;
      case Op::type_struct:
        for (std::size_t i = 1; i < operands.size() && !built_ins.contains(at(0)); ++i) values[at(0)] += values[at(i)];
        break;
      case Op::type_pointer: values[at(0)] = values[at(2)]; break;
      case Op::constant: values[at(1)] = at(2); break;
      case Op::variable:
        if (at(2) == output_class && !built_ins.contains(at(1))) bytes += values[at(0)] / (1 + relaxed.count(at(1)));
        break;
    }
  }
};

}  // namespace

VertexShader read_vertex_shader(std::span<const std::uint32_t> words) {
  Outputs outputs;
  for (std::size_t at = header_words; at < words.size();) {
    const std::size_t length = words[at] >> 16;
    if (length == 0 || length > words.size() - at) return {};
    outputs.read(static_cast<Op>(words[at] & 0xFFFF), words.subspan(at + 1, length - 1));
    at += length;
  }
  return {position_bytes + (outputs.entry_points == 1 ? outputs.bytes : 0), outputs.has_images};
}

}  // namespace phone::tiler
