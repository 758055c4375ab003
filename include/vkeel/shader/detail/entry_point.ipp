#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <vector>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/failure.hpp"
#include "entry_point.hpp"

namespace vkeel::detail {

/// That a device of this Vulkan version takes, with or without `VK_KHR_spirv_1_4`.
[[nodiscard]] constexpr Version highest_spirv_version(Version api_version, bool spirv_1_4) {
  if (api_version >= Version{1, 3}) return {1, 6};
  if (api_version >= Version{1, 2}) return {1, 5};
  if (api_version >= Version{1, 1}) return {1, spirv_1_4 ? 4U : 3U};
  return {1, 0};
}

struct SpirvStage {
  std::uint32_t model;
  std::uint32_t flag;
  const char* name;
};
inline constexpr SpirvStage spirv_stages[] = {{0, 0x1, "vertex"},
                                              {1, 0x2, "tessellation control"},
                                              {2, 0x4, "tessellation evaluation"},
                                              {3, 0x8, "geometry"},
                                              {4, 0x10, "fragment"},
                                              {5, 0x20, "compute"},
                                              {5267, 0x40, "task"},
                                              {5364, 0x40, "task"},
                                              {5268, 0x80, "mesh"},
                                              {5365, 0x80, "mesh"},
                                              {5313, 0x100, "ray generation"},
                                              {5315, 0x200, "any hit"},
                                              {5316, 0x400, "closest hit"},
                                              {5317, 0x800, "miss"},
                                              {5314, 0x1000, "intersection"},
                                              {5318, 0x2000, "callable"}};

class SpirvReader {
 public:
  explicit SpirvReader(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] Result<SpirvEntry> read(const SpirvNeeds& needs) {
    if (const Result<> header = check_header(needs); !header) return header.error();
    functions_.resize(word(3));
    for (std::size_t at = header_words; at < words();) {
      const std::uint32_t length = word(at) >> 16U;
      if (length == 0) return refuse({"is damaged: the instruction at word ", at, " has no length"});
      if (length > words() - at) return refuse({"is truncated: it ends inside the instruction at word ", at});
      if (!take(word(at) & 0xFFFFU, at, length, needs))
        return refuse({"is damaged: the instruction at word ", at, " is malformed"});
      at += length;
    }
    bool whole = !in_function_ && !entries_.empty();
    for (const unsigned char function : functions_) whole = whole && function != used;
    if (!whole) return refuse({"is truncated: an entry point or a function is missing"});
    if (found_) return *found_;
    return refuse({"has no entry point \"", needs.entry_point, "\"",
                   needs.stages == VK_SHADER_STAGE_ALL ? "" : " for this stage", ", only ", join(entries_)});
  }

 private:
  static constexpr std::size_t header_words = 5;
  static constexpr std::uint32_t most_ids = 4'194'303;  // The specification's universal limit.
  static constexpr unsigned char used = 1;
  static constexpr unsigned char defined = 2;

  static Error refuse(std::initializer_list<Piece> why) { return {ErrorCode::bad_data, "the shader " + text(why)}; }
  [[nodiscard]] std::size_t words() const { return bytes_.size() / 4; }
  [[nodiscard]] std::uint32_t word(std::size_t index) const {
    std::uint32_t value = 0;
    std::memcpy(&value, bytes_.data() + 4 * index, 4);
    return value;
  }
  [[nodiscard]] Version version() const { return {word(1) >> 16U & 0xFFU, word(1) >> 8U & 0xFFU}; }

  [[nodiscard]] bool looks_like_text() const {
    const std::string_view start = bytes_.substr(0, 16);
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return true;
    for (const char letter : start) {
      if (static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\r' && letter != '\t') return false;
    }
    return true;
  }

  [[nodiscard]] Result<> check_header(const SpirvNeeds& needs) const {
    const std::size_t size = bytes_.size();
    if (size == 0) return refuse({"is empty"});
    if (looks_like_text()) return refuse({"is text, not SPIR-V: compile it first, with glslc or vkeel_add_shaders"});
    if (size >= 4 && word(0) == 0x03022307) return refuse({"is byte-swapped: its words have the other byte order"});
    if (size >= 4 && word(0) != 0x07230203) return refuse({"is not SPIR-V: it does not start with 0x07230203"});
    if (size < 4 * header_words) return refuse({"is truncated: its ", size, " bytes are fewer than the header's 20"});
    if (size % 4 != 0) return refuse({"is truncated or padded: its ", size, " bytes are not a multiple of 4"});
    if (word(3) > most_ids) return refuse({"is damaged: it claims ", word(3), " ids"});
    const Version highest = highest_spirv_version(needs.api_version, needs.spirv_1_4);
    if (version() <= highest) return {};
    return refusal(ErrorCode::unsupported,
                   {"the shader is SPIR-V ", version(), ", but Vulkan ", needs.api_version, " allows at most ", highest,
                    ": compile it for vulkan", needs.api_version.without_patch()});
  }

  bool mark(std::uint32_t id, unsigned char how) {
    if (id < functions_.size()) functions_[id] |= how;
    return id < functions_.size();
  }

  bool take(std::uint32_t opcode, std::size_t at, std::size_t length, const SpirvNeeds& needs) {
    enum : unsigned char { entry_point = 15, function = 54, function_end = 56, function_call = 57 };
    if (opcode == function || opcode == function_end) in_function_ = opcode == function;
    if (opcode == function) return length >= 5 && mark(word(at + 2), defined);
    if (opcode == function_call) return length >= 4 && mark(word(at + 3), used);
    if (opcode != entry_point) return true;
    if (length < 4 || !mark(word(at + 2), used)) return false;
    const std::string_view rest = bytes_.substr(4 * (at + 3), 4 * (length - 3));
    const std::string_view name = rest.substr(0, rest.find('\0'));
    SpirvStage stage{0, 0, "no Vulkan stage"};
    for (const SpirvStage& each : spirv_stages) stage = each.model == word(at + 1) ? each : stage;
    if (!found_ && (stage.flag & needs.stages) != 0 && (needs.entry_point.empty() || name == needs.entry_point)) {
      found_ = {std::string{name}, static_cast<VkShaderStageFlagBits>(stage.flag)};
    }
    if (entries_.size() < 8) entries_.push_back(text({"\"", printable(name.substr(0, 64)), "\" (", stage.name, ")"}));
    return name.size() < rest.size();
  }

  std::string_view bytes_;
  std::vector<unsigned char> functions_;  ///< By id.
  std::vector<std::string> entries_;
  std::optional<SpirvEntry> found_;
  bool in_function_ = false;
};

VKEEL_INLINE Result<SpirvEntry> find_entry_point(std::string_view code, const SpirvNeeds& needs) {
  return SpirvReader{code}.read(needs);
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
