// The ways into the layer's library: the loader's, and those of exports.hpp.
#include "exports.hpp"

#include <exception>

#include "../gpu/entrance.hpp"
#include "back.hpp"

namespace {

const char* keep(std::string text) {
  thread_local std::string kept;
  kept = std::move(text);
  return kept.c_str();
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int vkeel_phone_run(const char* script, const char** answer) try {
  const phone::Locked phone;
  *answer = keep(phone->run(script));
  return 0;
} catch (const std::exception& error) {
  *answer = keep(error.what());
  return 1;
}

std::int64_t vkeel_phone_now() {
  const phone::Locked phone;
  if (!phone::process.took_facts.exchange(true)) phone->tally.has_news = true;
  return phone->clock.now();
}

void vkeel_phone_sleep_until(std::int64_t time) { phone::Locked{}.sleep_until(time); }

const char* vkeel_phone_check(const char* script) try {
  static_cast<void>(phone::parse_script(script));
  return nullptr;
} catch (const std::exception& error) {
  return keep(error.what());
}

const char* vkeel_phone_check_device(const char* path) try {
  static_cast<void>(phone::Handset{path});
  return nullptr;
} catch (const std::exception& error) {
  return keep(error.what());
}

int vkeel_phone_device_level(const char* path) try {
  return phone::Handset{path}.api_level().value_or(0);
} catch (const std::exception&) {
  return 0;
}

const char* vkeel_phone_step_files(const char* script, const char* command) {
  return keep(phone::step_files(script, command));
}

const char* vkeel_phone_empty_report(int api_level) {
  phone::Phone unused;
  unused.become(api_level);
  return keep(unused.report_json());
}

const char* vkeel_phone_commands() { return keep(phone::command_help()); }

const char* vkeel_phone_calls() {
  std::string text;
  for (const phone::Call& call : phone::calls) {
    if (call.results.empty()) continue;
    text += call.name;
    for (const phone::NamedResult& result : phone::results) {
      if (call.allows(result.letter)) text.append(" ").append(result.name);
    }
    text += '\n';
  }
  return keep(text);
}

VKAPI_ATTR VkResult VKAPI_CALL vkeel_phone_negotiate(VkNegotiateLayerInterface* interface) {
  if (interface->loaderLayerInterfaceVersion < 2) return VK_ERROR_INITIALIZATION_FAILED;
  interface->loaderLayerInterfaceVersion = 2;
  interface->pfnGetInstanceProcAddr = phone::stand_in::entrance_proc;
  interface->pfnGetDeviceProcAddr = phone::front_device_proc;
  interface->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}

// Only an implicit layer is asked about the three calls that need no instance.

VKAPI_ATTR VkResult VKAPI_CALL vkeel_phone_version(const VkEnumerateInstanceVersionChain* chain,
                                                   std::uint32_t* version) {
  VkResult result = phone::planned_fault(phone::call_index("vkEnumerateInstanceVersion"));
  if (result == VK_SUCCESS) result = chain->CallDown(version);
  if (result == VK_SUCCESS) *version = std::min(*version, phone::current_personality().version());
  return result;
}

VKAPI_ATTR VkResult VKAPI_CALL vkeel_phone_layers(const VkEnumerateInstanceLayerPropertiesChain* chain,
                                                  std::uint32_t* count, VkLayerProperties* out) {
  const VkResult fault = phone::planned_fault(phone::call_index("vkEnumerateInstanceLayerProperties"));
  return fault != VK_SUCCESS ? fault : chain->CallDown(count, out);
}

VKAPI_ATTR VkResult VKAPI_CALL vkeel_phone_extensions(const VkEnumerateInstanceExtensionPropertiesChain* chain,
                                                      const char* layer, std::uint32_t* count,
                                                      VkExtensionProperties* out) {
  const VkResult fault = phone::planned_fault(phone::call_index("vkEnumerateInstanceExtensionProperties"));
  if (fault != VK_SUCCESS) return fault;
  if (layer != nullptr && *layer != '\0') return chain->CallDown(layer, count, out);
  std::vector<VkExtensionProperties> list;
  const VkResult result = phone::ask(
      list, [&](std::uint32_t* size, VkExtensionProperties* data) { return chain->CallDown(nullptr, size, data); });
  if (result < 0) return result;
  phone::replace_window_system(list, phone::current_personality().instance_extensions());
  return phone::answer(list, count, out);
}
}
#pragma GCC visibility pop
