// Options for the validation layer: whether to enable it, its checks and settings, and which messages to log.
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
  off,         ///< Does not enable the layer.
  if_present,  ///< Enables the layer if it is installed, and otherwise logs a warning.
  required,    ///< Enables the layer, or fails with `ErrorCode::missing_layer`.
};

/// The validation checks to run, and the messages to keep.
/// The checks apply only while validation is on. For the layer's other settings, see `InstanceOptions::layer_settings`.
struct DebugOptions {
  bool synchronization = true;  ///< Finds missing barriers and waits, including for shader accesses.
  /// Warns of valid but inefficient usage. On Android, also enables Arm's and Imagination's checks.
  bool best_practices = false;
  bool gpu_assisted = false;   ///< Enables GPU-assisted validation of shader accesses, which is slow.
  bool shader_printf = false;  ///< Enables printf in shaders. The output has `Severity::info`.
  /// The layer's default checks to disable.
  std::vector<vk::ValidationFeatureDisableEXT> disabled{};

  /// Enables `VK_EXT_debug_utils` if supported, even without validation, so that debuggers get names and labels.
  bool labels = true;
  /// Logs the messages of the loader and the driver even while validation is off.
  bool always_listen = false;
  /// The lowest severity of loader, layer and driver messages that reaches the log sink.
  Severity severity = Severity::warning;
  /// Message ids to drop without counting them, such as "VUID-vkQueueSubmit-pSignalSemaphores-00067".
  std::vector<std::string> muted{};
  /// Message sources to drop without counting them.
  std::vector<LogSource> muted_sources{};
};

/// One setting of a layer.
/// An example is `{"VK_LAYER_KHRONOS_validation", "duplicate_message_limit", 3U}`.
struct LayerSetting {
  std::string layer{};  ///< The layer's name, such as "VK_LAYER_KHRONOS_validation".
  std::string name{};   ///< The setting's name, from the layer's documentation.
  /// The value, which must have the type that the layer expects.
  std::variant<bool, std::int32_t, std::uint32_t, float, std::string> value{};
};

/// Counts of the loader, layer and driver messages since instance creation began. Muted messages are not counted.
struct MessageCounts {
  std::uint32_t errors = 0;    ///< The number of errors.
  std::uint32_t warnings = 0;  ///< The number of warnings, including performance warnings.
};

}  // namespace vkeel
