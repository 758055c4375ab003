#include "validation.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <string_view>

#include "../model/report_files.hpp"

namespace phone {
namespace {

std::atomic<bool> layer_is_old = false;

bool is_old(const char* library) {
  void* layer = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (layer == nullptr) return false;
  const auto describe =
      reinterpret_cast<PFN_vkEnumerateInstanceLayerProperties>(dlsym(layer, "vkEnumerateInstanceLayerProperties"));
  std::uint32_t count = 1;
  VkLayerProperties about{};
  const bool has_answered = describe != nullptr && describe(&count, &about) == VK_SUCCESS;
  dlclose(layer);
  return has_answered && about.specVersion <= VK_MAKE_API_VERSION(0, 1, 3, 239);
}

/// Null if the validation layer is not below this one.
const char* validation_library(const VkInstanceCreateInfo& info) {
  for (const VkLayerInstanceLink* link = links_of(info); link != nullptr; link = link->pNext) {
    Dl_info library{};
    if (dladdr(reinterpret_cast<void*>(link->pfnNextGetInstanceProcAddr), &library) != 0 &&
        std::string_view{library.dli_fname}.find("khronos_validation") != std::string_view::npos)
      return library.dli_fname;
  }
  return nullptr;
}

/// It may be called while this thread holds the phone's lock.
VKAPI_ATTR VkBool32 VKAPI_CALL hear_error(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                          VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
  const std::string id = data->pMessageIdName != nullptr ? data->pMessageIdName : "";
  // Layer 1.3.239 now and then takes a present's semaphore to be in use after the present's fence has signalled.
  if (!layer_is_old || !has_used_present_fences || id != "VUID-vkDestroySemaphore-semaphore-01137")
    publish_validation_error(id, data->pMessage);
  // The layer prints only while there is no messenger, and the phone's must not silence it.
  if (programs_listeners == 0) {
    std::puts(data->pMessage);
    std::fflush(stdout);
  }
  return VK_FALSE;
}

}  // namespace

VkInstanceCreateInfo ValidationListener::prepare(const VkInstanceCreateInfo& info) {
  const char* library = validation_library(info);
  if (library == nullptr) return info;
  layer_is_old = is_old(library);
  publish_validation_is_on();
  info_ = {VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
           info.pNext,
           0,
           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
           VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
           hear_error,
           nullptr};
  extensions_.assign(info.ppEnabledExtensionNames, info.ppEnabledExtensionNames + info.enabledExtensionCount);
  if (std::ranges::count(extensions_, std::string_view{VK_EXT_DEBUG_UTILS_EXTENSION_NAME}) == 0)
    extensions_.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  VkInstanceCreateInfo heard = info;
  heard.pNext = &info_;
  heard.enabledExtensionCount = static_cast<std::uint32_t>(extensions_.size());
  heard.ppEnabledExtensionNames = extensions_.data();
  return heard;
}

void ValidationListener::start(VkInstance instance, PFN_vkGetInstanceProcAddr below) {
  if (info_.pfnUserCallback == nullptr) return;
  info_.pNext = nullptr;
  const auto create =
      reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(below(instance, "vkCreateDebugUtilsMessengerEXT"));
  if (create != nullptr && create(instance, &info_, nullptr, &messenger_) == VK_SUCCESS)
    destroy_ =
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(below(instance, "vkDestroyDebugUtilsMessengerEXT"));
}

void ValidationListener::stop(VkInstance instance) const {
  if (destroy_ != nullptr) destroy_(instance, messenger_, nullptr);
}

}  // namespace phone
