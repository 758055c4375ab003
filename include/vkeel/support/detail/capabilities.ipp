#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/strings.hpp"
#include "../capabilities.hpp"
#include "fact.hpp"
#include "recorded.hpp"

namespace vkeel {

VKEEL_INLINE std::optional<DriverVersion> DeviceIdentity::driver() const {
  if (!vendor_id || !driver_version) return std::nullopt;
  return decode_driver_version(*vendor_id, *driver_version, driver_id);
}

VKEEL_INLINE bool Capabilities::has_extension(std::string_view name) const {
  return detail::contains(device_extensions, name) || detail::contains(instance_extensions, name);
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
