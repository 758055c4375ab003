// Configuring layers from code: through VK_EXT_layer_settings, or VK_EXT_validation_features on older validation
// layers.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "validation.hpp"

namespace vkeel {

/// One setting of a layer.
/// For example `{"VK_LAYER_KHRONOS_validation", "duplicate_message_limit", 3U}`. The type must be the layer's own.
struct LayerSetting {
  std::string layer{};  ///< Such as "VK_LAYER_KHRONOS_validation".
  std::string name{};   ///< As in the layer's documentation.
  /// Of the type that the layer expects.
  std::variant<bool, std::int32_t, std::uint32_t, float, std::string> value{};
};

}  // namespace vkeel
