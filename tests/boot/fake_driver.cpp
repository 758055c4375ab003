#include "fake_driver.hpp"

#include <algorithm>
#include <span>
#include <vkeel/core/detail/feature_traits.hpp>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/debug/detail/layer_configuration.hpp>
#include <vkeel/support/detail/catalogue.hpp>
#include <vkeel/support/detail/catalogue_rows.hpp>
#include <vkeel/support/detail/catalogue_table.hpp>
#include <vkeel/support/detail/fact.hpp>
#include <vkeel/support/detail/profile_requests.hpp>
#include <vkeel/support/detail/providers.hpp>

namespace test {
namespace fake {
namespace {

FakeDriver* driver = nullptr;

VkResult result_for(const char* function) {
  const auto found = driver->failing.find(function);
  return found == driver->failing.end() ? VK_SUCCESS : found->second;
}

template <class Handle>
VkResult create(const char* function, int& live, Handle* handle) {
  if (result_for(function) < 0) return result_for(function);
  if (driver->giving_null.contains(function)) return VK_SUCCESS;
  ++live;
  *handle = reinterpret_cast<Handle>(&live);
  return VK_SUCCESS;
}

/// Vulkan's count-then-fill protocol.
template <class Items, class Out, class Fill>
VkResult list(Items& items, std::uint32_t* count, Out* out, Fill fill) {
  std::uint32_t written = 0;
  for (auto& item : items) {
    if (out != nullptr && written == *count) return VK_INCOMPLETE;
    if (out != nullptr) fill(item, out[written] = Out{});
    ++written;
  }
  *count = written;
  return VK_SUCCESS;
}

VkResult list_extensions(const Names& names, std::uint32_t* count, VkExtensionProperties* out) {
  return list(names, count, out, [](auto& name, auto& to) { name.copy(to.extensionName, name.size()); });
}

const FakeGpu& gpu_of(VkPhysicalDevice handle) { return *reinterpret_cast<const FakeGpu*>(handle); }

std::vector<VkBaseOutStructure*> links(const void* next) {
  std::vector<VkBaseOutStructure*> found;
  for (auto* link = static_cast<VkBaseOutStructure*>(const_cast<void*>(next)); link != nullptr; link = link->pNext) {
    found.push_back(link);
  }
  return found;
}

std::span<VkBool32> members(std::uint32_t structure, void* first) {
  return {static_cast<VkBool32*>(first), vkeel::detail::feature_count(structure)};
}

void fill_features(VkPhysicalDevice handle, std::uint32_t structure, void* first) {
  driver->queried.insert(structure);
  std::uint32_t index = 0;
  for (VkBool32& value : members(structure, first)) {
    value = gpu_of(handle).features.has({structure, index++}) ? VK_TRUE : VK_FALSE;
  }
}

void fill_properties(VkPhysicalDevice handle, std::uint32_t structure, void* whole) {
  driver->queried.insert(structure);
  for (const vkeel::detail::KnownMember& member : vkeel::detail::known_members) {
    const vkeel::detail::Place& place = member.place;
    const vkeel::detail::Value* value = gpu_of(handle).recorded.facts.find(place.key());
    for (std::size_t i = 0; place.structure == structure && value != nullptr && i < place.count; ++i) {
      std::memcpy(static_cast<char*>(whole) + place.offset + i * size_of(place.type), &(*value)[i],
                  size_of(place.type));
    }
  }
}

void get_properties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties* out) {
  VkPhysicalDeviceProperties2 whole{};
  fill_properties(gpu, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &whole);
  *out = whole.properties;
  out->apiVersion = gpu_of(gpu).version.packed();
  if (gpu_of(gpu).vendor_id != 0) out->vendorID = gpu_of(gpu).vendor_id;
  if (gpu_of(gpu).driver_version != 0) out->driverVersion = gpu_of(gpu).driver_version;
  out->deviceType = gpu_of(gpu).type;
  gpu_of(gpu).name.copy(out->deviceName, sizeof out->deviceName);
}

void get_properties2(VkPhysicalDevice gpu, VkPhysicalDeviceProperties2* head) {
  get_properties(gpu, &head->properties);
  for (void* link = head->pNext; link != nullptr; link = static_cast<VkBaseOutStructure*>(link)->pNext) {
    std::uint32_t structure = 0;  // It may be newer than the enum.
    std::memcpy(&structure, link, sizeof structure);
    fill_properties(gpu, structure, link);
    if (structure == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES && gpu_of(gpu).driver_id != 0) {
      std::memcpy(&static_cast<VkPhysicalDeviceDriverProperties*>(link)->driverID, &gpu_of(gpu).driver_id, 4);
    }
  }
}

void get_format(VkPhysicalDevice gpu, VkFormat format, VkFormatProperties* out) {
  const vkeel::detail::Value* found = gpu_of(gpu).recorded.formats.find(static_cast<std::uint64_t>(format));
  const auto bits = [&](std::size_t tiling) { return static_cast<VkFlags>(found != nullptr ? (*found)[tiling] : 0); };
  *out = {bits(0), bits(1), bits(2)};
}

void record_features(std::uint32_t structure, void* first) {
  std::uint32_t index = 0;
  for (const VkBool32 value : members(structure, first)) {
    if (value != VK_FALSE) driver->device.features.emplace_back(structure, index);
    ++index;
  }
}

std::string setting_text(const vkeel::detail::LayerSettings::Setting& setting) {
  const std::string name = std::string{setting.name} + "=";
  switch (setting.type) {
    case 0: return name + (*static_cast<const VkBool32*>(setting.values) != VK_FALSE ? "true" : "false");
    case 1: return name + std::to_string(*static_cast<const std::int32_t*>(setting.values));
    case 3: return name + std::to_string(*static_cast<const std::uint32_t*>(setting.values)) + "u";
    case 5: return name + std::to_string(*static_cast<const float*>(setting.values));
    case 7: return name + *static_cast<const char* const*>(setting.values);
    default: return name + "?";
  }
}

void record_settings(const VkBaseOutStructure* link) {
  using vkeel::detail::LayerSettings;
  Names& settings = driver->instance.settings;
  if (static_cast<std::int32_t>(link->sType) == LayerSettings::info_type) {
    const auto* info = reinterpret_cast<const LayerSettings::Info*>(link);
    for (const auto& each : std::span{info->settings, info->count}) settings.push_back(setting_text(each));
  } else if (link->sType == VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT) {
    const auto* info = reinterpret_cast<const VkValidationFeaturesEXT*>(link);
    for (const auto each : std::span{info->pEnabledValidationFeatures, info->enabledValidationFeatureCount}) {
      settings.push_back(vkeel::detail::text({"+", static_cast<int>(each)}));
    }
    for (const auto each : std::span{info->pDisabledValidationFeatures, info->disabledValidationFeatureCount}) {
      settings.push_back(vkeel::detail::text({"-", static_cast<int>(each)}));
    }
  }
}

bool is_poisoned(const Names& names) {
  return std::ranges::any_of(names, [](const std::string& name) { return driver->poison.contains(name); });
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* /*allocator*/,
                         VkInstance* out) {
  ++driver->instances_made;
  InstanceRecord& record = driver->instance = {};
  if (const VkApplicationInfo* app = info->pApplicationInfo) {
    record.version = vkeel::Version::unpack(app->apiVersion);
    record.application = vkeel::detail::text(
        {app->pApplicationName, " ", app->applicationVersion, ", ", app->pEngineName, " ", app->engineVersion});
  }
  record.flags = info->flags;
  record.layers.assign(info->ppEnabledLayerNames, info->ppEnabledLayerNames + info->enabledLayerCount);
  record.extensions.assign(info->ppEnabledExtensionNames, info->ppEnabledExtensionNames + info->enabledExtensionCount);
  for (const auto* link : links(info->pNext)) {
    record.chain.push_back(static_cast<std::uint32_t>(link->sType));
    record_settings(link);
  }
  if (!driver->loader_version && record.version > vkeel::Version{1, 0}) return VK_ERROR_INCOMPATIBLE_DRIVER;
  if (is_poisoned(record.layers)) return VK_ERROR_LAYER_NOT_PRESENT;
  if (is_poisoned(record.extensions)) return VK_ERROR_EXTENSION_NOT_PRESENT;
  return create("vkCreateInstance", driver->instances, out);
}

VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* /*allocator*/,
                       VkDevice* out) {
  DeviceRecord& record = driver->device = {};
  record.extensions.assign(info->ppEnabledExtensionNames, info->ppEnabledExtensionNames + info->enabledExtensionCount);
  if (info->pEnabledFeatures != nullptr) {
    VkPhysicalDeviceFeatures base = *info->pEnabledFeatures;
    record_features(vkeel::detail::base_features, &base);
  }
  for (auto* link : links(info->pNext)) {
    record.chain.push_back(static_cast<std::uint32_t>(link->sType));
    record_features(record.chain.back(), link + 1);
  }
  for (const auto& each : std::span{info->pQueueCreateInfos, info->queueCreateInfoCount}) {
    record.queues[each.queueFamilyIndex].assign(each.pQueuePriorities, each.pQueuePriorities + each.queueCount);
  }
  Names parts = record.extensions;
  for (const auto& [structure, index] : record.features)
    parts.push_back(to_string(vkeel::detail::Feature{structure, index}));
  if (record.queues.size() > 1) parts.emplace_back("two queues");
  if (is_poisoned(parts)) return VK_ERROR_INITIALIZATION_FAILED;
  if (gpu_of(gpu).device_result < 0) return gpu_of(gpu).device_result;
  return create("vkCreateDevice", driver->devices, out);
}

void get_features2(VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2* head) {
  for (auto* link : links(head)) fill_features(gpu, static_cast<std::uint32_t>(link->sType), link + 1);
}

/// VkAndroidSurfaceCreateInfoKHR, from the specification.
struct AndroidSurfaceInfo {
  std::uint32_t type;
  const void* next;
  std::uint32_t flags;
  ANativeWindow* window;
};
using CreateAndroidSurface = VkResult (*)(VkInstance, const AndroidSurfaceInfo*, const VkAllocationCallbacks*,
                                          VkSurfaceKHR*);

PFN_vkVoidFunction find_function(std::string_view name);

template <class Function>
PFN_vkVoidFunction as(Function function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

using Table = std::map<std::string_view, PFN_vkVoidFunction>;

Table instance_functions() {
  return {
      {"vkEnumerateInstanceVersion", as<PFN_vkEnumerateInstanceVersion>([](auto* packed) {
         *packed = driver->loader_version.value_or(vkeel::Version{}).packed();
         return result_for("vkEnumerateInstanceVersion");
       })},
      {"vkEnumerateInstanceLayerProperties", as<PFN_vkEnumerateInstanceLayerProperties>([](auto* count, auto* out) {
         if (const VkResult result = result_for("vkEnumerateInstanceLayerProperties"); result < 0) return result;
         return list(driver->layers, count, out,
                     [](auto& layer, auto& to) { layer.first.copy(to.layerName, layer.first.size()); });
       })},
      {"vkEnumerateInstanceExtensionProperties",
       as<PFN_vkEnumerateInstanceExtensionProperties>([](auto* layer, auto* count, auto* out) {
         return list_extensions(layer != nullptr ? driver->layers.at(layer) : driver->extensions, count, out);
       })},
      {"vkCreateInstance", as(create_instance)},
      {"vkDestroyInstance", as<PFN_vkDestroyInstance>([](auto...) {
         CHECK(driver->devices + driver->surfaces + driver->messengers == 0);
         --driver->instances;
       })},
      {"vkCreateAndroidSurfaceKHR", as<CreateAndroidSurface>([](auto, auto* info, auto, auto* out) {
         CHECK(info->type == 1000008000);
         driver->surface_window = info->window;
         return create("vkCreateAndroidSurfaceKHR", driver->surfaces, out);
       })},
      {"vkDestroySurfaceKHR", as<PFN_vkDestroySurfaceKHR>([](auto...) { --driver->surfaces; })},
      {"vkCreateDebugUtilsMessengerEXT", as<PFN_vkCreateDebugUtilsMessengerEXT>([](auto, auto* info, auto, auto* out) {
         driver->messenger = *info;
         return create("vkCreateDebugUtilsMessengerEXT", driver->messengers, out);
       })},
      {"vkDestroyDebugUtilsMessengerEXT",
       as<PFN_vkDestroyDebugUtilsMessengerEXT>([](auto...) { --driver->messengers; })},
      {"vkCreateDebugReportCallbackEXT", as<PFN_vkCreateDebugReportCallbackEXT>([](auto, auto* info, auto, auto* out) {
         driver->report = *info;
         return create("vkCreateDebugReportCallbackEXT", driver->messengers, out);
       })},
      {"vkDestroyDebugReportCallbackEXT",
       as<PFN_vkDestroyDebugReportCallbackEXT>([](auto...) { --driver->messengers; })},
  };
}

Table gpu_functions() {
  return {
      {"vkEnumeratePhysicalDevices", as<PFN_vkEnumeratePhysicalDevices>([](auto, auto* count, auto* out) {
         if (const VkResult result = result_for("vkEnumeratePhysicalDevices"); result < 0) return result;
         return list(driver->gpus, count, out,
                     [](auto& gpu, auto& to) { to = reinterpret_cast<VkPhysicalDevice>(&gpu); });
       })},
      {"vkGetPhysicalDeviceProperties", as(get_properties)},
      {"vkGetPhysicalDeviceProperties2", as(get_properties2)},
      {"vkGetPhysicalDeviceProperties2KHR", as(get_properties2)},
      {"vkGetPhysicalDeviceFormatProperties", as(get_format)},
      {"vkGetPhysicalDeviceMemoryProperties", as<PFN_vkGetPhysicalDeviceMemoryProperties>([](auto gpu, auto* out) {
         *out = {};
         out->memoryHeapCount = gpu_of(gpu).heaps;
         out->memoryHeaps[0] = {VkDeviceSize{64} << 30U, 0};
         out->memoryHeaps[1] = {gpu_of(gpu).memory, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT};
       })},
      {"vkGetPhysicalDeviceQueueFamilyProperties",
       as<PFN_vkGetPhysicalDeviceQueueFamilyProperties>([](auto gpu, auto* count, auto* out) {
         list(gpu_of(gpu).families, count, out,
              [](auto& family, auto& to) { to = {family.flags, family.count, 0, {}}; });
       })},
      {"vkEnumerateDeviceExtensionProperties",
       as<PFN_vkEnumerateDeviceExtensionProperties>([](auto gpu, auto* layer, auto* count, auto* out) {
         if (gpu_of(gpu).extensions_result < 0) return gpu_of(gpu).extensions_result;
         return list_extensions(layer != nullptr ? Names{} : gpu_of(gpu).extensions, count, out);
       })},
      {"vkGetPhysicalDeviceFeatures", as<PFN_vkGetPhysicalDeviceFeatures>([](auto gpu, auto* out) {
         fill_features(gpu, vkeel::detail::base_features, out);
       })},
      {"vkGetPhysicalDeviceFeatures2", as<PFN_vkGetPhysicalDeviceFeatures2>([](auto gpu, auto* head) {
         CHECK(std::min(driver->instance.version, gpu_of(gpu).version) >= vkeel::Version{1, 1});
         get_features2(gpu, head);
       })},
      {"vkGetPhysicalDeviceFeatures2KHR", as<PFN_vkGetPhysicalDeviceFeatures2>([](auto gpu, auto* head) {
         CHECK(vkeel::detail::contains(driver->instance.extensions, "VK_KHR_get_physical_device_properties2"));
         get_features2(gpu, head);
       })},
      {"vkGetPhysicalDeviceSurfaceSupportKHR",
       as<PFN_vkGetPhysicalDeviceSurfaceSupportKHR>([](auto gpu, auto family, auto, auto* out) {
         *out = gpu_of(gpu).families.at(family).presents ? VK_TRUE : VK_FALSE;
         return gpu_of(gpu).surface_support_result;
       })},
      {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR",
       as<PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR>([](auto...) { return VK_SUCCESS; })},
      {"vkGetPhysicalDeviceSurfacePresentModesKHR",
       as<PFN_vkGetPhysicalDeviceSurfacePresentModesKHR>([](auto...) { return VK_SUCCESS; })},
      {"vkGetPhysicalDeviceSurfaceFormatsKHR",
       as<PFN_vkGetPhysicalDeviceSurfaceFormatsKHR>([](auto gpu, auto, auto* count, auto) {
         *count = gpu_of(gpu).formats;
         return gpu_of(gpu).formats_result;
       })},
      {"vkCreateDevice", as(create_device)},
  };
}

Table device_functions() {
  Table table{
      {"vkGetDeviceProcAddr", as<PFN_vkGetDeviceProcAddr>([](auto, auto* name) { return find_function(name); })},
      {"vkDeviceWaitIdle", as<PFN_vkDeviceWaitIdle>([](auto) { return VK_SUCCESS; })},
      {"vkCreateSemaphore", as<PFN_vkCreateSemaphore>([](auto, auto, auto, auto* out) {
         return create("vkCreateSemaphore", driver->semaphores, out);
       })},
      {"vkDestroySemaphore", as<PFN_vkDestroySemaphore>([](auto...) { --driver->semaphores; })},
      {"vkDestroyDevice", as<PFN_vkDestroyDevice>([](auto...) { --driver->devices; })},
      {"vkGetDeviceQueue", as<PFN_vkGetDeviceQueue>([](auto, auto family, auto index, auto* out) {
         if (driver->giving_null.contains("vkGetDeviceQueue")) return;
         *out = reinterpret_cast<VkQueue>(&driver->device.queues.at(family).at(index));
       })},
  };
  for (const char* name : {"vkWaitSemaphores", "vkWaitSemaphoresKHR", "vkSignalSemaphore", "vkSignalSemaphoreKHR",
                           "vkGetSemaphoreCounterValue", "vkGetSemaphoreCounterValueKHR", "vkQueueSubmit2",
                           "vkQueueSubmit2KHR", "vkCmdPipelineBarrier2", "vkCmdPipelineBarrier2KHR"}) {
    table[name] = [] { FAIL_CHECK("start-up may look this function up, but not call it"); };
  }
  return table;
}

PFN_vkVoidFunction find_function(std::string_view name) {
  static const Table tables[] = {instance_functions(), gpu_functions(), device_functions()};
  if (driver->withheld.contains(std::string{name})) return nullptr;
  if (name == "vkEnumerateInstanceVersion" && !driver->loader_version) return nullptr;
  for (const Table& table : tables) {
    if (const auto found = table.find(name); found != table.end()) return found->second;
  }
  return nullptr;
}

}  // namespace
}  // namespace fake

