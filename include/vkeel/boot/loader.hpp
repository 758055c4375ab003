// The way into Vulkan, found at run time. Nothing links to libvulkan.
//
//   auto loader = vkeel::Loader::open();              // the system's library
//   vkeel::Loader mine{my_get_instance_proc_addr};    // or volk's, SDL's, GLFW's, or a linked one
//
// `Context::create` opens one by itself. Use this to ask what the system has first, or to supply the entry point.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "../core/hpp.hpp"
#include "../core/result.hpp"
#include "../platform/dynamic_library.hpp"

namespace vkeel {
namespace detail {

/// Runs `query(&count, data)`, which lists extensions, and gives their names.
template <class Query>
[[nodiscard]] Result<std::vector<std::string>> extension_names(const char* call, const Query& query) {
  std::vector<VkExtensionProperties> found(384);
  const VkResult result = enumerate(found, query);
  if (result < 0) return call_failed(call, result);
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const VkExtensionProperties& each : found) names.emplace_back(field_text(each.extensionName));
  return names;
}

/// Every function of an instance or a physical device has one of these in its name.
inline constexpr std::string_view instance_words[] = {
    "PhysicalDevice", "Instance", "Surface", "Display", "Debug", "vkCreateDevice", "vkEnumerateDevice", "ProcAddr"};

/// Loads those, and not the hundreds of device functions, which the device gives again. A desktop loader takes a
/// millisecond to find them.
inline void load_instance_functions(Dispatcher& table, VkInstance instance) {
  struct Real {
    PFN_vkGetInstanceProcAddr entry;
    VkInstance instance;

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find(VkInstance self, const char* name) {
      // Were Vulkan-Hpp to replace its entry point halfway, it must not get the real one.
      if (std::string_view{name} == "vkGetInstanceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(find);
      const Real& real = *reinterpret_cast<Real*>(self);
      for (const std::string_view word : instance_words) {
        if (std::string_view{name}.find(word) != std::string_view::npos) return real.entry(real.instance, name);
      }
      return nullptr;
    }
  };
  // Vulkan-Hpp only hands the instance on, so the filter travels in its place.
  Real real{table.vkGetInstanceProcAddr, instance};
  table.vkGetInstanceProcAddr = Real::find;
  table.init(vk::Instance{reinterpret_cast<VkInstance>(&real)});
  table.vkGetInstanceProcAddr = real.entry;
}

}  // namespace detail

/// Copies share the library, which stays open while any copy, or any instance made from one, lives. Any thread may use
/// it.
class Loader {
 public:
  /// Empty. As an option, this means "open the system's library".
  Loader() = default;
  /// The caller keeps the library behind the entry point open.
  Loader(PFN_vkGetInstanceProcAddr entry) : entry_(entry) {}

  /// Opens the system's Vulkan library, or the given file. Fails with `ErrorCode::no_library`.
  /// That it opens does not show that there is a driver.
  [[nodiscard]] static Result<Loader> open(const char* file = nullptr) {
    std::vector<std::string> reasons;
    for (const char* usual : detail::vulkan_library_names) {
      const char* name = file != nullptr ? file : usual;
      std::string why;
      Loader loader;
      loader.library_ = std::make_shared<const detail::DynamicLibrary>(name, why);
      if (*loader.library_) {
        loader.entry_ = loader.library_->find<PFN_vkGetInstanceProcAddr>("vkGetInstanceProcAddr");
        if (loader) return loader;
        why = detail::text({name, " has no vkGetInstanceProcAddr"});
      }
      reasons.push_back(why);
      if (file != nullptr) break;
    }
    return detail::refusal(ErrorCode::no_library, {"no Vulkan library could be opened: ", detail::join(reasons, "; ")});
  }

  explicit operator bool() const { return entry_ != nullptr; }
  [[nodiscard]] PFN_vkGetInstanceProcAddr get_instance_proc_addr() const { return entry_; }

  /// The loader's own version, which says nothing about any driver's.
  [[nodiscard]] Result<Version> version() const {
    std::uint32_t packed = VK_API_VERSION_1_0;
    // A 1.0 loader, such as Android's before API level 28, does not have the function.
    if (const auto ask = find<PFN_vkEnumerateInstanceVersion>("vkEnumerateInstanceVersion")) {
      if (const VkResult result = ask(&packed); result < 0)
        return detail::call_failed("vkEnumerateInstanceVersion", result);
    }
    return Version::unpack(packed);
  }

  [[nodiscard]] Result<std::vector<std::string>> layers() const {
    constexpr const char* call = "vkEnumerateInstanceLayerProperties";
    const auto query = find<PFN_vkEnumerateInstanceLayerProperties>(call);
    if (query == nullptr) return lacks(call);
    std::vector<VkLayerProperties> found;
    if (const VkResult result = detail::enumerate(found, query); result < 0) return detail::call_failed(call, result);
    std::vector<std::string> names;
    names.reserve(found.size());
    for (const VkLayerProperties& each : found) names.emplace_back(detail::field_text(each.layerName));
    return names;
  }

  /// The instance extensions of the loader and its drivers, or those of one layer.
  [[nodiscard]] Result<std::vector<std::string>> extensions(const char* layer = nullptr) const {
    constexpr const char* call = "vkEnumerateInstanceExtensionProperties";
    const auto query = find<PFN_vkEnumerateInstanceExtensionProperties>(call);
    if (query == nullptr) return lacks(call);
    return detail::extension_names(
        call, [&](std::uint32_t* count, VkExtensionProperties* data) { return query(layer, count, data); });
  }

 private:
  template <class Function>
  Function find(const char* name) const {
    return entry_ == nullptr ? nullptr : reinterpret_cast<Function>(entry_(nullptr, name));
  }
  static Error lacks(const char* call) {
    return detail::refusal(ErrorCode::no_library, {"the Vulkan entry point does not give ", call});
  }

  PFN_vkGetInstanceProcAddr entry_ = nullptr;
  std::shared_ptr<const detail::DynamicLibrary> library_;
};

}  // namespace vkeel
