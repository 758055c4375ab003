// Which device it is, as JSON.
#pragma once

#include <optional>
#include <vkeel/boot/detail/ranking.hpp>

#include "output.hpp"

namespace info {

template <class T, class Write>
Json if_known(const std::optional<T>& value, const Write& write) {
  return value ? Json(write(*value)) : Json{};
}

inline Json json_of(const vkeel::DeviceIdentity& identity) {
  using vkeel::detail::type_name;
  return {{"name", identity.name},
          {"type", if_known(identity.type, type_name)},
          {"vulkan", to_string(identity.api_version)},
          {"vendor_id", if_known(identity.vendor_id, vkeel::detail::hex)},
          {"device_id", if_known(identity.device_id, vkeel::detail::hex)},
          {"driver_version", if_known(identity.driver(), [](const auto& version) { return to_string(version); })},
          {"driver_name", identity.driver_name},
          {"driver_info", identity.driver_info}};
}

}  // namespace info
