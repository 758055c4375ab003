// Carries messages from the loader, layers and driver to the log sink: through VK_EXT_debug_utils, or through
// VK_EXT_debug_report on the many Android drivers that have only that.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/detail/raw.hpp"
#include "../../core/detail/strings.hpp"
#include "../validation.hpp"

namespace vkeel::detail {

inline constexpr const char* debug_utils_extension = "VK_EXT_debug_utils";
inline constexpr const char* debug_report_extension = "VK_EXT_debug_report";

/// It must outlive the instance, because messages also come from inside `vkDestroyInstance`.
class Messenger {
 public:
  /// Returns a struct, in front of `next`, that catches messages while the instance is made and destroyed.
  [[nodiscard]] const void* link(const LogSink& sink, const DebugOptions& options,
                                 const std::vector<std::string>& extensions, const void* next) {
    sink_ = sink;
    options_ = options;
    if (contains(extensions, debug_utils_extension)) {
      utils_info_ =
          make<VkDebugUtilsMessengerCreateInfoEXT>(VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT, next);
      // The severities are the bits 0x1, 0x10, 0x100 and 0x1000, in vkeel's order. Warnings are always counted.
      const auto lowest = static_cast<unsigned>((std::min)(options.severity, Severity::warning));
      utils_info_.messageSeverity = 0x1111U & (0x1111U << (4U * lowest));
      utils_info_.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                                VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT;
      utils_info_.pfnUserCallback = on_utils_message;
      utils_info_.pUserData = this;
      return &utils_info_;
    }
    if (!contains(extensions, debug_report_extension)) return next;
    report_info_ =
        make<VkDebugReportCallbackCreateInfoEXT>(VK_STRUCTURE_TYPE_DEBUG_REPORT_CALLBACK_CREATE_INFO_EXT, next);
    report_info_.flags =
        VK_DEBUG_REPORT_ERROR_BIT_EXT | VK_DEBUG_REPORT_WARNING_BIT_EXT | VK_DEBUG_REPORT_PERFORMANCE_WARNING_BIT_EXT;
    if (options.severity <= Severity::info) report_info_.flags |= VK_DEBUG_REPORT_INFORMATION_BIT_EXT;
    if (options.severity <= Severity::debug) report_info_.flags |= VK_DEBUG_REPORT_DEBUG_BIT_EXT;
    report_info_.pfnCallback = on_report_message;
    report_info_.pUserData = this;
    return &report_info_;
  }

  [[nodiscard]] VkResult start(VkInstance instance, const Dispatcher& table, const VkAllocationCallbacks* allocator) {
    utils_info_.pNext = nullptr;
    report_info_.pNext = nullptr;
    VkResult result = VK_SUCCESS;
    if (utils_info_.pUserData != nullptr && table.vkCreateDebugUtilsMessengerEXT != nullptr) {
      result = table.vkCreateDebugUtilsMessengerEXT(instance, &utils_info_, allocator, &utils_);
    } else if (report_info_.pUserData != nullptr && table.vkCreateDebugReportCallbackEXT != nullptr) {
      result = table.vkCreateDebugReportCallbackEXT(instance, &report_info_, allocator, &report_);
    }
    started_ = result == VK_SUCCESS;
    return result;
  }

  void stop(VkInstance instance, const Dispatcher& table, const VkAllocationCallbacks* allocator) {
    if (!started_) return;
    if (utils_ != VK_NULL_HANDLE) table.vkDestroyDebugUtilsMessengerEXT(instance, utils_, allocator);
    if (report_ != VK_NULL_HANDLE) table.vkDestroyDebugReportCallbackEXT(instance, report_, allocator);
  }

  [[nodiscard]] MessageCounts counts() const { return {errors_.load(), warnings_.load()}; }

  [[nodiscard]] std::vector<std::string> recent() const {
    const std::scoped_lock guard{mutex_};
    return recent_;
  }

 private:
  /// The loader's own messages are left out, because they name the user's folders.
  void remember(const LogMessage& message) {
    constexpr std::size_t most = 16;
    constexpr std::size_t longest = 2000;
    if (message.source == LogSource::general || message.severity < Severity::warning) return;
    const std::scoped_lock guard{mutex_};
    if (recent_.size() == most) recent_.erase(recent_.begin());
    recent_.push_back(text({"[", message.id, "] ", message.text.substr(0, longest)}));
  }

  void deliver(const LogMessage& message) {
    if (contains(options_.muted, message.id)) return;
    if (std::ranges::count(options_.muted_sources, message.source) != 0) return;
    if (message.severity == Severity::error) ++errors_;
    if (message.severity == Severity::warning) ++warnings_;
    remember(message);
    if (sink_ && message.severity >= options_.severity) sink_(message);
  }

  static std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

  static VKAPI_ATTR VkBool32 VKAPI_CALL on_utils_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                         VkDebugUtilsMessageTypeFlagsEXT types,
                                                         const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
    LogMessage message{Severity::debug, LogSource::general, or_empty(data->pMessageIdName), or_empty(data->pMessage)};
    if (severity >= VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT) message.severity = Severity::info;
    if (severity >= VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT) message.severity = Severity::warning;
    if (severity >= VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) message.severity = Severity::error;
    if ((types & VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT) != 0) message.source = LogSource::performance;
    if ((types & VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT) != 0) message.source = LogSource::validation;
    static_cast<Messenger*>(self)->deliver(message);
    return VK_FALSE;
  }

  /// Debug report has no field for the id. The validation layer writes it as "[ id ]" near the start of the text.
  static std::string_view id_in(std::string_view text) {
    const std::size_t open = text.find("[ ");
    const std::size_t close = text.find(" ]", open);
    if (close == std::string_view::npos || close < open + 2) return {};
    return text.substr(open + 2, close - open - 2);
  }

  static VKAPI_ATTR VkBool32 VKAPI_CALL on_report_message(VkDebugReportFlagsEXT flags,
                                                          VkDebugReportObjectTypeEXT /*type*/, std::uint64_t /*object*/,
                                                          std::size_t /*location*/, std::int32_t /*code*/,
                                                          const char* /*layer*/, const char* text, void* self) {
    LogMessage message{Severity::debug, LogSource::general, id_in(or_empty(text)), or_empty(text)};
    if (!message.id.empty()) message.source = LogSource::validation;
    if ((flags & VK_DEBUG_REPORT_INFORMATION_BIT_EXT) != 0) message.severity = Severity::info;
    if ((flags & VK_DEBUG_REPORT_WARNING_BIT_EXT) != 0) message.severity = Severity::warning;
    if ((flags & VK_DEBUG_REPORT_PERFORMANCE_WARNING_BIT_EXT) != 0) {
      message.severity = Severity::warning;
      message.source = LogSource::performance;
    }
    if ((flags & VK_DEBUG_REPORT_ERROR_BIT_EXT) != 0) message.severity = Severity::error;
    static_cast<Messenger*>(self)->deliver(message);
    return VK_FALSE;
  }

  LogSink sink_;
  DebugOptions options_;
  VkDebugUtilsMessengerCreateInfoEXT utils_info_{};
  VkDebugReportCallbackCreateInfoEXT report_info_{};
  VkDebugUtilsMessengerEXT utils_{};
  VkDebugReportCallbackEXT report_{};
  bool started_ = false;
  mutable std::mutex mutex_;
  std::vector<std::string> recent_;
  std::atomic<std::uint32_t> errors_{0};
  std::atomic<std::uint32_t> warnings_{0};
};

}  // namespace vkeel::detail
