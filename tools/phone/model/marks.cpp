#include "marks.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <utility>

namespace phone::marks {
namespace {

constexpr Stages every_stage = ~Stages{0};
/// Of fills, and of the writes of buffer markers.
constexpr Stages mark_stage = VK_PIPELINE_STAGE_2_CLEAR_BIT;

// The pipelines, in their logical order. The hung work may be in any of these stages.
constexpr std::array graphics_order{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                                    VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT,
                                    VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
                                    VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT,
                                    VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT,
                                    VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT,
                                    VK_PIPELINE_STAGE_2_GEOMETRY_SHADER_BIT,
                                    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT,
                                    VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                                    VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
                                    VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT};
constexpr std::array compute_order{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT};
constexpr std::span<const Stages> pipelines[] = {graphics_order, compute_order};

/// Puts their members in place of the bits that stand for several stages.
Stages single_stages(Stages mask) {
  Stages graphics = 0;
  for (const Stages stage : graphics_order) graphics |= stage;
  const std::pair<Stages, Stages> groups[] = {
      {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, every_stage},
      {VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, graphics},
      {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_PIPELINE_STAGE_2_COPY_BIT | VK_PIPELINE_STAGE_2_BLIT_BIT |
                                                 VK_PIPELINE_STAGE_2_RESOLVE_BIT | VK_PIPELINE_STAGE_2_CLEAR_BIT},
      {VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT,
       VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT},
      {VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT,
       VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT |
           VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT | VK_PIPELINE_STAGE_2_GEOMETRY_SHADER_BIT}};
  // The two ends of the pipe do no work, and the host's stage is not on the queue.
  Stages stages = mask & ~(VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT | VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT |
                           VK_PIPELINE_STAGE_2_HOST_BIT);
  for (const auto& [group, members] : groups) stages |= (mask & group) != 0 ? members : 0;
  return stages;
}

/// The stages of a mask, with those that are logically later or, for a first scope, earlier.
Stages scope(Stages mask, bool is_first) {
  if ((mask & (is_first ? VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT : VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT)) != 0)
    return every_stage;
  const Stages named = single_stages(mask);
  Stages stages = named;
  for (const std::span<const Stages> pipeline : pipelines) {
    bool is_included = false;
    for (std::size_t i = 0; i < pipeline.size(); ++i) {
      const Stages stage = pipeline[is_first ? pipeline.size() - 1 - i : i];
      is_included = is_included || (named & stage) != 0;
      stages |= is_included ? stage : 0;
    }
  }
  return stages;
}
Stages first_scope(Stages mask) { return scope(mask, true); }
Stages second_scope(Stages mask) { return scope(mask, false); }

/// Lands each mark after the point that does not wait for the hung stage.
void run_ahead(std::span<const Command> commands, std::size_t point, Stages hung, std::vector<bool>& result) {
  Stages waiting = 0;
  for (std::size_t i = point; i < commands.size(); ++i) {
    const Stages unfinished = hung | waiting;
    if (const auto* barrier = std::get_if<Barrier>(&commands[i])) {
      for (const Dependency& each : *barrier)
        waiting |= (first_scope(each.source) & unfinished) != 0 ? second_scope(each.destination) : 0;
    } else if (const auto* mark = std::get_if<Mark>(&commands[i])) {
      result[i] = (waiting & mark_stage) == 0 && (first_scope(mark->marker_stage.value_or(0)) & unfinished) == 0;
    }
  }
}

/// Lands only those marks before the point that the hung stage, or a mark that landed, has waited for.
void lag_behind(std::span<const Command> commands, std::size_t point, Stages hung, std::vector<bool>& result) {
  Stages started = hung;
  Stages finished = 0;
  for (std::size_t i = point; i-- > 0;) {
    if (const auto* barrier = std::get_if<Barrier>(&commands[i])) {
      const Stages released = started | finished;
      for (const Dependency& each : *barrier)
        finished |= (second_scope(each.destination) & released) != 0 ? first_scope(each.source) : 0;
    } else if (const auto* mark = std::get_if<Mark>(&commands[i])) {
      const bool is_at_top = mark->marker_stage && first_scope(*mark->marker_stage) == 0;
      result[i] = is_at_top || (finished & mark_stage) != 0;
      started |= result[i] ? mark_stage : 0;
    }
  }
}

}  // namespace

std::vector<bool> landed(std::span<const Command> commands, std::size_t point, Order order) {
  std::vector<bool> in_order(commands.size());
  for (std::size_t i = 0; i < point; ++i) in_order[i] = std::holds_alternative<Mark>(commands[i]);
  if (order != Order::early && order != Order::late) return in_order;

  // The work hangs in the stage that leaves the marks furthest from the truth.
  std::vector<bool> worst = in_order;
  const auto distance = [&](const std::vector<bool>& result) {
    return std::abs(std::count(result.begin(), result.end(), true) -
                    std::count(in_order.begin(), in_order.end(), true));
  };
  for (const std::span<const Stages> pipeline : pipelines) {
    for (const Stages hung : pipeline) {
      std::vector<bool> result = in_order;
      if (order == Order::early) run_ahead(commands, point, hung, result);
      if (order == Order::late) lag_behind(commands, point, hung, result);
      if (distance(result) > distance(worst)) worst = result;
    }
  }
  return worst;
}

void scramble(const std::vector<std::span<std::uint32_t>>& buffers, const std::vector<std::span<std::uint32_t>>& marks,
              std::uint32_t seed) {
  enum class Style { noise, zeros, ones, few_words, swapped };
  const auto style = static_cast<Style>(seed % 5);
  std::mt19937 random{seed};
  const auto noise = [&] { return static_cast<std::uint32_t>(random()); };
  for (const std::span<std::uint32_t> words : buffers) {
    if (style == Style::noise) std::ranges::generate(words, noise);
    if (style == Style::zeros) std::ranges::fill(words, 0U);
    if (style == Style::ones) std::ranges::fill(words, ~0U);
  }
  const auto any_word = [&]() -> std::uint32_t& {
    const std::span<std::uint32_t> words = marks[random() % marks.size()];
    return words[random() % words.size()];
  };
  // Words that are equal are not worth swapping, and all of them may be.
  std::uint32_t changes = 1 + noise() % 3;
  for (int tries = 0; !marks.empty() && changes > 0 && tries < 100; ++tries) {
    std::uint32_t& word = any_word();
    const std::uint32_t before = word;
    if (style == Style::few_words) word = noise() % 2 == 0 ? noise() : word ^ (1U << noise() % 32);
    if (style == Style::swapped) std::swap(word, any_word());
    changes -= word != before ? 1 : 0;
  }
}

}  // namespace phone::marks