FakeGpu FakeGpu::like(const vkeel::Capabilities& device) {
  FakeGpu gpu{.name = device.identity.name,
              .version = device.identity.api_version,
              .extensions = device.recorded.device_extensions,
              .recorded = device.recorded};
  for (const vkeel::detail::KnownStruct& owner : vkeel::detail::known_structs) {
    for (const vkeel::detail::KnownMember& member : members_of(owner)) {
      const vkeel::detail::Value* value = device.recorded.facts.find(member.place.key());
      if (owner.holds_features && value != nullptr && (*value)[0] != 0) {
        gpu.features.add(vkeel::detail::feature_of({.place = member.place}));
      }
    }
  }
  return gpu;
}

FakeDriver::FakeDriver() {
  REQUIRE(fake::driver == nullptr);
  fake::driver = this;
}

FakeDriver::~FakeDriver() {
  CHECK(instances == 0);
  CHECK(devices == 0);
  CHECK(surfaces == 0);
  CHECK(messengers == 0);
  CHECK(semaphores == 0);
  fake::driver = nullptr;
}

PFN_vkGetInstanceProcAddr FakeDriver::entry() {
  return [](VkInstance /*instance*/, const char* name) {
    ++fake::driver->look_ups;
    return fake::find_function(name);
  };
}

vkeel::ContextOptions FakeDriver::options() { return {.max_version = {1, 3}, .loader = entry(), .log = log.sink()}; }

vkeel::Window FakeDriver::window() { return vkeel::android_window(reinterpret_cast<ANativeWindow*>(this)); }

}  // namespace test
