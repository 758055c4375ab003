// The validation layer: whether to use it, what it checks, its settings, and which messages reach the log sink.
//
//   vkeel::Context::create({.validation = vkeel::Validation::if_present});
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "../core/hpp.hpp"
#include "../core/log.hpp"

namespace vkeel {

/// Whether to enable Khronos's validation layer.
enum class Validation : unsigned char {
  off,         ///< vkeel does not enable it.
  if_present,  ///< Carries on, with a warning, where the layer is not installed.
  required,    ///< Fails with `ErrorCode::missing_layer` there.
};

/// Which checks run, and which messages are kept.
/// The checks apply only while validation is on. For the layer's other settings see `InstanceOptions::layer_settings`.
struct DebugOptions {
  bool synchronization = true;  ///< Finds missing barriers and waits, for shaders' accesses too.
  bool best_practices =
      false;                  ///< Warns of what is valid but unwise. On Android it adds Arm's and Imagination's checks.
  bool gpu_assisted = false;  ///< Checks what shaders access, which is slow.
  bool shader_printf = false;  ///< Its output has `Severity::info`.
  /// Checks that the layer makes by default and should leave out.
  std::vector<vk::ValidationFeatureDisableEXT> disabled{};

  /// Enable `VK_EXT_debug_utils` where it is offered, also without validation, so that debuggers get names and labels.
  bool labels = true;
  /// Pass on the messages of the loader and the driver even while validation is off.
  bool always_listen = false;
  /// Of the loader's, the layers' and the driver's messages, those below this do not reach the log sink.
  Severity severity = Severity::warning;
  /// Message ids to drop, such as "VUID-vkQueueSubmit-pSignalSemaphores-00067". They are not counted either.
  std::vector<std::string> muted{};
  /// Whole kinds of message to drop in the same way.
  std::vector<LogSource> muted_sources{};
};

/// One setting of a layer.
/// For example `{"VK_LAYER_KHRONOS_validation", "duplicate_message_limit", 3U}`. The type must be the layer's own.
struct LayerSetting {
  std::string layer{};  ///< Such as "VK_LAYER_KHRONOS_validation".
  std::string name{};   ///< As in the layer's documentation.
  /// Of the type that the layer expects.
  std::variant<bool, std::int32_t, std::uint32_t, float, std::string> value{};
};

/// Messages from the loader, layers and driver since the instance began to be made, muted ones aside.
struct MessageCounts {
  std::uint32_t errors = 0;    ///< A clean run has none.
  std::uint32_t warnings = 0;  ///< Those about performance too.
};

}  // namespace vkeel
