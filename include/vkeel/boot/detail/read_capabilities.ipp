#pragma once

#include <string>
#include <utility>

#include "../../core/detail/begin.ipp"
#include "../read_capabilities.hpp"
#include "instance_state.hpp"
#include "live_device.hpp"
#include "query.hpp"

namespace vkeel {

VKEEL_INLINE Result<Capabilities> read_capabilities(const Instance& instance, vk::PhysicalDevice device,
                                                    detail::List<const Profile*> profiles) {
  return detail::LiveDevice{instance, device}.snapshot(detail::state_of(instance).offered, detail::items_of(profiles));
}

VKEEL_INLINE Result<Capabilities> read_capabilities(const Gpu& gpu, detail::List<const Profile*> profiles) {
  auto offered = Loader{gpu.dispatch().vkGetInstanceProcAddr}.extensions();
  if (!offered) return offered.error();
  for (const std::string& name : gpu.enabled.instance_extensions) detail::add_once(*offered, name);
  return detail::LiveDevice{gpu}.snapshot(std::move(*offered), detail::items_of(profiles));
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
