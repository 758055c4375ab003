// Written by tools/freeze.py from a release. Never edit it.
// clang-format off
// NOLINTBEGIN
#include <vkeel/boot/adopt.hpp>
#include <vkeel/boot/bug_report.hpp>
#include <vkeel/boot/candidate.hpp>
#include <vkeel/boot/context.hpp>
#include <vkeel/boot/crash_marker.hpp>
#include <vkeel/boot/decision.hpp>
#include <vkeel/boot/instance.hpp>
#include <vkeel/boot/loader.hpp>
#include <vkeel/boot/options.hpp>
#include <vkeel/boot/read_all_capabilities.hpp>
#include <vkeel/boot/read_capabilities.hpp>
#include <vkeel/boot/select.hpp>
#include <vkeel/core/device_ref.hpp>
#include <vkeel/core/enabled.hpp>
#include <vkeel/core/features.hpp>
#include <vkeel/core/gpu.hpp>
#include <vkeel/core/hpp.hpp>
#include <vkeel/core/list.hpp>
#include <vkeel/core/log.hpp>
#include <vkeel/core/queue.hpp>
#include <vkeel/core/result.hpp>
#include <vkeel/core/system_facts.hpp>
#include <vkeel/core/text.hpp>
#include <vkeel/core/time.hpp>
#include <vkeel/core/version.hpp>
#include <vkeel/core/window.hpp>
#include <vkeel/debug/gpu_timers.hpp>
#include <vkeel/debug/labels.hpp>
#include <vkeel/debug/layer_settings.hpp>
#include <vkeel/debug/messenger.hpp>
#include <vkeel/debug/renderdoc.hpp>
#include <vkeel/debug/tools.hpp>
#include <vkeel/debug/trace.hpp>
#include <vkeel/debug/validation.hpp>
#include <vkeel/display/frame_statistics.hpp>
#include <vkeel/display/pacer.hpp>
#include <vkeel/display/pacing.hpp>
#include <vkeel/display/rotation.hpp>
#include <vkeel/display/swapchain_plan.hpp>
#include <vkeel/extras/glfw.hpp>
#include <vkeel/extras/json_input.hpp>
#include <vkeel/extras/json_profile.hpp>
#include <vkeel/extras/json_report.hpp>
#include <vkeel/extras/json_trace.hpp>
#include <vkeel/extras/json_write_report.hpp>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/extras/sdl.hpp>
#include <vkeel/platform/android_window.hpp>
#include <vkeel/platform/default_log.hpp>
#include <vkeel/platform/headless_window.hpp>
#include <vkeel/platform/system.hpp>
#include <vkeel/platform/win32_window.hpp>
#include <vkeel/present/frame.hpp>
#include <vkeel/present/frame_loop.hpp>
#include <vkeel/present/frame_options.hpp>
#include <vkeel/present/gpu_wait.hpp>
#include <vkeel/present/pacing_options.hpp>
#include <vkeel/present/present_feedback.hpp>
#include <vkeel/present/presenter.hpp>
#include <vkeel/present/swapchain.hpp>
#include <vkeel/present/swapchain_options.hpp>
#include <vkeel/shader/pipeline_cache.hpp>
#include <vkeel/shader/shader_module.hpp>
#include <vkeel/shader/spirv.hpp>
#include <vkeel/support/android_rules.hpp>
#include <vkeel/support/capabilities.hpp>
#include <vkeel/support/device_plan.hpp>
#include <vkeel/support/driver_rule.hpp>
#include <vkeel/support/driver_version.hpp>
#include <vkeel/support/find_profile.hpp>
#include <vkeel/support/need.hpp>
#include <vkeel/support/profile.hpp>
#include <vkeel/support/profile_check.hpp>
#include <vkeel/support/profiles/all.hpp>
#include <vkeel/support/profiles/android_15.hpp>
#include <vkeel/support/profiles/android_16.hpp>
#include <vkeel/support/profiles/android_17.hpp>
#include <vkeel/support/profiles/android_2021.hpp>
#include <vkeel/support/profiles/android_2022.hpp>
#include <vkeel/support/profiles/android_2025.hpp>
#include <vkeel/support/profiles/roadmap_2022.hpp>
#include <vkeel/support/profiles/roadmap_2024.hpp>
#include <vkeel/support/profiles/roadmap_2026.hpp>
#include <vkeel/support/queue_plan.hpp>
#include <vkeel/support/registry.hpp>
#include <vkeel/support/requirements.hpp>
#include <vkeel/support/verdict.hpp>
#include <vkeel/sync/barrier.hpp>
#include <vkeel/sync/deletion_queue.hpp>
#include <vkeel/sync/event.hpp>
#include <vkeel/sync/fence.hpp>
#include <vkeel/sync/progress.hpp>
#include <vkeel/sync/run_once.hpp>
#include <vkeel/sync/semaphore.hpp>
#include <vkeel/sync/submit.hpp>
#include <vkeel/sync/timeline.hpp>
#include <vkeel/sync/translate.hpp>
#include <vkeel/sync/use.hpp>
#include <vkeel/vkeel.hpp>
#include <vkeel-phone/phone.hpp>
#include "../frozen.hpp"
namespace {
using namespace ::vkeel;
struct UseFeature : ::vkeel::Feature {
USE(Is<std::uint32_t> a, Is<std::uint32_t> b) -> ::vkeel::Feature { return ::vkeel::Feature(PASS(a), PASS(b)); }
USE(const ::vkeel::Feature& self) -> std::uint32_t { return self.structure(); }
USE(const ::vkeel::Feature& self) -> std::uint32_t { return self.index(); }
};
struct UseFeatures : ::vkeel::Features {
USE() -> ::vkeel::Features { return ::vkeel::Features(); }
USE(Is<const VkDeviceCreateInfo&> a) -> Features { return ::vkeel::Features::enabled_by(PASS(a)); }
USE(::vkeel::Features& self, Is<Feature> a) -> void { return self.add(PASS(a)); }
struct NAME : ::vkeel::Features { using ::vkeel::Features::add; };
USE(::vkeel::Features& self, Is<const Features&> a) -> void { return self.add(PASS(a)); }
struct NAME : ::vkeel::Features { using ::vkeel::Features::add; };
struct NAME : ::vkeel::Features { using ::vkeel::Features::add; };
USE(const ::vkeel::Features& self, Is<Feature> a) -> bool { return self.has(PASS(a)); }
USE(const ::vkeel::Features& self) -> bool { return self.empty(); }
USE(const ::vkeel::Features& self) -> std::size_t { return self.size(); }
USE(const ::vkeel::Features& self) -> const Feature * { return self.begin(); }
USE(const ::vkeel::Features& self) -> const Feature * { return self.end(); }
};
struct UseVersion : ::vkeel::Version {
static_assert(std::is_same_v<decltype(::vkeel::Version::major), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::Version::minor), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::Version::patch), std::uint32_t>);
struct Then { decltype(::vkeel::Version::major) major; decltype(::vkeel::Version::minor) minor; decltype(::vkeel::Version::patch) patch; };
static_assert(offsetof(::vkeel::Version, major) == offsetof(Then, major));
static_assert(offsetof(::vkeel::Version, minor) == offsetof(Then, minor));
static_assert(offsetof(::vkeel::Version, patch) == offsetof(Then, patch));
USE(Then& a) -> ::vkeel::Version { return {std::move(a.major), std::move(a.minor), std::move(a.patch)}; }
USE(Is<std::uint32_t> a) -> Version { return ::vkeel::Version::unpack(PASS(a)); }
USE(const ::vkeel::Version& self) -> std::uint32_t { return self.packed(); }
USE(const ::vkeel::Version& self) -> Version { return self.without_patch(); }
};
USE() -> Is<const Version>& { return ::vkeel::library_version; }
struct UseVersionLimits : ::vkeel::VersionLimits {
static_assert(std::is_same_v<decltype(::vkeel::VersionLimits::loader), Version>);
static_assert(std::is_same_v<decltype(::vkeel::VersionLimits::device), Version>);
static_assert(std::is_same_v<decltype(::vkeel::VersionLimits::app), Version>);
static_assert(std::is_same_v<decltype(::vkeel::VersionLimits::android_api_level), std::optional<int>>);
struct Then { decltype(::vkeel::VersionLimits::loader) loader; decltype(::vkeel::VersionLimits::device) device; decltype(::vkeel::VersionLimits::app) app; decltype(::vkeel::VersionLimits::android_api_level) android_api_level; };
static_assert(offsetof(::vkeel::VersionLimits, loader) == offsetof(Then, loader));
static_assert(offsetof(::vkeel::VersionLimits, device) == offsetof(Then, device));
static_assert(offsetof(::vkeel::VersionLimits, app) == offsetof(Then, app));
static_assert(offsetof(::vkeel::VersionLimits, android_api_level) == offsetof(Then, android_api_level));
USE(Then& a) -> ::vkeel::VersionLimits { return {std::move(a.loader), std::move(a.device), std::move(a.app), std::move(a.android_api_level)}; }
};
USE(Is<const VersionLimits&> a) -> Version { return ::vkeel::negotiate_version(PASS(a)); }
USE(Is<Version> a) -> std::string { return ::vkeel::to_string(PASS(a)); }
struct UseEnabled : ::vkeel::Enabled {
static_assert(std::is_same_v<decltype(::vkeel::Enabled::layers), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Enabled::instance_extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Enabled::device_extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Enabled::features), Features>);
static_assert(std::is_same_v<decltype(::vkeel::Enabled::groups), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Enabled::tier), std::optional<std::size_t>>);
static_assert(std::is_same_v<decltype(::vkeel::Enabled::profiles), std::vector<std::string>>);
struct Then { decltype(::vkeel::Enabled::layers) layers; decltype(::vkeel::Enabled::instance_extensions) instance_extensions; decltype(::vkeel::Enabled::device_extensions) device_extensions; decltype(::vkeel::Enabled::features) features; decltype(::vkeel::Enabled::groups) groups; decltype(::vkeel::Enabled::tier) tier; decltype(::vkeel::Enabled::profiles) profiles; };
static_assert(offsetof(::vkeel::Enabled, layers) == offsetof(Then, layers));
static_assert(offsetof(::vkeel::Enabled, instance_extensions) == offsetof(Then, instance_extensions));
static_assert(offsetof(::vkeel::Enabled, device_extensions) == offsetof(Then, device_extensions));
static_assert(offsetof(::vkeel::Enabled, features) == offsetof(Then, features));
static_assert(offsetof(::vkeel::Enabled, groups) == offsetof(Then, groups));
static_assert(offsetof(::vkeel::Enabled, tier) == offsetof(Then, tier));
static_assert(offsetof(::vkeel::Enabled, profiles) == offsetof(Then, profiles));
USE(Then& a) -> ::vkeel::Enabled { return {std::move(a.layers), std::move(a.instance_extensions), std::move(a.device_extensions), std::move(a.features), std::move(a.groups), std::move(a.tier), std::move(a.profiles)}; }
USE(const ::vkeel::Enabled& self, Is<std::string_view> a) -> bool { return self.has_layer(PASS(a)); }
USE(const ::vkeel::Enabled& self, Is<std::string_view> a) -> bool { return self.has_extension(PASS(a)); }
USE(const ::vkeel::Enabled& self, Is<Feature> a) -> bool { return self.has_feature(PASS(a)); }
USE(const ::vkeel::Enabled& self, Is<std::string_view> a) -> bool { return self.has_group(PASS(a)); }
USE(const ::vkeel::Enabled& self, Is<std::string_view> a) -> bool { return self.has_profile(PASS(a)); }
};
namespace NAME { using ::vkeel::Dispatcher; }
namespace NAME { using ::vkeel::Unique; }
USE() -> Is<const Version>& { return ::vkeel::header_version; }
static_assert(static_cast<long long>(::vkeel::Provided::no) == 0);
static_assert(static_cast<long long>(::vkeel::Provided::extension) == 1);
static_assert(static_cast<long long>(::vkeel::Provided::core) == 2);
struct UseSyncSupport : ::vkeel::SyncSupport {
static_assert(std::is_same_v<decltype(::vkeel::SyncSupport::timeline), Provided>);
static_assert(std::is_same_v<decltype(::vkeel::SyncSupport::synchronization2), Provided>);
static_assert(std::is_same_v<decltype(::vkeel::SyncSupport::pre_rasterization_stages), VkPipelineStageFlags>);
struct Then { decltype(::vkeel::SyncSupport::timeline) timeline; decltype(::vkeel::SyncSupport::synchronization2) synchronization2; decltype(::vkeel::SyncSupport::pre_rasterization_stages) pre_rasterization_stages; };
static_assert(offsetof(::vkeel::SyncSupport, timeline) == offsetof(Then, timeline));
static_assert(offsetof(::vkeel::SyncSupport, synchronization2) == offsetof(Then, synchronization2));
static_assert(offsetof(::vkeel::SyncSupport, pre_rasterization_stages) == offsetof(Then, pre_rasterization_stages));
USE(Then& a) -> ::vkeel::SyncSupport { return {std::move(a.timeline), std::move(a.synchronization2), std::move(a.pre_rasterization_stages)}; }
USE(Is<Version> a, Is<const Features&> b) -> SyncSupport { return ::vkeel::SyncSupport::of(PASS(a), PASS(b)); }
};
namespace NAME { using ::vkeel::DeviceRef; }
static_assert(static_cast<long long>(::vkeel::Severity::debug) == 0);
static_assert(static_cast<long long>(::vkeel::Severity::info) == 1);
static_assert(static_cast<long long>(::vkeel::Severity::warning) == 2);
static_assert(static_cast<long long>(::vkeel::Severity::error) == 3);
static_assert(static_cast<long long>(::vkeel::LogSource::vkeel) == 0);
static_assert(static_cast<long long>(::vkeel::LogSource::general) == 1);
static_assert(static_cast<long long>(::vkeel::LogSource::validation) == 2);
static_assert(static_cast<long long>(::vkeel::LogSource::performance) == 3);
struct UseLogMessage : ::vkeel::LogMessage {
static_assert(std::is_same_v<decltype(::vkeel::LogMessage::severity), Severity>);
static_assert(std::is_same_v<decltype(::vkeel::LogMessage::source), LogSource>);
static_assert(std::is_same_v<decltype(::vkeel::LogMessage::id), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::LogMessage::text), std::string_view>);
struct Then { decltype(::vkeel::LogMessage::severity) severity; decltype(::vkeel::LogMessage::source) source; decltype(::vkeel::LogMessage::id) id; decltype(::vkeel::LogMessage::text) text; };
static_assert(offsetof(::vkeel::LogMessage, severity) == offsetof(Then, severity));
static_assert(offsetof(::vkeel::LogMessage, source) == offsetof(Then, source));
static_assert(offsetof(::vkeel::LogMessage, id) == offsetof(Then, id));
static_assert(offsetof(::vkeel::LogMessage, text) == offsetof(Then, text));
USE(Then& a) -> ::vkeel::LogMessage { return {std::move(a.severity), std::move(a.source), std::move(a.id), std::move(a.text)}; }
};
namespace NAME { using ::vkeel::LogSink; }
struct UseQueueLock : ::vkeel::QueueLock {
USE() -> ::vkeel::QueueLock { return ::vkeel::QueueLock(); }
USE(const ::vkeel::QueueLock& self) -> bool { return self.operator bool(); }
USE(const ::vkeel::QueueLock& self) -> void { return self.lock(); }
USE(const ::vkeel::QueueLock& self) -> void { return self.unlock(); }
};
struct UseQueue : ::vkeel::Queue {
static_assert(std::is_same_v<decltype(::vkeel::Queue::handle), vk::Queue>);
static_assert(std::is_same_v<decltype(::vkeel::Queue::family), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::Queue::lock), QueueLock>);
struct Then { decltype(::vkeel::Queue::handle) handle; decltype(::vkeel::Queue::family) family; decltype(::vkeel::Queue::lock) lock; };
static_assert(offsetof(::vkeel::Queue, handle) == offsetof(Then, handle));
static_assert(offsetof(::vkeel::Queue, family) == offsetof(Then, family));
static_assert(offsetof(::vkeel::Queue, lock) == offsetof(Then, lock));
USE(Then& a) -> ::vkeel::Queue { return {std::move(a.handle), std::move(a.family), std::move(a.lock)}; }
USE(const ::vkeel::Queue& self) -> bool { return self.operator bool(); }
};
static_assert(static_cast<long long>(::vkeel::ErrorCode::no_library) == 0);
static_assert(static_cast<long long>(::vkeel::ErrorCode::no_driver) == 1);
static_assert(static_cast<long long>(::vkeel::ErrorCode::no_device) == 2);
static_assert(static_cast<long long>(::vkeel::ErrorCode::version_too_low) == 3);
static_assert(static_cast<long long>(::vkeel::ErrorCode::missing_layer) == 4);
static_assert(static_cast<long long>(::vkeel::ErrorCode::missing_extension) == 5);
static_assert(static_cast<long long>(::vkeel::ErrorCode::no_suitable_device) == 6);
static_assert(static_cast<long long>(::vkeel::ErrorCode::unsupported) == 7);
static_assert(static_cast<long long>(::vkeel::ErrorCode::invalid_argument) == 8);
static_assert(static_cast<long long>(::vkeel::ErrorCode::out_of_memory) == 9);
static_assert(static_cast<long long>(::vkeel::ErrorCode::device_lost) == 10);
static_assert(static_cast<long long>(::vkeel::ErrorCode::vulkan_call_failed) == 11);
static_assert(static_cast<long long>(::vkeel::ErrorCode::ruled_out) == 12);
static_assert(static_cast<long long>(::vkeel::ErrorCode::crashed_before) == 13);
static_assert(static_cast<long long>(::vkeel::ErrorCode::file_missing) == 14);
static_assert(static_cast<long long>(::vkeel::ErrorCode::file_failed) == 15);
static_assert(static_cast<long long>(::vkeel::ErrorCode::bad_data) == 16);
struct UseError : ::vkeel::Error {
USE(Is<ErrorCode> a, Is<std::string> b) -> ::vkeel::Error { return ::vkeel::Error(PASS(a), PASS(b)); }
USE(Is<ErrorCode> a, Is<std::string> b, Is<VkResult> c) -> ::vkeel::Error { return ::vkeel::Error(PASS(a), PASS(b), PASS(c)); }
USE(const ::vkeel::Error& self) -> ErrorCode { return self.code(); }
USE(const ::vkeel::Error& self) -> VkResult { return self.result(); }
USE(const ::vkeel::Error& self) -> const std::string & { return self.message(); }
};
static_assert(static_cast<long long>(::vkeel::Skip::none) == 0);
static_assert(static_cast<long long>(::vkeel::Skip::no_window) == 1);
static_assert(static_cast<long long>(::vkeel::Skip::zero_size) == 2);
static_assert(static_cast<long long>(::vkeel::Skip::timeout) == 3);
static_assert(static_cast<long long>(::vkeel::Skip::out_of_date) == 4);
USE(Is<ErrorCode> a) -> const char * { return ::vkeel::to_string(PASS(a)); }
USE(Is<Skip> a) -> const char * { return ::vkeel::to_string(PASS(a)); }
namespace NAME { using ::vkeel::Result; }
namespace NAME { using ::vkeel::Outcome; }
namespace NAME { using ::vkeel::Duration; }
namespace NAME { using ::vkeel::Time; }
USE() -> Is<const Duration>& { return ::vkeel::forever; }
struct UseClock : ::vkeel::Clock {
static_assert(std::is_same_v<decltype(::vkeel::Clock::now), std::function<Time ()>>);
static_assert(std::is_same_v<decltype(::vkeel::Clock::sleep_until), std::function<void (Time)>>);
struct Then { decltype(::vkeel::Clock::now) now; decltype(::vkeel::Clock::sleep_until) sleep_until; };
static_assert(offsetof(::vkeel::Clock, now) == offsetof(Then, now));
static_assert(offsetof(::vkeel::Clock, sleep_until) == offsetof(Then, sleep_until));
USE(Then& a) -> ::vkeel::Clock { return {std::move(a.now), std::move(a.sleep_until)}; }
};
struct UseSystemFacts : ::vkeel::SystemFacts {
static_assert(std::is_same_v<decltype(::vkeel::SystemFacts::android_api_level), std::optional<int>>);
static_assert(std::is_same_v<decltype(::vkeel::SystemFacts::property), std::function<std::string (std::string_view)>>);
static_assert(std::is_same_v<decltype(::vkeel::SystemFacts::os_build), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::SystemFacts::clock), Clock>);
struct Then { decltype(::vkeel::SystemFacts::android_api_level) android_api_level; decltype(::vkeel::SystemFacts::property) property; decltype(::vkeel::SystemFacts::os_build) os_build; decltype(::vkeel::SystemFacts::clock) clock; };
static_assert(offsetof(::vkeel::SystemFacts, android_api_level) == offsetof(Then, android_api_level));
static_assert(offsetof(::vkeel::SystemFacts, property) == offsetof(Then, property));
static_assert(offsetof(::vkeel::SystemFacts, os_build) == offsetof(Then, os_build));
static_assert(offsetof(::vkeel::SystemFacts, clock) == offsetof(Then, clock));
USE(Then& a) -> ::vkeel::SystemFacts { return {std::move(a.android_api_level), std::move(a.property), std::move(a.os_build), std::move(a.clock)}; }
USE(const ::vkeel::SystemFacts& self, Is<int> a) -> bool { return self.android_before(PASS(a)); }
};
struct UseGpu : ::vkeel::Gpu {
static_assert(std::is_same_v<decltype(::vkeel::Gpu::instance), vk::Instance>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::physical_device), vk::PhysicalDevice>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::device), vk::Device>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::allocator), const vk::AllocationCallbacks*>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::api_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::instance_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::properties), vk::PhysicalDeviceProperties>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::memory), vk::PhysicalDeviceMemoryProperties>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::enabled), Enabled>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::sync), SyncSupport>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::has_labels), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::graphics), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::present), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::compute), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::transfer), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::system), SystemFacts>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::log), LogSink>);
static_assert(std::is_same_v<decltype(::vkeel::Gpu::dispatcher), std::shared_ptr<const Dispatcher>>);
struct Then { decltype(::vkeel::Gpu::instance) instance; decltype(::vkeel::Gpu::physical_device) physical_device; decltype(::vkeel::Gpu::device) device; decltype(::vkeel::Gpu::allocator) allocator; decltype(::vkeel::Gpu::api_version) api_version; decltype(::vkeel::Gpu::instance_version) instance_version; decltype(::vkeel::Gpu::properties) properties; decltype(::vkeel::Gpu::memory) memory; decltype(::vkeel::Gpu::enabled) enabled; decltype(::vkeel::Gpu::sync) sync; decltype(::vkeel::Gpu::has_labels) has_labels; decltype(::vkeel::Gpu::graphics) graphics; decltype(::vkeel::Gpu::present) present; decltype(::vkeel::Gpu::compute) compute; decltype(::vkeel::Gpu::transfer) transfer; decltype(::vkeel::Gpu::system) system; decltype(::vkeel::Gpu::log) log; decltype(::vkeel::Gpu::dispatcher) dispatcher; };
static_assert(offsetof(::vkeel::Gpu, instance) == offsetof(Then, instance));
static_assert(offsetof(::vkeel::Gpu, physical_device) == offsetof(Then, physical_device));
static_assert(offsetof(::vkeel::Gpu, device) == offsetof(Then, device));
static_assert(offsetof(::vkeel::Gpu, allocator) == offsetof(Then, allocator));
static_assert(offsetof(::vkeel::Gpu, api_version) == offsetof(Then, api_version));
static_assert(offsetof(::vkeel::Gpu, instance_version) == offsetof(Then, instance_version));
static_assert(offsetof(::vkeel::Gpu, properties) == offsetof(Then, properties));
static_assert(offsetof(::vkeel::Gpu, memory) == offsetof(Then, memory));
static_assert(offsetof(::vkeel::Gpu, enabled) == offsetof(Then, enabled));
static_assert(offsetof(::vkeel::Gpu, sync) == offsetof(Then, sync));
static_assert(offsetof(::vkeel::Gpu, has_labels) == offsetof(Then, has_labels));
static_assert(offsetof(::vkeel::Gpu, graphics) == offsetof(Then, graphics));
static_assert(offsetof(::vkeel::Gpu, present) == offsetof(Then, present));
static_assert(offsetof(::vkeel::Gpu, compute) == offsetof(Then, compute));
static_assert(offsetof(::vkeel::Gpu, transfer) == offsetof(Then, transfer));
static_assert(offsetof(::vkeel::Gpu, system) == offsetof(Then, system));
static_assert(offsetof(::vkeel::Gpu, log) == offsetof(Then, log));
static_assert(offsetof(::vkeel::Gpu, dispatcher) == offsetof(Then, dispatcher));
USE(Then& a) -> ::vkeel::Gpu { return {std::move(a.instance), std::move(a.physical_device), std::move(a.device), std::move(a.allocator), std::move(a.api_version), std::move(a.instance_version), std::move(a.properties), std::move(a.memory), std::move(a.enabled), std::move(a.sync), std::move(a.has_labels), std::move(a.graphics), std::move(a.present), std::move(a.compute), std::move(a.transfer), std::move(a.system), std::move(a.log), std::move(a.dispatcher)}; }
USE(const ::vkeel::Gpu& self) -> const Dispatcher & { return self.dispatch(); }
USE(const ::vkeel::Gpu& self) -> std::string_view { return self.name(); }
USE(const ::vkeel::Gpu& self, Is<std::uint32_t> a, Is<std::uint32_t> b) -> Queue { return self.queue(PASS(a), PASS(b)); }
USE(const ::vkeel::Gpu& self, Is<std::uint32_t> a, Is<std::uint32_t> b, Is<QueueLock> c) -> Queue { return self.queue(PASS(a), PASS(b), PASS(c)); }
USE(const ::vkeel::Gpu& self, Is<std::uint32_t> a, Is<vk::MemoryPropertyFlags> b) -> Result<std::uint32_t> { return self.memory_type(PASS(a), PASS(b)); }
USE(const ::vkeel::Gpu& self, Is<std::uint32_t> a, Is<vk::MemoryPropertyFlags> b, Is<vk::MemoryPropertyFlags> c) -> Result<std::uint32_t> { return self.memory_type(PASS(a), PASS(b), PASS(c)); }
USE(const ::vkeel::Gpu& self) -> DeviceRef<Dispatcher> { return self.operator DeviceRef<Dispatcher>(); }
};
USE(Is<const LogMessage&> a) -> void { return ::vkeel::default_log(PASS(a)); }
USE() -> SystemFacts { return ::vkeel::read_system_facts(); }
struct UseLoader : ::vkeel::Loader {
USE() -> ::vkeel::Loader { return ::vkeel::Loader(); }
USE(Is<PFN_vkGetInstanceProcAddr> a) -> ::vkeel::Loader { return ::vkeel::Loader(PASS(a)); }
USE() -> Result<Loader> { return ::vkeel::Loader::open(); }
USE(Is<const char*> a) -> Result<Loader> { return ::vkeel::Loader::open(PASS(a)); }
USE(const ::vkeel::Loader& self) -> bool { return self.operator bool(); }
USE(const ::vkeel::Loader& self) -> PFN_vkGetInstanceProcAddr { return self.get_instance_proc_addr(); }
USE(const ::vkeel::Loader& self) -> Result<Version> { return self.version(); }
USE(const ::vkeel::Loader& self) -> Result<std::vector<std::string>> { return self.layers(); }
USE(const ::vkeel::Loader& self) -> Result<std::vector<std::string>> { return self.extensions(); }
USE(const ::vkeel::Loader& self, Is<const char*> a) -> Result<std::vector<std::string>> { return self.extensions(PASS(a)); }
};
struct UseAdoptOptions : ::vkeel::AdoptOptions {
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::get_instance_proc_addr), PFN_vkGetInstanceProcAddr>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::instance), vk::Instance>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::physical_device), vk::PhysicalDevice>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::device), vk::Device>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::api_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::enabled), Enabled>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::graphics), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::present), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::compute), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::transfer), Queue>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::allocator), const vk::AllocationCallbacks*>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::log), LogSink>);
static_assert(std::is_same_v<decltype(::vkeel::AdoptOptions::system), SystemFacts>);
struct Then { decltype(::vkeel::AdoptOptions::get_instance_proc_addr) get_instance_proc_addr; decltype(::vkeel::AdoptOptions::instance) instance; decltype(::vkeel::AdoptOptions::physical_device) physical_device; decltype(::vkeel::AdoptOptions::device) device; decltype(::vkeel::AdoptOptions::api_version) api_version; decltype(::vkeel::AdoptOptions::enabled) enabled; decltype(::vkeel::AdoptOptions::graphics) graphics; decltype(::vkeel::AdoptOptions::present) present; decltype(::vkeel::AdoptOptions::compute) compute; decltype(::vkeel::AdoptOptions::transfer) transfer; decltype(::vkeel::AdoptOptions::allocator) allocator; decltype(::vkeel::AdoptOptions::log) log; decltype(::vkeel::AdoptOptions::system) system; };
static_assert(offsetof(::vkeel::AdoptOptions, get_instance_proc_addr) == offsetof(Then, get_instance_proc_addr));
static_assert(offsetof(::vkeel::AdoptOptions, instance) == offsetof(Then, instance));
static_assert(offsetof(::vkeel::AdoptOptions, physical_device) == offsetof(Then, physical_device));
static_assert(offsetof(::vkeel::AdoptOptions, device) == offsetof(Then, device));
static_assert(offsetof(::vkeel::AdoptOptions, api_version) == offsetof(Then, api_version));
static_assert(offsetof(::vkeel::AdoptOptions, enabled) == offsetof(Then, enabled));
static_assert(offsetof(::vkeel::AdoptOptions, graphics) == offsetof(Then, graphics));
static_assert(offsetof(::vkeel::AdoptOptions, present) == offsetof(Then, present));
static_assert(offsetof(::vkeel::AdoptOptions, compute) == offsetof(Then, compute));
static_assert(offsetof(::vkeel::AdoptOptions, transfer) == offsetof(Then, transfer));
static_assert(offsetof(::vkeel::AdoptOptions, allocator) == offsetof(Then, allocator));
static_assert(offsetof(::vkeel::AdoptOptions, log) == offsetof(Then, log));
static_assert(offsetof(::vkeel::AdoptOptions, system) == offsetof(Then, system));
USE(Then& a) -> ::vkeel::AdoptOptions { return {std::move(a.get_instance_proc_addr), std::move(a.instance), std::move(a.physical_device), std::move(a.device), std::move(a.api_version), std::move(a.enabled), std::move(a.graphics), std::move(a.present), std::move(a.compute), std::move(a.transfer), std::move(a.allocator), std::move(a.log), std::move(a.system)}; }
};
USE(Is<const VkInstanceCreateInfo&> a, Is<const VkDeviceCreateInfo&> b) -> Enabled { return ::vkeel::enabled_by(PASS(a), PASS(b)); }
USE(Is<const AdoptOptions&> a) -> Result<Gpu> { return ::vkeel::adopt_gpu(PASS(a)); }
struct UseRenderDoc : ::vkeel::RenderDoc {
USE() -> ::vkeel::RenderDoc { return ::vkeel::RenderDoc(); }
USE(const ::vkeel::RenderDoc& self) -> bool { return self.operator bool(); }
USE(const ::vkeel::RenderDoc& self, Is<const char*> a) -> void { return self.set_path_prefix(PASS(a)); }
USE(const ::vkeel::RenderDoc& self) -> void { return self.capture_next_frame(); }
struct UseScope : ::vkeel::RenderDoc::Scope {
USE(Is<const RenderDoc&> a) -> ::vkeel::RenderDoc::Scope { return ::vkeel::RenderDoc::Scope(PASS(a)); }
};
USE(const ::vkeel::RenderDoc& self) -> std::vector<std::string> { return self.captures(); }
};
struct UseTool : ::vkeel::Tool {
static_assert(std::is_same_v<decltype(::vkeel::Tool::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::Tool::version), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::Tool::purposes), vk::ToolPurposeFlags>);
struct Then { decltype(::vkeel::Tool::name) name; decltype(::vkeel::Tool::version) version; decltype(::vkeel::Tool::purposes) purposes; };
static_assert(offsetof(::vkeel::Tool, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::Tool, version) == offsetof(Then, version));
static_assert(offsetof(::vkeel::Tool, purposes) == offsetof(Then, purposes));
USE(Then& a) -> ::vkeel::Tool { return {std::move(a.name), std::move(a.version), std::move(a.purposes)}; }
};
USE(Is<const Gpu&> a) -> std::vector<Tool> { return ::vkeel::attached_tools(PASS(a)); }
namespace NAME { using ::vkeel::set_name; }
namespace NAME { using ::vkeel::LabelColor; }
struct UseLabel : ::vkeel::Label {
USE(Is<const Gpu&> a, Is<vk::CommandBuffer> b, Is<const char*> c) -> ::vkeel::Label { return ::vkeel::Label(PASS(a), PASS(b), PASS(c)); }
USE(Is<const Gpu&> a, Is<vk::CommandBuffer> b, Is<const char*> c, Is<const LabelColor&> d) -> ::vkeel::Label { return ::vkeel::Label(PASS(a), PASS(b), PASS(c), PASS(d)); }
};
struct UseQueueLabel : ::vkeel::QueueLabel {
USE(Is<const Gpu&> a, Is<const Queue&> b, Is<const char*> c) -> ::vkeel::QueueLabel { return ::vkeel::QueueLabel(PASS(a), PASS(b), PASS(c)); }
USE(Is<const Gpu&> a, Is<const Queue&> b, Is<const char*> c, Is<const LabelColor&> d) -> ::vkeel::QueueLabel { return ::vkeel::QueueLabel(PASS(a), PASS(b), PASS(c), PASS(d)); }
};
USE(Is<const Gpu&> a, Is<vk::CommandBuffer> b, Is<const char*> c) -> void { return ::vkeel::insert_label(PASS(a), PASS(b), PASS(c)); }
USE(Is<const Gpu&> a, Is<vk::CommandBuffer> b, Is<const char*> c, Is<const LabelColor&> d) -> void { return ::vkeel::insert_label(PASS(a), PASS(b), PASS(c), PASS(d)); }
USE(Is<Feature> a) -> std::string { return ::vkeel::to_string(PASS(a)); }
namespace NAME { using ::vkeel::List; }
static_assert(static_cast<long long>(::vkeel::Validation::off) == 0);
static_assert(static_cast<long long>(::vkeel::Validation::if_present) == 1);
static_assert(static_cast<long long>(::vkeel::Validation::required) == 2);
struct UseDebugOptions : ::vkeel::DebugOptions {
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::synchronization), bool>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::best_practices), bool>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::gpu_assisted), bool>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::shader_printf), bool>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::disabled), std::vector<vk::ValidationFeatureDisableEXT>>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::labels), bool>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::always_listen), bool>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::severity), Severity>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::muted), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::DebugOptions::muted_sources), std::vector<LogSource>>);
struct Then { decltype(::vkeel::DebugOptions::synchronization) synchronization; decltype(::vkeel::DebugOptions::best_practices) best_practices; decltype(::vkeel::DebugOptions::gpu_assisted) gpu_assisted; decltype(::vkeel::DebugOptions::shader_printf) shader_printf; decltype(::vkeel::DebugOptions::disabled) disabled; decltype(::vkeel::DebugOptions::labels) labels; decltype(::vkeel::DebugOptions::always_listen) always_listen; decltype(::vkeel::DebugOptions::severity) severity; decltype(::vkeel::DebugOptions::muted) muted; decltype(::vkeel::DebugOptions::muted_sources) muted_sources; };
static_assert(offsetof(::vkeel::DebugOptions, synchronization) == offsetof(Then, synchronization));
static_assert(offsetof(::vkeel::DebugOptions, best_practices) == offsetof(Then, best_practices));
static_assert(offsetof(::vkeel::DebugOptions, gpu_assisted) == offsetof(Then, gpu_assisted));
static_assert(offsetof(::vkeel::DebugOptions, shader_printf) == offsetof(Then, shader_printf));
static_assert(offsetof(::vkeel::DebugOptions, disabled) == offsetof(Then, disabled));
static_assert(offsetof(::vkeel::DebugOptions, labels) == offsetof(Then, labels));
static_assert(offsetof(::vkeel::DebugOptions, always_listen) == offsetof(Then, always_listen));
static_assert(offsetof(::vkeel::DebugOptions, severity) == offsetof(Then, severity));
static_assert(offsetof(::vkeel::DebugOptions, muted) == offsetof(Then, muted));
static_assert(offsetof(::vkeel::DebugOptions, muted_sources) == offsetof(Then, muted_sources));
USE(Then& a) -> ::vkeel::DebugOptions { return {std::move(a.synchronization), std::move(a.best_practices), std::move(a.gpu_assisted), std::move(a.shader_printf), std::move(a.disabled), std::move(a.labels), std::move(a.always_listen), std::move(a.severity), std::move(a.muted), std::move(a.muted_sources)}; }
};
struct UseMessageCounts : ::vkeel::MessageCounts {
static_assert(std::is_same_v<decltype(::vkeel::MessageCounts::errors), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::MessageCounts::warnings), std::uint32_t>);
struct Then { decltype(::vkeel::MessageCounts::errors) errors; decltype(::vkeel::MessageCounts::warnings) warnings; };
static_assert(offsetof(::vkeel::MessageCounts, errors) == offsetof(Then, errors));
static_assert(offsetof(::vkeel::MessageCounts, warnings) == offsetof(Then, warnings));
USE(Then& a) -> ::vkeel::MessageCounts { return {std::move(a.errors), std::move(a.warnings)}; }
};
static_assert(static_cast<long long>(::vkeel::QueueNeed::any) == 0);
static_assert(static_cast<long long>(::vkeel::QueueNeed::separate) == 1);
static_assert(static_cast<long long>(::vkeel::QueueNeed::dedicated) == 2);
struct UseQueueNeeds : ::vkeel::QueueNeeds {
static_assert(std::is_same_v<decltype(::vkeel::QueueNeeds::graphics), bool>);
static_assert(std::is_same_v<decltype(::vkeel::QueueNeeds::compute), QueueNeed>);
static_assert(std::is_same_v<decltype(::vkeel::QueueNeeds::transfer), QueueNeed>);
struct Then { decltype(::vkeel::QueueNeeds::graphics) graphics; decltype(::vkeel::QueueNeeds::compute) compute; decltype(::vkeel::QueueNeeds::transfer) transfer; };
static_assert(offsetof(::vkeel::QueueNeeds, graphics) == offsetof(Then, graphics));
static_assert(offsetof(::vkeel::QueueNeeds, compute) == offsetof(Then, compute));
static_assert(offsetof(::vkeel::QueueNeeds, transfer) == offsetof(Then, transfer));
USE(Then& a) -> ::vkeel::QueueNeeds { return {std::move(a.graphics), std::move(a.compute), std::move(a.transfer)}; }
};
struct UseQueueFamilies : ::vkeel::QueueFamilies {
static_assert(std::is_same_v<decltype(::vkeel::QueueFamilies::graphics), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::QueueFamilies::present), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::QueueFamilies::compute), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::QueueFamilies::transfer), std::uint32_t>);
struct Then { decltype(::vkeel::QueueFamilies::graphics) graphics; decltype(::vkeel::QueueFamilies::present) present; decltype(::vkeel::QueueFamilies::compute) compute; decltype(::vkeel::QueueFamilies::transfer) transfer; };
static_assert(offsetof(::vkeel::QueueFamilies, graphics) == offsetof(Then, graphics));
static_assert(offsetof(::vkeel::QueueFamilies, present) == offsetof(Then, present));
static_assert(offsetof(::vkeel::QueueFamilies, compute) == offsetof(Then, compute));
static_assert(offsetof(::vkeel::QueueFamilies, transfer) == offsetof(Then, transfer));
USE(Then& a) -> ::vkeel::QueueFamilies { return {std::move(a.graphics), std::move(a.present), std::move(a.compute), std::move(a.transfer)}; }
};
struct UseOptionalGroup : ::vkeel::OptionalGroup {
static_assert(std::is_same_v<decltype(::vkeel::OptionalGroup::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::OptionalGroup::extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::OptionalGroup::features), Features>);
struct Then { decltype(::vkeel::OptionalGroup::name) name; decltype(::vkeel::OptionalGroup::extensions) extensions; decltype(::vkeel::OptionalGroup::features) features; };
static_assert(offsetof(::vkeel::OptionalGroup, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::OptionalGroup, extensions) == offsetof(Then, extensions));
static_assert(offsetof(::vkeel::OptionalGroup, features) == offsetof(Then, features));
USE(Then& a) -> ::vkeel::OptionalGroup { return {std::move(a.name), std::move(a.extensions), std::move(a.features)}; }
};
struct UseBuiltins : ::vkeel::Builtins {
static_assert(std::is_same_v<decltype(::vkeel::Builtins::timeline_semaphore), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Builtins::synchronization2), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Builtins::present_fences), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Builtins::present_feedback), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Builtins::device_fault), bool>);
struct Then { decltype(::vkeel::Builtins::timeline_semaphore) timeline_semaphore; decltype(::vkeel::Builtins::synchronization2) synchronization2; decltype(::vkeel::Builtins::present_fences) present_fences; decltype(::vkeel::Builtins::present_feedback) present_feedback; decltype(::vkeel::Builtins::device_fault) device_fault; };
static_assert(offsetof(::vkeel::Builtins, timeline_semaphore) == offsetof(Then, timeline_semaphore));
static_assert(offsetof(::vkeel::Builtins, synchronization2) == offsetof(Then, synchronization2));
static_assert(offsetof(::vkeel::Builtins, present_fences) == offsetof(Then, present_fences));
static_assert(offsetof(::vkeel::Builtins, present_feedback) == offsetof(Then, present_feedback));
static_assert(offsetof(::vkeel::Builtins, device_fault) == offsetof(Then, device_fault));
USE(Then& a) -> ::vkeel::Builtins { return {std::move(a.timeline_semaphore), std::move(a.synchronization2), std::move(a.present_fences), std::move(a.present_feedback), std::move(a.device_fault)}; }
};
struct UseDeviceOptions : ::vkeel::DeviceOptions {
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::features), Features>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::optional_extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::optional_features), Features>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::optional_groups), std::vector<OptionalGroup>>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::queues), QueueNeeds>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::min_memory), VkDeviceSize>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::builtins), Builtins>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceOptions::next), const void*>);
struct Then { decltype(::vkeel::DeviceOptions::extensions) extensions; decltype(::vkeel::DeviceOptions::features) features; decltype(::vkeel::DeviceOptions::optional_extensions) optional_extensions; decltype(::vkeel::DeviceOptions::optional_features) optional_features; decltype(::vkeel::DeviceOptions::optional_groups) optional_groups; decltype(::vkeel::DeviceOptions::queues) queues; decltype(::vkeel::DeviceOptions::min_memory) min_memory; decltype(::vkeel::DeviceOptions::builtins) builtins; decltype(::vkeel::DeviceOptions::next) next; };
static_assert(offsetof(::vkeel::DeviceOptions, extensions) == offsetof(Then, extensions));
static_assert(offsetof(::vkeel::DeviceOptions, features) == offsetof(Then, features));
static_assert(offsetof(::vkeel::DeviceOptions, optional_extensions) == offsetof(Then, optional_extensions));
static_assert(offsetof(::vkeel::DeviceOptions, optional_features) == offsetof(Then, optional_features));
static_assert(offsetof(::vkeel::DeviceOptions, optional_groups) == offsetof(Then, optional_groups));
static_assert(offsetof(::vkeel::DeviceOptions, queues) == offsetof(Then, queues));
static_assert(offsetof(::vkeel::DeviceOptions, min_memory) == offsetof(Then, min_memory));
static_assert(offsetof(::vkeel::DeviceOptions, builtins) == offsetof(Then, builtins));
static_assert(offsetof(::vkeel::DeviceOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::DeviceOptions { return {std::move(a.extensions), std::move(a.features), std::move(a.optional_extensions), std::move(a.optional_features), std::move(a.optional_groups), std::move(a.queues), std::move(a.min_memory), std::move(a.builtins), std::move(a.next)}; }
};
namespace vendor { using namespace ::vkeel::vendor;
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::amd; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::apple; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::arm; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::broadcom; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::google; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::huawei; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::imagination; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::intel; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::mesa; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::microsoft; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::nvidia; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::qualcomm; }
USE() -> Is<const std::uint32_t>& { return ::vkeel::vendor::samsung; }
}
struct UseDriverVersion : ::vkeel::DriverVersion {
static_assert(std::is_same_v<decltype(::vkeel::DriverVersion::major), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::DriverVersion::minor), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::DriverVersion::patch), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::DriverVersion::build), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::DriverVersion::opaque), std::uint32_t>);
struct Then { decltype(::vkeel::DriverVersion::major) major; decltype(::vkeel::DriverVersion::minor) minor; decltype(::vkeel::DriverVersion::patch) patch; decltype(::vkeel::DriverVersion::build) build; decltype(::vkeel::DriverVersion::opaque) opaque; };
static_assert(offsetof(::vkeel::DriverVersion, major) == offsetof(Then, major));
static_assert(offsetof(::vkeel::DriverVersion, minor) == offsetof(Then, minor));
static_assert(offsetof(::vkeel::DriverVersion, patch) == offsetof(Then, patch));
static_assert(offsetof(::vkeel::DriverVersion, build) == offsetof(Then, build));
static_assert(offsetof(::vkeel::DriverVersion, opaque) == offsetof(Then, opaque));
USE(Then& a) -> ::vkeel::DriverVersion { return {std::move(a.major), std::move(a.minor), std::move(a.patch), std::move(a.build), std::move(a.opaque)}; }
};
USE(Is<std::uint32_t> a, Is<std::uint32_t> b) -> DriverVersion { return ::vkeel::decode_driver_version(PASS(a), PASS(b)); }
USE(Is<std::uint32_t> a, Is<std::uint32_t> b, Is<std::uint32_t> c) -> DriverVersion { return ::vkeel::decode_driver_version(PASS(a), PASS(b), PASS(c)); }
USE(Is<const DriverVersion&> a) -> std::string { return ::vkeel::to_string(PASS(a)); }
struct UseDeviceIdentity : ::vkeel::DeviceIdentity {
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::api_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::type), std::optional<VkPhysicalDeviceType>>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::vendor_id), std::optional<std::uint32_t>>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::device_id), std::optional<std::uint32_t>>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::driver_version), std::optional<std::uint32_t>>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::driver_id), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::driver_name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::DeviceIdentity::driver_info), std::string>);
struct Then { decltype(::vkeel::DeviceIdentity::name) name; decltype(::vkeel::DeviceIdentity::api_version) api_version; decltype(::vkeel::DeviceIdentity::type) type; decltype(::vkeel::DeviceIdentity::vendor_id) vendor_id; decltype(::vkeel::DeviceIdentity::device_id) device_id; decltype(::vkeel::DeviceIdentity::driver_version) driver_version; decltype(::vkeel::DeviceIdentity::driver_id) driver_id; decltype(::vkeel::DeviceIdentity::driver_name) driver_name; decltype(::vkeel::DeviceIdentity::driver_info) driver_info; };
static_assert(offsetof(::vkeel::DeviceIdentity, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::DeviceIdentity, api_version) == offsetof(Then, api_version));
static_assert(offsetof(::vkeel::DeviceIdentity, type) == offsetof(Then, type));
static_assert(offsetof(::vkeel::DeviceIdentity, vendor_id) == offsetof(Then, vendor_id));
static_assert(offsetof(::vkeel::DeviceIdentity, device_id) == offsetof(Then, device_id));
static_assert(offsetof(::vkeel::DeviceIdentity, driver_version) == offsetof(Then, driver_version));
static_assert(offsetof(::vkeel::DeviceIdentity, driver_id) == offsetof(Then, driver_id));
static_assert(offsetof(::vkeel::DeviceIdentity, driver_name) == offsetof(Then, driver_name));
static_assert(offsetof(::vkeel::DeviceIdentity, driver_info) == offsetof(Then, driver_info));
USE(Then& a) -> ::vkeel::DeviceIdentity { return {std::move(a.name), std::move(a.api_version), std::move(a.type), std::move(a.vendor_id), std::move(a.device_id), std::move(a.driver_version), std::move(a.driver_id), std::move(a.driver_name), std::move(a.driver_info)}; }
USE(const ::vkeel::DeviceIdentity& self) -> std::optional<DriverVersion> { return self.driver(); }
};
struct UseCapabilities : ::vkeel::Capabilities {
static_assert(std::is_same_v<decltype(::vkeel::Capabilities::identity), DeviceIdentity>);
static_assert(std::is_same_v<decltype(::vkeel::Capabilities::device_extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Capabilities::instance_extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Capabilities::lists_instance_extensions), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Capabilities::queue_families), std::vector<VkQueueFamilyProperties>>);
struct Then { decltype(::vkeel::Capabilities::identity) identity; decltype(::vkeel::Capabilities::device_extensions) device_extensions; decltype(::vkeel::Capabilities::instance_extensions) instance_extensions; decltype(::vkeel::Capabilities::lists_instance_extensions) lists_instance_extensions; decltype(::vkeel::Capabilities::queue_families) queue_families; decltype(::vkeel::Capabilities::recorded) recorded; };
static_assert(offsetof(::vkeel::Capabilities, identity) == offsetof(Then, identity));
static_assert(offsetof(::vkeel::Capabilities, device_extensions) == offsetof(Then, device_extensions));
static_assert(offsetof(::vkeel::Capabilities, instance_extensions) == offsetof(Then, instance_extensions));
static_assert(offsetof(::vkeel::Capabilities, lists_instance_extensions) == offsetof(Then, lists_instance_extensions));
static_assert(offsetof(::vkeel::Capabilities, queue_families) == offsetof(Then, queue_families));
static_assert(offsetof(::vkeel::Capabilities, recorded) == offsetof(Then, recorded));
USE(Then& a) -> ::vkeel::Capabilities { return {std::move(a.identity), std::move(a.device_extensions), std::move(a.instance_extensions), std::move(a.lists_instance_extensions), std::move(a.queue_families), std::move(a.recorded)}; }
USE(const ::vkeel::Capabilities& self, Is<std::string_view> a) -> bool { return self.has_extension(PASS(a)); }
};
namespace NAME { using ::vkeel::ProfileItem; }
struct UseProfileOption : ::vkeel::ProfileOption {
static_assert(std::is_same_v<decltype(::vkeel::ProfileOption::name), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileOption::items), std::span<const ProfileItem>>);
struct Then { decltype(::vkeel::ProfileOption::name) name; decltype(::vkeel::ProfileOption::items) items; };
static_assert(offsetof(::vkeel::ProfileOption, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::ProfileOption, items) == offsetof(Then, items));
USE(Then& a) -> ::vkeel::ProfileOption { return {std::move(a.name), std::move(a.items)}; }
};
struct UseProfileChoice : ::vkeel::ProfileChoice {
static_assert(std::is_same_v<decltype(::vkeel::ProfileChoice::options), std::span<const ProfileOption>>);
struct Then { decltype(::vkeel::ProfileChoice::options) options; };
static_assert(offsetof(::vkeel::ProfileChoice, options) == offsetof(Then, options));
USE(Then& a) -> ::vkeel::ProfileChoice { return {std::move(a.options)}; }
};
struct UseProfile : ::vkeel::Profile {
static_assert(std::is_same_v<decltype(::vkeel::Profile::name), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::Profile::api_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::Profile::items), std::span<const ProfileItem>>);
static_assert(std::is_same_v<decltype(::vkeel::Profile::one_of), std::span<const ProfileChoice>>);
static_assert(std::is_same_v<decltype(::vkeel::Profile::parents), std::span<const Profile *const>>);
struct Then { decltype(::vkeel::Profile::name) name; decltype(::vkeel::Profile::api_version) api_version; decltype(::vkeel::Profile::items) items; decltype(::vkeel::Profile::one_of) one_of; decltype(::vkeel::Profile::parents) parents; };
static_assert(offsetof(::vkeel::Profile, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::Profile, api_version) == offsetof(Then, api_version));
static_assert(offsetof(::vkeel::Profile, items) == offsetof(Then, items));
static_assert(offsetof(::vkeel::Profile, one_of) == offsetof(Then, one_of));
static_assert(offsetof(::vkeel::Profile, parents) == offsetof(Then, parents));
USE(Then& a) -> ::vkeel::Profile { return {std::move(a.name), std::move(a.api_version), std::move(a.items), std::move(a.one_of), std::move(a.parents)}; }
};
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::none; }
}
static_assert(static_cast<long long>(::vkeel::ProfileResult::pass) == 0);
static_assert(static_cast<long long>(::vkeel::ProfileResult::unknown) == 1);
static_assert(static_cast<long long>(::vkeel::ProfileResult::fail) == 2);
struct UseProfileGap : ::vkeel::ProfileGap {
static_assert(std::is_same_v<decltype(::vkeel::ProfileGap::item), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileGap::needed), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileGap::found), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileGap::missing_bits), std::uint64_t>);
struct Then { decltype(::vkeel::ProfileGap::item) item; decltype(::vkeel::ProfileGap::needed) needed; decltype(::vkeel::ProfileGap::found) found; decltype(::vkeel::ProfileGap::missing_bits) missing_bits; };
static_assert(offsetof(::vkeel::ProfileGap, item) == offsetof(Then, item));
static_assert(offsetof(::vkeel::ProfileGap, needed) == offsetof(Then, needed));
static_assert(offsetof(::vkeel::ProfileGap, found) == offsetof(Then, found));
static_assert(offsetof(::vkeel::ProfileGap, missing_bits) == offsetof(Then, missing_bits));
USE(Then& a) -> ::vkeel::ProfileGap { return {std::move(a.item), std::move(a.needed), std::move(a.found), std::move(a.missing_bits)}; }
};
struct UseProfileCheck : ::vkeel::ProfileCheck {
static_assert(std::is_same_v<decltype(::vkeel::ProfileCheck::result), ProfileResult>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileCheck::unmet), std::vector<ProfileGap>>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileCheck::unknown), std::vector<ProfileGap>>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileCheck::chosen), std::vector<const ProfileOption*>>);
struct Then { decltype(::vkeel::ProfileCheck::result) result; decltype(::vkeel::ProfileCheck::unmet) unmet; decltype(::vkeel::ProfileCheck::unknown) unknown; decltype(::vkeel::ProfileCheck::chosen) chosen; };
static_assert(offsetof(::vkeel::ProfileCheck, result) == offsetof(Then, result));
static_assert(offsetof(::vkeel::ProfileCheck, unmet) == offsetof(Then, unmet));
static_assert(offsetof(::vkeel::ProfileCheck, unknown) == offsetof(Then, unknown));
static_assert(offsetof(::vkeel::ProfileCheck, chosen) == offsetof(Then, chosen));
USE(Then& a) -> ::vkeel::ProfileCheck { return {std::move(a.result), std::move(a.unmet), std::move(a.unknown), std::move(a.chosen)}; }
};
USE(Is<ProfileResult> a) -> const char * { return ::vkeel::to_string(PASS(a)); }
USE(Is<const ProfileGap&> a) -> std::string { return ::vkeel::to_string(PASS(a)); }
USE(Is<const Capabilities&> a, Is<const Profile&> b) -> ProfileCheck { return ::vkeel::check_profile(PASS(a), PASS(b)); }
static_assert(static_cast<long long>(::vkeel::RuleEffect::deny) == 0);
static_assert(static_cast<long long>(::vkeel::RuleEffect::allow) == 1);
struct UseDriverRule : ::vkeel::DriverRule {
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::effect), RuleEffect>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::reason), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::vendor_id), std::optional<std::uint32_t>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::device_id), std::optional<std::uint32_t>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::name), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::type), std::optional<VkPhysicalDeviceType>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::mesa), std::optional<bool>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::driver_from), std::optional<DriverVersion>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::driver_below), std::optional<DriverVersion>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::api_level_from), std::optional<int>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::api_level_below), std::optional<int>>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::property), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::DriverRule::property_value), std::string_view>);
struct Then { decltype(::vkeel::DriverRule::effect) effect; decltype(::vkeel::DriverRule::reason) reason; decltype(::vkeel::DriverRule::vendor_id) vendor_id; decltype(::vkeel::DriverRule::device_id) device_id; decltype(::vkeel::DriverRule::name) name; decltype(::vkeel::DriverRule::type) type; decltype(::vkeel::DriverRule::mesa) mesa; decltype(::vkeel::DriverRule::driver_from) driver_from; decltype(::vkeel::DriverRule::driver_below) driver_below; decltype(::vkeel::DriverRule::api_level_from) api_level_from; decltype(::vkeel::DriverRule::api_level_below) api_level_below; decltype(::vkeel::DriverRule::property) property; decltype(::vkeel::DriverRule::property_value) property_value; };
static_assert(offsetof(::vkeel::DriverRule, effect) == offsetof(Then, effect));
static_assert(offsetof(::vkeel::DriverRule, reason) == offsetof(Then, reason));
static_assert(offsetof(::vkeel::DriverRule, vendor_id) == offsetof(Then, vendor_id));
static_assert(offsetof(::vkeel::DriverRule, device_id) == offsetof(Then, device_id));
static_assert(offsetof(::vkeel::DriverRule, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::DriverRule, type) == offsetof(Then, type));
static_assert(offsetof(::vkeel::DriverRule, mesa) == offsetof(Then, mesa));
static_assert(offsetof(::vkeel::DriverRule, driver_from) == offsetof(Then, driver_from));
static_assert(offsetof(::vkeel::DriverRule, driver_below) == offsetof(Then, driver_below));
static_assert(offsetof(::vkeel::DriverRule, api_level_from) == offsetof(Then, api_level_from));
static_assert(offsetof(::vkeel::DriverRule, api_level_below) == offsetof(Then, api_level_below));
static_assert(offsetof(::vkeel::DriverRule, property) == offsetof(Then, property));
static_assert(offsetof(::vkeel::DriverRule, property_value) == offsetof(Then, property_value));
USE(Then& a) -> ::vkeel::DriverRule { return {std::move(a.effect), std::move(a.reason), std::move(a.vendor_id), std::move(a.device_id), std::move(a.name), std::move(a.type), std::move(a.mesa), std::move(a.driver_from), std::move(a.driver_below), std::move(a.api_level_from), std::move(a.api_level_below), std::move(a.property), std::move(a.property_value)}; }
};
static_assert(sizeof ::vkeel::android_driver_rules != 0);
USE() -> Is<const DriverRule>& { return ::vkeel::allow_software_rendering; }
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_2022; }
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_baseline_2022; }
}
struct UseRequirements : ::vkeel::Requirements {
static_assert(std::is_same_v<decltype(::vkeel::Requirements::min_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::Requirements::tiers), std::span<const Profile *const>>);
static_assert(std::is_same_v<decltype(::vkeel::Requirements::robustness), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Requirements::rules), std::span<const DriverRule>>);
static_assert(std::is_same_v<decltype(::vkeel::Requirements::android_api_level), int>);
static_assert(std::is_same_v<decltype(::vkeel::Requirements::android_profile), const Profile*>);
static_assert(std::is_same_v<decltype(::vkeel::Requirements::android_rules), std::span<const DriverRule>>);
struct Then { decltype(::vkeel::Requirements::min_version) min_version; decltype(::vkeel::Requirements::tiers) tiers; decltype(::vkeel::Requirements::robustness) robustness; decltype(::vkeel::Requirements::rules) rules; decltype(::vkeel::Requirements::android_api_level) android_api_level; decltype(::vkeel::Requirements::android_profile) android_profile; decltype(::vkeel::Requirements::android_rules) android_rules; };
static_assert(offsetof(::vkeel::Requirements, min_version) == offsetof(Then, min_version));
static_assert(offsetof(::vkeel::Requirements, tiers) == offsetof(Then, tiers));
static_assert(offsetof(::vkeel::Requirements, robustness) == offsetof(Then, robustness));
static_assert(offsetof(::vkeel::Requirements, rules) == offsetof(Then, rules));
static_assert(offsetof(::vkeel::Requirements, android_api_level) == offsetof(Then, android_api_level));
static_assert(offsetof(::vkeel::Requirements, android_profile) == offsetof(Then, android_profile));
static_assert(offsetof(::vkeel::Requirements, android_rules) == offsetof(Then, android_rules));
USE(Then& a) -> ::vkeel::Requirements { return {std::move(a.min_version), std::move(a.tiers), std::move(a.robustness), std::move(a.rules), std::move(a.android_api_level), std::move(a.android_profile), std::move(a.android_rules)}; }
};
USE() -> Is<const Requirements>& { return ::vkeel::android_recommended; }
USE() -> Is<const Requirements>& { return ::vkeel::android_legacy; }
static_assert(static_cast<long long>(::vkeel::GraphicsApi::vulkan) == 0);
static_assert(static_cast<long long>(::vkeel::GraphicsApi::gles) == 1);
static_assert(static_cast<long long>(::vkeel::VerdictStage::system) == 0);
static_assert(static_cast<long long>(::vkeel::VerdictStage::crash_marker) == 1);
static_assert(static_cast<long long>(::vkeel::VerdictStage::driver) == 2);
struct UseVerdict : ::vkeel::Verdict {
static_assert(std::is_same_v<decltype(::vkeel::Verdict::api), GraphicsApi>);
static_assert(std::is_same_v<decltype(::vkeel::Verdict::stage), VerdictStage>);
static_assert(std::is_same_v<decltype(::vkeel::Verdict::reasons), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Verdict::caveats), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Verdict::tier), std::optional<std::size_t>>);
struct Then { decltype(::vkeel::Verdict::api) api; decltype(::vkeel::Verdict::stage) stage; decltype(::vkeel::Verdict::reasons) reasons; decltype(::vkeel::Verdict::caveats) caveats; decltype(::vkeel::Verdict::tier) tier; };
static_assert(offsetof(::vkeel::Verdict, api) == offsetof(Then, api));
static_assert(offsetof(::vkeel::Verdict, stage) == offsetof(Then, stage));
static_assert(offsetof(::vkeel::Verdict, reasons) == offsetof(Then, reasons));
static_assert(offsetof(::vkeel::Verdict, caveats) == offsetof(Then, caveats));
static_assert(offsetof(::vkeel::Verdict, tier) == offsetof(Then, tier));
USE(Then& a) -> ::vkeel::Verdict { return {std::move(a.api), std::move(a.stage), std::move(a.reasons), std::move(a.caveats), std::move(a.tier)}; }
};
USE(Is<GraphicsApi> a) -> const char * { return ::vkeel::to_string(PASS(a)); }
USE(Is<const Requirements&> a, Is<const SystemFacts&> b) -> Verdict { return ::vkeel::judge_system(PASS(a), PASS(b)); }
USE(Is<const Capabilities&> a, Is<const Requirements&> b, Is<const SystemFacts&> c) -> Verdict { return ::vkeel::judge_device(PASS(a), PASS(b), PASS(c)); }
struct UseSurfaceRequest : ::vkeel::SurfaceRequest {
static_assert(std::is_same_v<decltype(::vkeel::SurfaceRequest::instance), VkInstance>);
static_assert(std::is_same_v<decltype(::vkeel::SurfaceRequest::get_instance_proc_addr), PFN_vkGetInstanceProcAddr>);
static_assert(std::is_same_v<decltype(::vkeel::SurfaceRequest::allocator), const VkAllocationCallbacks*>);
struct Then { decltype(::vkeel::SurfaceRequest::instance) instance; decltype(::vkeel::SurfaceRequest::get_instance_proc_addr) get_instance_proc_addr; decltype(::vkeel::SurfaceRequest::allocator) allocator; };
static_assert(offsetof(::vkeel::SurfaceRequest, instance) == offsetof(Then, instance));
static_assert(offsetof(::vkeel::SurfaceRequest, get_instance_proc_addr) == offsetof(Then, get_instance_proc_addr));
static_assert(offsetof(::vkeel::SurfaceRequest, allocator) == offsetof(Then, allocator));
USE(Then& a) -> ::vkeel::SurfaceRequest { return {std::move(a.instance), std::move(a.get_instance_proc_addr), std::move(a.allocator)}; }
};
struct UseWindow : ::vkeel::Window {
static_assert(std::is_same_v<decltype(::vkeel::Window::create_surface), std::function<VkResult (const SurfaceRequest &, VkSurfaceKHR *)>>);
static_assert(std::is_same_v<decltype(::vkeel::Window::size), std::function<vk::Extent2D ()>>);
static_assert(std::is_same_v<decltype(::vkeel::Window::borrowed_surface), vk::SurfaceKHR>);
static_assert(std::is_same_v<decltype(::vkeel::Window::uses_allocator), bool>);
static_assert(std::is_same_v<decltype(::vkeel::Window::request_frame_rate), std::function<void (double)>>);
struct Then { decltype(::vkeel::Window::create_surface) create_surface; decltype(::vkeel::Window::size) size; decltype(::vkeel::Window::borrowed_surface) borrowed_surface; decltype(::vkeel::Window::uses_allocator) uses_allocator; decltype(::vkeel::Window::request_frame_rate) request_frame_rate; };
static_assert(offsetof(::vkeel::Window, create_surface) == offsetof(Then, create_surface));
static_assert(offsetof(::vkeel::Window, size) == offsetof(Then, size));
static_assert(offsetof(::vkeel::Window, borrowed_surface) == offsetof(Then, borrowed_surface));
static_assert(offsetof(::vkeel::Window, uses_allocator) == offsetof(Then, uses_allocator));
static_assert(offsetof(::vkeel::Window, request_frame_rate) == offsetof(Then, request_frame_rate));
USE(Then& a) -> ::vkeel::Window { return {std::move(a.create_surface), std::move(a.size), std::move(a.borrowed_surface), std::move(a.uses_allocator), std::move(a.request_frame_rate)}; }
USE(const ::vkeel::Window& self) -> bool { return self.operator bool(); }
};
struct UseLayerSetting : ::vkeel::LayerSetting {
static_assert(std::is_same_v<decltype(::vkeel::LayerSetting::layer), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::LayerSetting::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::LayerSetting::value), std::variant<bool, std::int32_t, std::uint32_t, float, std::string>>);
struct Then { decltype(::vkeel::LayerSetting::layer) layer; decltype(::vkeel::LayerSetting::name) name; decltype(::vkeel::LayerSetting::value) value; };
static_assert(offsetof(::vkeel::LayerSetting, layer) == offsetof(Then, layer));
static_assert(offsetof(::vkeel::LayerSetting, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::LayerSetting, value) == offsetof(Then, value));
USE(Then& a) -> ::vkeel::LayerSetting { return {std::move(a.layer), std::move(a.name), std::move(a.value)}; }
};
struct UseCrashMarkerOptions : ::vkeel::CrashMarkerOptions {
static_assert(std::is_same_v<decltype(::vkeel::CrashMarkerOptions::folder), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::CrashMarkerOptions::app_version), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::CrashMarkerOptions::strikes), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::CrashMarkerOptions::good_frames), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::CrashMarkerOptions::os_build), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::CrashMarkerOptions::log), LogSink>);
struct Then { decltype(::vkeel::CrashMarkerOptions::folder) folder; decltype(::vkeel::CrashMarkerOptions::app_version) app_version; decltype(::vkeel::CrashMarkerOptions::strikes) strikes; decltype(::vkeel::CrashMarkerOptions::good_frames) good_frames; decltype(::vkeel::CrashMarkerOptions::os_build) os_build; decltype(::vkeel::CrashMarkerOptions::log) log; };
static_assert(offsetof(::vkeel::CrashMarkerOptions, folder) == offsetof(Then, folder));
static_assert(offsetof(::vkeel::CrashMarkerOptions, app_version) == offsetof(Then, app_version));
static_assert(offsetof(::vkeel::CrashMarkerOptions, strikes) == offsetof(Then, strikes));
static_assert(offsetof(::vkeel::CrashMarkerOptions, good_frames) == offsetof(Then, good_frames));
static_assert(offsetof(::vkeel::CrashMarkerOptions, os_build) == offsetof(Then, os_build));
static_assert(offsetof(::vkeel::CrashMarkerOptions, log) == offsetof(Then, log));
USE(Then& a) -> ::vkeel::CrashMarkerOptions { return {std::move(a.folder), std::move(a.app_version), std::move(a.strikes), std::move(a.good_frames), std::move(a.os_build), std::move(a.log)}; }
};
struct UseCrashMarker : ::vkeel::CrashMarker {
USE(Is<CrashMarkerOptions> a) -> ::vkeel::CrashMarker { return ::vkeel::CrashMarker(PASS(a)); }
USE(const ::vkeel::CrashMarker& self) -> std::uint32_t { return self.strikes(); }
USE(const ::vkeel::CrashMarker& self) -> bool { return self.tripped(); }
USE(const ::vkeel::CrashMarker& self) -> std::string { return self.path(); }
USE(::vkeel::CrashMarker& self) -> void { return self.arm(); }
USE(::vkeel::CrashMarker& self) -> void { return self.count_frame(); }
USE(::vkeel::CrashMarker& self) -> void { return self.clear(); }
USE(::vkeel::CrashMarker& self) -> void { return self.reset(); }
};
struct UseInstanceOptions : ::vkeel::InstanceOptions {
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::optional_extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::layers), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::optional_layers), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::layer_settings), std::vector<LayerSetting>>);
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::portability), bool>);
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::flags), vk::InstanceCreateFlags>);
static_assert(std::is_same_v<decltype(::vkeel::InstanceOptions::next), const void*>);
struct Then { decltype(::vkeel::InstanceOptions::extensions) extensions; decltype(::vkeel::InstanceOptions::optional_extensions) optional_extensions; decltype(::vkeel::InstanceOptions::layers) layers; decltype(::vkeel::InstanceOptions::optional_layers) optional_layers; decltype(::vkeel::InstanceOptions::layer_settings) layer_settings; decltype(::vkeel::InstanceOptions::portability) portability; decltype(::vkeel::InstanceOptions::flags) flags; decltype(::vkeel::InstanceOptions::next) next; };
static_assert(offsetof(::vkeel::InstanceOptions, extensions) == offsetof(Then, extensions));
static_assert(offsetof(::vkeel::InstanceOptions, optional_extensions) == offsetof(Then, optional_extensions));
static_assert(offsetof(::vkeel::InstanceOptions, layers) == offsetof(Then, layers));
static_assert(offsetof(::vkeel::InstanceOptions, optional_layers) == offsetof(Then, optional_layers));
static_assert(offsetof(::vkeel::InstanceOptions, layer_settings) == offsetof(Then, layer_settings));
static_assert(offsetof(::vkeel::InstanceOptions, portability) == offsetof(Then, portability));
static_assert(offsetof(::vkeel::InstanceOptions, flags) == offsetof(Then, flags));
static_assert(offsetof(::vkeel::InstanceOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::InstanceOptions { return {std::move(a.extensions), std::move(a.optional_extensions), std::move(a.layers), std::move(a.optional_layers), std::move(a.layer_settings), std::move(a.portability), std::move(a.flags), std::move(a.next)}; }
};
struct UseSelection : ::vkeel::Selection {
static_assert(std::is_same_v<decltype(::vkeel::Selection::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::Selection::index), std::optional<std::uint32_t>>);
static_assert(std::is_same_v<decltype(::vkeel::Selection::only_type), std::optional<vk::PhysicalDeviceType>>);
static_assert(std::is_same_v<decltype(::vkeel::Selection::preferred_type), std::optional<vk::PhysicalDeviceType>>);
static_assert(std::is_same_v<decltype(::vkeel::Selection::score), std::function<std::optional<int> (const Candidate &)>>);
struct Then { decltype(::vkeel::Selection::name) name; decltype(::vkeel::Selection::index) index; decltype(::vkeel::Selection::only_type) only_type; decltype(::vkeel::Selection::preferred_type) preferred_type; decltype(::vkeel::Selection::score) score; };
static_assert(offsetof(::vkeel::Selection, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::Selection, index) == offsetof(Then, index));
static_assert(offsetof(::vkeel::Selection, only_type) == offsetof(Then, only_type));
static_assert(offsetof(::vkeel::Selection, preferred_type) == offsetof(Then, preferred_type));
static_assert(offsetof(::vkeel::Selection, score) == offsetof(Then, score));
USE(Then& a) -> ::vkeel::Selection { return {std::move(a.name), std::move(a.index), std::move(a.only_type), std::move(a.preferred_type), std::move(a.score)}; }
};
struct UseContextOptions : ::vkeel::ContextOptions {
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::app_name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::app_version), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::engine_name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::engine_version), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::requirements), Requirements>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::max_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::crash_marker), CrashMarker*>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::headless), bool>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::window), Window>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::validation), Validation>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::debug), DebugOptions>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::instance), InstanceOptions>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::device), DeviceOptions>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::select), Selection>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::queue_lock), QueueLock>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::loader), Loader>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::allocator), const vk::AllocationCallbacks*>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::log), LogSink>);
static_assert(std::is_same_v<decltype(::vkeel::ContextOptions::system), SystemFacts>);
struct Then { decltype(::vkeel::ContextOptions::app_name) app_name; decltype(::vkeel::ContextOptions::app_version) app_version; decltype(::vkeel::ContextOptions::engine_name) engine_name; decltype(::vkeel::ContextOptions::engine_version) engine_version; decltype(::vkeel::ContextOptions::requirements) requirements; decltype(::vkeel::ContextOptions::max_version) max_version; decltype(::vkeel::ContextOptions::crash_marker) crash_marker; decltype(::vkeel::ContextOptions::headless) headless; decltype(::vkeel::ContextOptions::window) window; decltype(::vkeel::ContextOptions::validation) validation; decltype(::vkeel::ContextOptions::debug) debug; decltype(::vkeel::ContextOptions::instance) instance; decltype(::vkeel::ContextOptions::device) device; decltype(::vkeel::ContextOptions::select) select; decltype(::vkeel::ContextOptions::queue_lock) queue_lock; decltype(::vkeel::ContextOptions::loader) loader; decltype(::vkeel::ContextOptions::allocator) allocator; decltype(::vkeel::ContextOptions::log) log; decltype(::vkeel::ContextOptions::system) system; };
static_assert(offsetof(::vkeel::ContextOptions, app_name) == offsetof(Then, app_name));
static_assert(offsetof(::vkeel::ContextOptions, app_version) == offsetof(Then, app_version));
static_assert(offsetof(::vkeel::ContextOptions, engine_name) == offsetof(Then, engine_name));
static_assert(offsetof(::vkeel::ContextOptions, engine_version) == offsetof(Then, engine_version));
static_assert(offsetof(::vkeel::ContextOptions, requirements) == offsetof(Then, requirements));
static_assert(offsetof(::vkeel::ContextOptions, max_version) == offsetof(Then, max_version));
static_assert(offsetof(::vkeel::ContextOptions, crash_marker) == offsetof(Then, crash_marker));
static_assert(offsetof(::vkeel::ContextOptions, headless) == offsetof(Then, headless));
static_assert(offsetof(::vkeel::ContextOptions, window) == offsetof(Then, window));
static_assert(offsetof(::vkeel::ContextOptions, validation) == offsetof(Then, validation));
static_assert(offsetof(::vkeel::ContextOptions, debug) == offsetof(Then, debug));
static_assert(offsetof(::vkeel::ContextOptions, instance) == offsetof(Then, instance));
static_assert(offsetof(::vkeel::ContextOptions, device) == offsetof(Then, device));
static_assert(offsetof(::vkeel::ContextOptions, select) == offsetof(Then, select));
static_assert(offsetof(::vkeel::ContextOptions, queue_lock) == offsetof(Then, queue_lock));
static_assert(offsetof(::vkeel::ContextOptions, loader) == offsetof(Then, loader));
static_assert(offsetof(::vkeel::ContextOptions, allocator) == offsetof(Then, allocator));
static_assert(offsetof(::vkeel::ContextOptions, log) == offsetof(Then, log));
static_assert(offsetof(::vkeel::ContextOptions, system) == offsetof(Then, system));
USE(Then& a) -> ::vkeel::ContextOptions { return {std::move(a.app_name), std::move(a.app_version), std::move(a.engine_name), std::move(a.engine_version), std::move(a.requirements), std::move(a.max_version), std::move(a.crash_marker), std::move(a.headless), std::move(a.window), std::move(a.validation), std::move(a.debug), std::move(a.instance), std::move(a.device), std::move(a.select), std::move(a.queue_lock), std::move(a.loader), std::move(a.allocator), std::move(a.log), std::move(a.system)}; }
};
struct UseInstance : ::vkeel::Instance {
USE(Is<Instance &&> a) -> ::vkeel::Instance { return ::vkeel::Instance(PASS(a)); }
USE(::vkeel::Instance& self, Is<Instance &&> a) -> Instance & { return self.operator=(PASS(a)); }
USE(Is<const ContextOptions&> a) -> Result<Instance> { return ::vkeel::Instance::create(PASS(a)); }
USE(const ::vkeel::Instance& self) -> vk::Instance { return self.handle(); }
USE(const ::vkeel::Instance& self) -> Version { return self.version(); }
USE(const ::vkeel::Instance& self) -> Version { return self.loader_version(); }
USE(const ::vkeel::Instance& self) -> const Enabled & { return self.enabled(); }
USE(const ::vkeel::Instance& self) -> const std::vector<std::string> & { return self.offered_extensions(); }
USE(const ::vkeel::Instance& self) -> const Dispatcher & { return self.dispatch(); }
USE(const ::vkeel::Instance& self) -> const vk::AllocationCallbacks * { return self.allocator(); }
USE(const ::vkeel::Instance& self) -> MessageCounts { return self.message_counts(); }
USE(const ::vkeel::Instance& self) -> std::vector<std::string> { return self.recent_messages(); }
};
USE(Is<const Instance&> a, Is<vk::PhysicalDevice> b) -> Result<Capabilities> { return ::vkeel::read_capabilities(PASS(a), PASS(b)); }
USE(Is<const Instance&> a, Is<vk::PhysicalDevice> b, Is<List<const Profile*>> c) -> Result<Capabilities> { return ::vkeel::read_capabilities(PASS(a), PASS(b), PASS(c)); }
USE(Is<const Gpu&> a) -> Result<Capabilities> { return ::vkeel::read_capabilities(PASS(a)); }
USE(Is<const Gpu&> a, Is<List<const Profile*>> b) -> Result<Capabilities> { return ::vkeel::read_capabilities(PASS(a), PASS(b)); }
struct UseQueueRequest : ::vkeel::QueueRequest {
static_assert(std::is_same_v<decltype(::vkeel::QueueRequest::family), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::QueueRequest::priorities), std::vector<float>>);
static_assert(std::is_same_v<decltype(::vkeel::QueueRequest::next), const void*>);
struct Then { decltype(::vkeel::QueueRequest::family) family; decltype(::vkeel::QueueRequest::priorities) priorities; decltype(::vkeel::QueueRequest::next) next; };
static_assert(offsetof(::vkeel::QueueRequest, family) == offsetof(Then, family));
static_assert(offsetof(::vkeel::QueueRequest, priorities) == offsetof(Then, priorities));
static_assert(offsetof(::vkeel::QueueRequest, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::QueueRequest { return {std::move(a.family), std::move(a.priorities), std::move(a.next)}; }
};
struct UseCandidate : ::vkeel::Candidate {
static_assert(std::is_same_v<decltype(::vkeel::Candidate::handle), vk::PhysicalDevice>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::index), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::api_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::identity), DeviceIdentity>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::properties), vk::PhysicalDeviceProperties>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::memory), vk::PhysicalDeviceMemoryProperties>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::queue_families), std::vector<vk::QueueFamilyProperties>>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::extensions), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::lacks), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::score), int>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::enabled), Enabled>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::families), QueueFamilies>);
static_assert(std::is_same_v<decltype(::vkeel::Candidate::queues), std::vector<QueueRequest>>);
struct Then { decltype(::vkeel::Candidate::handle) handle; decltype(::vkeel::Candidate::index) index; decltype(::vkeel::Candidate::name) name; decltype(::vkeel::Candidate::api_version) api_version; decltype(::vkeel::Candidate::identity) identity; decltype(::vkeel::Candidate::properties) properties; decltype(::vkeel::Candidate::memory) memory; decltype(::vkeel::Candidate::queue_families) queue_families; decltype(::vkeel::Candidate::extensions) extensions; decltype(::vkeel::Candidate::lacks) lacks; decltype(::vkeel::Candidate::score) score; decltype(::vkeel::Candidate::enabled) enabled; decltype(::vkeel::Candidate::families) families; decltype(::vkeel::Candidate::queues) queues; };
static_assert(offsetof(::vkeel::Candidate, handle) == offsetof(Then, handle));
static_assert(offsetof(::vkeel::Candidate, index) == offsetof(Then, index));
static_assert(offsetof(::vkeel::Candidate, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::Candidate, api_version) == offsetof(Then, api_version));
static_assert(offsetof(::vkeel::Candidate, identity) == offsetof(Then, identity));
static_assert(offsetof(::vkeel::Candidate, properties) == offsetof(Then, properties));
static_assert(offsetof(::vkeel::Candidate, memory) == offsetof(Then, memory));
static_assert(offsetof(::vkeel::Candidate, queue_families) == offsetof(Then, queue_families));
static_assert(offsetof(::vkeel::Candidate, extensions) == offsetof(Then, extensions));
static_assert(offsetof(::vkeel::Candidate, lacks) == offsetof(Then, lacks));
static_assert(offsetof(::vkeel::Candidate, score) == offsetof(Then, score));
static_assert(offsetof(::vkeel::Candidate, enabled) == offsetof(Then, enabled));
static_assert(offsetof(::vkeel::Candidate, families) == offsetof(Then, families));
static_assert(offsetof(::vkeel::Candidate, queues) == offsetof(Then, queues));
USE(Then& a) -> ::vkeel::Candidate { return {std::move(a.handle), std::move(a.index), std::move(a.name), std::move(a.api_version), std::move(a.identity), std::move(a.properties), std::move(a.memory), std::move(a.queue_families), std::move(a.extensions), std::move(a.lacks), std::move(a.score), std::move(a.enabled), std::move(a.families), std::move(a.queues)}; }
USE(const ::vkeel::Candidate& self) -> bool { return self.suitable(); }
};
USE(Is<const Instance&> a, Is<const Candidate&> b, Is<const Features&> c) -> Features { return ::vkeel::supported_features(PASS(a), PASS(b), PASS(c)); }
USE(Is<const Instance&> a, Is<const ContextOptions&> b) -> Result<std::vector<Candidate>> { return ::vkeel::rank_devices(PASS(a), PASS(b)); }
USE(Is<const Instance&> a, Is<const ContextOptions&> b) -> Result<Candidate> { return ::vkeel::select_device(PASS(a), PASS(b)); }
struct UseContext : ::vkeel::Context {
USE() -> Result<Context> { return ::vkeel::Context::create(); }
USE(Is<const ContextOptions&> a) -> Result<Context> { return ::vkeel::Context::create(PASS(a)); }
USE(Is<const Instance&> a, Is<const Candidate&> b, Is<const ContextOptions&> c) -> Result<Context> { return ::vkeel::Context::create(PASS(a), PASS(b), PASS(c)); }
USE(const ::vkeel::Context& self) -> const Gpu & { return self.gpu(); }
USE(const ::vkeel::Context& self) -> const Instance & { return self.instance(); }
};
struct UseBugReportOptions : ::vkeel::BugReportOptions {
static_assert(std::is_same_v<decltype(::vkeel::BugReportOptions::error), const Error*>);
static_assert(std::is_same_v<decltype(::vkeel::BugReportOptions::profiles), std::span<const Profile *const>>);
struct Then { decltype(::vkeel::BugReportOptions::error) error; decltype(::vkeel::BugReportOptions::profiles) profiles; };
static_assert(offsetof(::vkeel::BugReportOptions, error) == offsetof(Then, error));
static_assert(offsetof(::vkeel::BugReportOptions, profiles) == offsetof(Then, profiles));
USE(Then& a) -> ::vkeel::BugReportOptions { return {std::move(a.error), std::move(a.profiles)}; }
};
USE(Is<const Gpu&> a) -> std::string { return ::vkeel::bug_report(PASS(a)); }
USE(Is<const Gpu&> a, Is<const BugReportOptions&> b) -> std::string { return ::vkeel::bug_report(PASS(a), PASS(b)); }
USE(Is<const Context&> a) -> std::string { return ::vkeel::bug_report(PASS(a)); }
USE(Is<const Context&> a, Is<const BugReportOptions&> b) -> std::string { return ::vkeel::bug_report(PASS(a), PASS(b)); }
struct UseDecision : ::vkeel::Decision {
USE(const ::vkeel::Decision& self) -> bool { return self.operator bool(); }
USE(const ::vkeel::Decision& self) -> const Verdict & { return self.verdict(); }
USE(::vkeel::Decision& self) -> Verdict { return std::move(self).verdict(); }
USE(const ::vkeel::Decision& self) -> const Instance & { return self.instance(); }
USE(const ::vkeel::Decision& self) -> const Candidate & { return self.candidate(); }
USE(::vkeel::Decision& self, Is<const ContextOptions&> a) -> Result<Context> { return self.create_context(PASS(a)); }
};
USE(Is<const Instance&> a, Is<vk::PhysicalDevice> b) -> Result<Capabilities> { return ::vkeel::read_all_capabilities(PASS(a), PASS(b)); }
struct UseScopeName : ::vkeel::ScopeName {
USE() -> ::vkeel::ScopeName { return ::vkeel::ScopeName(); }
USE(Is<const char*> a) -> ::vkeel::ScopeName { return ::vkeel::ScopeName(PASS(a)); }
USE(const ::vkeel::ScopeName& self) -> std::string_view { return self.text(); }
};
struct UseTraceEvent : ::vkeel::TraceEvent {
static_assert(std::is_same_v<decltype(::vkeel::TraceEvent::name), ScopeName>);
static_assert(std::is_same_v<decltype(::vkeel::TraceEvent::start), Time>);
static_assert(std::is_same_v<decltype(::vkeel::TraceEvent::duration), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::TraceEvent::track), std::uintptr_t>);
struct Then { decltype(::vkeel::TraceEvent::name) name; decltype(::vkeel::TraceEvent::start) start; decltype(::vkeel::TraceEvent::duration) duration; decltype(::vkeel::TraceEvent::track) track; };
static_assert(offsetof(::vkeel::TraceEvent, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::TraceEvent, start) == offsetof(Then, start));
static_assert(offsetof(::vkeel::TraceEvent, duration) == offsetof(Then, duration));
static_assert(offsetof(::vkeel::TraceEvent, track) == offsetof(Then, track));
USE(Then& a) -> ::vkeel::TraceEvent { return {std::move(a.name), std::move(a.start), std::move(a.duration), std::move(a.track)}; }
};
struct UseTrace : ::vkeel::Trace {
USE() -> ::vkeel::Trace { return ::vkeel::Trace(); }
USE(Is<std::size_t> a) -> ::vkeel::Trace { return ::vkeel::Trace(PASS(a)); }
USE(::vkeel::Trace& self, Is<const TraceEvent&> a) -> void { return self.add(PASS(a)); }
USE(const ::vkeel::Trace& self) -> std::span<const TraceEvent> { return self.events(); }
USE(const ::vkeel::Trace& self) -> std::uint64_t { return self.dropped(); }
USE(::vkeel::Trace& self) -> void { return self.clear(); }
};
struct UseCpuScope : ::vkeel::CpuScope {
USE(Is<Trace&> a, Is<const char*> b) -> ::vkeel::CpuScope { return ::vkeel::CpuScope(PASS(a), PASS(b)); }
};
struct UseGpuTimersOptions : ::vkeel::GpuTimersOptions {
static_assert(std::is_same_v<decltype(::vkeel::GpuTimersOptions::frames_in_flight), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::GpuTimersOptions::scopes_per_frame), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::GpuTimersOptions::family), std::optional<std::uint32_t>>);
static_assert(std::is_same_v<decltype(::vkeel::GpuTimersOptions::trace), Trace*>);
struct Then { decltype(::vkeel::GpuTimersOptions::frames_in_flight) frames_in_flight; decltype(::vkeel::GpuTimersOptions::scopes_per_frame) scopes_per_frame; decltype(::vkeel::GpuTimersOptions::family) family; decltype(::vkeel::GpuTimersOptions::trace) trace; };
static_assert(offsetof(::vkeel::GpuTimersOptions, frames_in_flight) == offsetof(Then, frames_in_flight));
static_assert(offsetof(::vkeel::GpuTimersOptions, scopes_per_frame) == offsetof(Then, scopes_per_frame));
static_assert(offsetof(::vkeel::GpuTimersOptions, family) == offsetof(Then, family));
static_assert(offsetof(::vkeel::GpuTimersOptions, trace) == offsetof(Then, trace));
USE(Then& a) -> ::vkeel::GpuTimersOptions { return {std::move(a.frames_in_flight), std::move(a.scopes_per_frame), std::move(a.family), std::move(a.trace)}; }
};
struct UseGpuTiming : ::vkeel::GpuTiming {
static_assert(std::is_same_v<decltype(::vkeel::GpuTiming::name), ScopeName>);
static_assert(std::is_same_v<decltype(::vkeel::GpuTiming::depth), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::GpuTiming::start), Time>);
static_assert(std::is_same_v<decltype(::vkeel::GpuTiming::duration), Duration>);
struct Then { decltype(::vkeel::GpuTiming::name) name; decltype(::vkeel::GpuTiming::depth) depth; decltype(::vkeel::GpuTiming::start) start; decltype(::vkeel::GpuTiming::duration) duration; };
static_assert(offsetof(::vkeel::GpuTiming, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::GpuTiming, depth) == offsetof(Then, depth));
static_assert(offsetof(::vkeel::GpuTiming, start) == offsetof(Then, start));
static_assert(offsetof(::vkeel::GpuTiming, duration) == offsetof(Then, duration));
USE(Then& a) -> ::vkeel::GpuTiming { return {std::move(a.name), std::move(a.depth), std::move(a.start), std::move(a.duration)}; }
};
struct UseGpuTimers : ::vkeel::GpuTimers {
USE(Is<const Gpu&> a) -> Result<GpuTimers> { return ::vkeel::GpuTimers::create(PASS(a)); }
USE(Is<const Gpu&> a, Is<const GpuTimersOptions&> b) -> Result<GpuTimers> { return ::vkeel::GpuTimers::create(PASS(a), PASS(b)); }
USE(const ::vkeel::GpuTimers& self) -> bool { return self.supported(); }
USE(::vkeel::GpuTimers& self, Is<vk::CommandBuffer> a, Is<std::uint64_t> b) -> void { return self.begin_frame(PASS(a), PASS(b)); }
USE(const ::vkeel::GpuTimers& self) -> std::span<const GpuTiming> { return self.results(); }
USE(const ::vkeel::GpuTimers& self) -> std::uint64_t { return self.results_frame(); }
};
struct UseGpuScope : ::vkeel::GpuScope {
USE(Is<GpuTimers&> a, Is<vk::CommandBuffer> b, Is<const char*> c) -> ::vkeel::GpuScope { return ::vkeel::GpuScope(PASS(a), PASS(b), PASS(c)); }
USE(Is<GpuTimers&> a, Is<vk::CommandBuffer> b, Is<const char*> c, Is<const LabelColor&> d) -> ::vkeel::GpuScope { return ::vkeel::GpuScope(PASS(a), PASS(b), PASS(c), PASS(d)); }
};
static_assert(static_cast<long long>(::vkeel::PacingMode::automatic) == 0);
static_assert(static_cast<long long>(::vkeel::PacingMode::fixed) == 1);
static_assert(static_cast<long long>(::vkeel::PacingMode::off) == 2);
struct UsePacerOptions : ::vkeel::PacerOptions {
static_assert(std::is_same_v<decltype(::vkeel::PacerOptions::mode), PacingMode>);
static_assert(std::is_same_v<decltype(::vkeel::PacerOptions::target_fps), double>);
static_assert(std::is_same_v<decltype(::vkeel::PacerOptions::slowest_fps), double>);
static_assert(std::is_same_v<decltype(::vkeel::PacerOptions::margin), Duration>);
struct Then { decltype(::vkeel::PacerOptions::mode) mode; decltype(::vkeel::PacerOptions::target_fps) target_fps; decltype(::vkeel::PacerOptions::slowest_fps) slowest_fps; decltype(::vkeel::PacerOptions::margin) margin; };
static_assert(offsetof(::vkeel::PacerOptions, mode) == offsetof(Then, mode));
static_assert(offsetof(::vkeel::PacerOptions, target_fps) == offsetof(Then, target_fps));
static_assert(offsetof(::vkeel::PacerOptions, slowest_fps) == offsetof(Then, slowest_fps));
static_assert(offsetof(::vkeel::PacerOptions, margin) == offsetof(Then, margin));
USE(Then& a) -> ::vkeel::PacerOptions { return {std::move(a.mode), std::move(a.target_fps), std::move(a.slowest_fps), std::move(a.margin)}; }
};
struct UseFramePlan : ::vkeel::FramePlan {
static_assert(std::is_same_v<decltype(::vkeel::FramePlan::id), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::FramePlan::on_screen), Time>);
static_assert(std::is_same_v<decltype(::vkeel::FramePlan::step), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::FramePlan::interval), std::uint32_t>);
struct Then { decltype(::vkeel::FramePlan::id) id; decltype(::vkeel::FramePlan::on_screen) on_screen; decltype(::vkeel::FramePlan::step) step; decltype(::vkeel::FramePlan::interval) interval; };
static_assert(offsetof(::vkeel::FramePlan, id) == offsetof(Then, id));
static_assert(offsetof(::vkeel::FramePlan, on_screen) == offsetof(Then, on_screen));
static_assert(offsetof(::vkeel::FramePlan, step) == offsetof(Then, step));
static_assert(offsetof(::vkeel::FramePlan, interval) == offsetof(Then, interval));
USE(Then& a) -> ::vkeel::FramePlan { return {std::move(a.id), std::move(a.on_screen), std::move(a.step), std::move(a.interval)}; }
};
struct UseFrameRecord : ::vkeel::FrameRecord {
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::id), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::start), Time>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::submitted), Time>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::presented), Time>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::ready), Time>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::target), Time>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::shown), Time>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::cpu), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::gpu), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::refresh_period), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::measured), bool>);
static_assert(std::is_same_v<decltype(::vkeel::FrameRecord::dropped), bool>);
struct Then { decltype(::vkeel::FrameRecord::id) id; decltype(::vkeel::FrameRecord::start) start; decltype(::vkeel::FrameRecord::submitted) submitted; decltype(::vkeel::FrameRecord::presented) presented; decltype(::vkeel::FrameRecord::ready) ready; decltype(::vkeel::FrameRecord::target) target; decltype(::vkeel::FrameRecord::shown) shown; decltype(::vkeel::FrameRecord::cpu) cpu; decltype(::vkeel::FrameRecord::gpu) gpu; decltype(::vkeel::FrameRecord::refresh_period) refresh_period; decltype(::vkeel::FrameRecord::measured) measured; decltype(::vkeel::FrameRecord::dropped) dropped; };
static_assert(offsetof(::vkeel::FrameRecord, id) == offsetof(Then, id));
static_assert(offsetof(::vkeel::FrameRecord, start) == offsetof(Then, start));
static_assert(offsetof(::vkeel::FrameRecord, submitted) == offsetof(Then, submitted));
static_assert(offsetof(::vkeel::FrameRecord, presented) == offsetof(Then, presented));
static_assert(offsetof(::vkeel::FrameRecord, ready) == offsetof(Then, ready));
static_assert(offsetof(::vkeel::FrameRecord, target) == offsetof(Then, target));
static_assert(offsetof(::vkeel::FrameRecord, shown) == offsetof(Then, shown));
static_assert(offsetof(::vkeel::FrameRecord, cpu) == offsetof(Then, cpu));
static_assert(offsetof(::vkeel::FrameRecord, gpu) == offsetof(Then, gpu));
static_assert(offsetof(::vkeel::FrameRecord, refresh_period) == offsetof(Then, refresh_period));
static_assert(offsetof(::vkeel::FrameRecord, measured) == offsetof(Then, measured));
static_assert(offsetof(::vkeel::FrameRecord, dropped) == offsetof(Then, dropped));
USE(Then& a) -> ::vkeel::FrameRecord { return {std::move(a.id), std::move(a.start), std::move(a.submitted), std::move(a.presented), std::move(a.ready), std::move(a.target), std::move(a.shown), std::move(a.cpu), std::move(a.gpu), std::move(a.refresh_period), std::move(a.measured), std::move(a.dropped)}; }
USE(const ::vkeel::FrameRecord& self) -> Duration { return self.latency(); }
USE(const ::vkeel::FrameRecord& self) -> bool { return self.late(); }
};
struct UseHistogram : ::vkeel::Histogram {
USE() -> Is<const Duration>& { return ::vkeel::Histogram::bucket_width; }
struct NAME : ::vkeel::Histogram { using ::vkeel::Histogram::Buckets; };
USE(::vkeel::Histogram& self, Is<Duration> a) -> void { return self.add(PASS(a)); }
USE(const ::vkeel::Histogram& self) -> const Buckets & { return self.buckets(); }
USE(const ::vkeel::Histogram& self) -> std::uint64_t { return self.count(); }
USE(const ::vkeel::Histogram& self) -> Duration { return self.total(); }
USE(const ::vkeel::Histogram& self) -> Duration { return self.mean(); }
USE(const ::vkeel::Histogram& self) -> Duration { return self.longest(); }
USE(const ::vkeel::Histogram& self, Is<double> a) -> Duration { return self.percentile(PASS(a)); }
struct NAME : ::vkeel::Histogram { using ::vkeel::Histogram::in_refreshes; };
};
struct UseFrameStatistics : ::vkeel::FrameStatistics {
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::frames), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::measured), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::late), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::dropped), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::cpu), Histogram>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::gpu), Histogram>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::latency), Histogram>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::frame_time), Histogram>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::lateness), Histogram>);
static_assert(std::is_same_v<decltype(::vkeel::FrameStatistics::queued), Histogram>);
USE(const ::vkeel::FrameStatistics& self) -> double { return self.fps(); }
USE(::vkeel::FrameStatistics& self, Is<const FrameRecord&> a) -> void { return self.add(PASS(a)); }
};
struct UsePacerWait : ::vkeel::PacerWait {
static_assert(std::is_same_v<decltype(::vkeel::PacerWait::until), Time>);
static_assert(std::is_same_v<decltype(::vkeel::PacerWait::gpu_frame), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::PacerWait::needed), bool>);
struct Then { decltype(::vkeel::PacerWait::until) until; decltype(::vkeel::PacerWait::gpu_frame) gpu_frame; decltype(::vkeel::PacerWait::needed) needed; };
static_assert(offsetof(::vkeel::PacerWait, until) == offsetof(Then, until));
static_assert(offsetof(::vkeel::PacerWait, gpu_frame) == offsetof(Then, gpu_frame));
static_assert(offsetof(::vkeel::PacerWait, needed) == offsetof(Then, needed));
USE(Then& a) -> ::vkeel::PacerWait { return {std::move(a.until), std::move(a.gpu_frame), std::move(a.needed)}; }
USE(const ::vkeel::PacerWait& self) -> bool { return self.operator bool(); }
};
struct UsePresentAdvice : ::vkeel::PresentAdvice {
static_assert(std::is_same_v<decltype(::vkeel::PresentAdvice::desired), std::optional<Time>>);
static_assert(std::is_same_v<decltype(::vkeel::PresentAdvice::not_before), Time>);
struct Then { decltype(::vkeel::PresentAdvice::desired) desired; decltype(::vkeel::PresentAdvice::not_before) not_before; };
static_assert(offsetof(::vkeel::PresentAdvice, desired) == offsetof(Then, desired));
static_assert(offsetof(::vkeel::PresentAdvice, not_before) == offsetof(Then, not_before));
USE(Then& a) -> ::vkeel::PresentAdvice { return {std::move(a.desired), std::move(a.not_before)}; }
};
struct UsePacer : ::vkeel::Pacer {
USE() -> ::vkeel::Pacer { return ::vkeel::Pacer(); }
USE(Is<const PacerOptions&> a) -> ::vkeel::Pacer { return ::vkeel::Pacer(PASS(a)); }
USE(const ::vkeel::Pacer& self) -> const PacerOptions & { return self.options(); }
USE(::vkeel::Pacer& self, Is<const PacerOptions&> a) -> void { return self.set_options(PASS(a)); }
USE(::vkeel::Pacer& self, Is<Duration> a, Is<Time> b) -> void { return self.set_refresh_period(PASS(a), PASS(b)); }
USE(::vkeel::Pacer& self, Is<Time> a) -> void { return self.set_vsync(PASS(a)); }
USE(::vkeel::Pacer& self, Is<Duration> a) -> void { return self.set_deadline(PASS(a)); }
USE(const ::vkeel::Pacer& self) -> Duration { return self.refresh_period(); }
USE(const ::vkeel::Pacer& self) -> Duration { return self.deadline(); }
USE(const ::vkeel::Pacer& self) -> std::uint32_t { return self.interval(); }
USE(const ::vkeel::Pacer& self, Is<Time> a) -> bool { return self.wants_exact_time(PASS(a)); }
USE(::vkeel::Pacer& self, Is<Time> a) -> PacerWait { return self.advise(PASS(a)); }
USE(::vkeel::Pacer& self, Is<Time> a) -> FramePlan { return self.begin(PASS(a)); }
USE(::vkeel::Pacer& self, Is<std::uint64_t> a, Is<Time> b) -> PresentAdvice { return self.submitted(PASS(a), PASS(b)); }
USE(::vkeel::Pacer& self, Is<std::uint64_t> a, Is<Time> b, Is<Duration> c) -> PresentAdvice { return self.submitted(PASS(a), PASS(b), PASS(c)); }
USE(::vkeel::Pacer& self, Is<std::uint64_t> a, Is<Time> b) -> void { return self.presented(PASS(a), PASS(b)); }
USE(::vkeel::Pacer& self, Is<Duration> a) -> void { return self.worked_between_frames(PASS(a)); }
USE(::vkeel::Pacer& self, Is<std::uint64_t> a, Is<Time> b, Is<Duration> c) -> void { return self.gpu_done(PASS(a), PASS(b), PASS(c)); }
USE(::vkeel::Pacer& self, Is<std::uint64_t> a, Is<Time> b) -> void { return self.shown(PASS(a), PASS(b)); }
USE(::vkeel::Pacer& self, Is<std::uint64_t> a, Is<Time> b, Is<Time> c) -> void { return self.shown_between(PASS(a), PASS(b), PASS(c)); }
USE(::vkeel::Pacer& self, Is<std::uint64_t> a) -> void { return self.dropped(PASS(a)); }
USE(::vkeel::Pacer& self) -> void { return self.restart(); }
USE(::vkeel::Pacer& self) -> std::optional<FrameRecord> { return self.take_record(); }
};
struct UseVec2 : ::vkeel::Vec2 {
static_assert(std::is_same_v<decltype(::vkeel::Vec2::x), float>);
static_assert(std::is_same_v<decltype(::vkeel::Vec2::y), float>);
struct Then { decltype(::vkeel::Vec2::x) x; decltype(::vkeel::Vec2::y) y; };
static_assert(offsetof(::vkeel::Vec2, x) == offsetof(Then, x));
static_assert(offsetof(::vkeel::Vec2, y) == offsetof(Then, y));
USE(Then& a) -> ::vkeel::Vec2 { return {std::move(a.x), std::move(a.y)}; }
};
struct UseShaderRotation : ::vkeel::ShaderRotation {
static_assert(std::is_same_v<decltype(::vkeel::ShaderRotation::matrix), std::array<float, 4>>);
static_assert(std::is_same_v<decltype(::vkeel::ShaderRotation::origin), Vec2>);
static_assert(std::is_same_v<decltype(::vkeel::ShaderRotation::user_size), Vec2>);
struct Then { decltype(::vkeel::ShaderRotation::matrix) matrix; decltype(::vkeel::ShaderRotation::origin) origin; decltype(::vkeel::ShaderRotation::user_size) user_size; };
static_assert(offsetof(::vkeel::ShaderRotation, matrix) == offsetof(Then, matrix));
static_assert(offsetof(::vkeel::ShaderRotation, origin) == offsetof(Then, origin));
static_assert(offsetof(::vkeel::ShaderRotation, user_size) == offsetof(Then, user_size));
USE(Then& a) -> ::vkeel::ShaderRotation { return {std::move(a.matrix), std::move(a.origin), std::move(a.user_size)}; }
};
struct UseRotation : ::vkeel::Rotation {
USE() -> ::vkeel::Rotation { return ::vkeel::Rotation(); }
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::transform; };
USE(const ::vkeel::Rotation& self) -> int { return self.degrees(); }
USE(const ::vkeel::Rotation& self) -> bool { return self.mirrored(); }
USE(const ::vkeel::Rotation& self) -> bool { return self.swaps_axes(); }
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::user_extent; };
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::image_extent; };
USE(const ::vkeel::Rotation& self) -> float { return self.aspect(); }
USE(const ::vkeel::Rotation& self) -> std::array<float, 4> { return self.clip_matrix2(); }
USE(const ::vkeel::Rotation& self, Is<bool> a) -> std::array<float, 4> { return self.clip_matrix2(PASS(a)); }
USE(const ::vkeel::Rotation& self) -> std::array<float, 16> { return self.clip_matrix4(); }
USE(const ::vkeel::Rotation& self, Is<bool> a) -> std::array<float, 16> { return self.clip_matrix4(PASS(a)); }
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::to_image; };
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::to_image; };
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::to_image; };
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::to_user; };
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::full_viewport; };
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::full_rect; };
struct NAME : ::vkeel::Rotation { using ::vkeel::Rotation::front_face; };
USE(const ::vkeel::Rotation& self, Is<Vec2> a) -> Vec2 { return self.user_derivatives(PASS(a)); }
USE(const ::vkeel::Rotation& self) -> ShaderRotation { return self.shader_data(); }
};
struct UseSurfaceFormat : ::vkeel::SurfaceFormat {
static_assert(std::is_same_v<decltype(::vkeel::SurfaceFormat::format), VkFormat>);
static_assert(std::is_same_v<decltype(::vkeel::SurfaceFormat::color_space), VkColorSpaceKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SurfaceFormat::usage), VkImageUsageFlags>);
struct Then { decltype(::vkeel::SurfaceFormat::format) format; decltype(::vkeel::SurfaceFormat::color_space) color_space; decltype(::vkeel::SurfaceFormat::usage) usage; };
static_assert(offsetof(::vkeel::SurfaceFormat, format) == offsetof(Then, format));
static_assert(offsetof(::vkeel::SurfaceFormat, color_space) == offsetof(Then, color_space));
static_assert(offsetof(::vkeel::SurfaceFormat, usage) == offsetof(Then, usage));
USE(Then& a) -> ::vkeel::SurfaceFormat { return {std::move(a.format), std::move(a.color_space), std::move(a.usage)}; }
};
struct UseSurfaceFacts : ::vkeel::SurfaceFacts {
static_assert(std::is_same_v<decltype(::vkeel::SurfaceFacts::capabilities), VkSurfaceCapabilitiesKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SurfaceFacts::formats), std::span<const SurfaceFormat>>);
static_assert(std::is_same_v<decltype(::vkeel::SurfaceFacts::present_modes), std::span<const VkPresentModeKHR>>);
static_assert(std::is_same_v<decltype(::vkeel::SurfaceFacts::window_size), std::optional<VkExtent2D>>);
struct Then { decltype(::vkeel::SurfaceFacts::capabilities) capabilities; decltype(::vkeel::SurfaceFacts::formats) formats; decltype(::vkeel::SurfaceFacts::present_modes) present_modes; decltype(::vkeel::SurfaceFacts::window_size) window_size; };
static_assert(offsetof(::vkeel::SurfaceFacts, capabilities) == offsetof(Then, capabilities));
static_assert(offsetof(::vkeel::SurfaceFacts, formats) == offsetof(Then, formats));
static_assert(offsetof(::vkeel::SurfaceFacts, present_modes) == offsetof(Then, present_modes));
static_assert(offsetof(::vkeel::SurfaceFacts, window_size) == offsetof(Then, window_size));
USE(Then& a) -> ::vkeel::SurfaceFacts { return {std::move(a.capabilities), std::move(a.formats), std::move(a.present_modes), std::move(a.window_size)}; }
};
struct UseSwapchainWishes : ::vkeel::SwapchainWishes {
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::formats), std::span<const VkSurfaceFormatKHR>>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::present_modes), std::span<const VkPresentModeKHR>>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::usage), VkImageUsageFlags>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::optional_usage), VkImageUsageFlags>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::image_count), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::min_image_count), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::layers), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::alpha), VkCompositeAlphaFlagBitsKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainWishes::pre_rotate), bool>);
struct Then { decltype(::vkeel::SwapchainWishes::formats) formats; decltype(::vkeel::SwapchainWishes::present_modes) present_modes; decltype(::vkeel::SwapchainWishes::usage) usage; decltype(::vkeel::SwapchainWishes::optional_usage) optional_usage; decltype(::vkeel::SwapchainWishes::image_count) image_count; decltype(::vkeel::SwapchainWishes::min_image_count) min_image_count; decltype(::vkeel::SwapchainWishes::layers) layers; decltype(::vkeel::SwapchainWishes::alpha) alpha; decltype(::vkeel::SwapchainWishes::pre_rotate) pre_rotate; };
static_assert(offsetof(::vkeel::SwapchainWishes, formats) == offsetof(Then, formats));
static_assert(offsetof(::vkeel::SwapchainWishes, present_modes) == offsetof(Then, present_modes));
static_assert(offsetof(::vkeel::SwapchainWishes, usage) == offsetof(Then, usage));
static_assert(offsetof(::vkeel::SwapchainWishes, optional_usage) == offsetof(Then, optional_usage));
static_assert(offsetof(::vkeel::SwapchainWishes, image_count) == offsetof(Then, image_count));
static_assert(offsetof(::vkeel::SwapchainWishes, min_image_count) == offsetof(Then, min_image_count));
static_assert(offsetof(::vkeel::SwapchainWishes, layers) == offsetof(Then, layers));
static_assert(offsetof(::vkeel::SwapchainWishes, alpha) == offsetof(Then, alpha));
static_assert(offsetof(::vkeel::SwapchainWishes, pre_rotate) == offsetof(Then, pre_rotate));
USE(Then& a) -> ::vkeel::SwapchainWishes { return {std::move(a.formats), std::move(a.present_modes), std::move(a.usage), std::move(a.optional_usage), std::move(a.image_count), std::move(a.min_image_count), std::move(a.layers), std::move(a.alpha), std::move(a.pre_rotate)}; }
};
struct UseSwapchainPlan : ::vkeel::SwapchainPlan {
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::format), VkFormat>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::color_space), VkColorSpaceKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::present_mode), VkPresentModeKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::usage), VkImageUsageFlags>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::alpha), VkCompositeAlphaFlagBitsKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::min_image_count), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::layers), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::pre_transform), VkSurfaceTransformFlagBitsKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainPlan::rotation), Rotation>);
struct Then { decltype(::vkeel::SwapchainPlan::format) format; decltype(::vkeel::SwapchainPlan::color_space) color_space; decltype(::vkeel::SwapchainPlan::present_mode) present_mode; decltype(::vkeel::SwapchainPlan::usage) usage; decltype(::vkeel::SwapchainPlan::alpha) alpha; decltype(::vkeel::SwapchainPlan::min_image_count) min_image_count; decltype(::vkeel::SwapchainPlan::layers) layers; decltype(::vkeel::SwapchainPlan::pre_transform) pre_transform; decltype(::vkeel::SwapchainPlan::rotation) rotation; };
static_assert(offsetof(::vkeel::SwapchainPlan, format) == offsetof(Then, format));
static_assert(offsetof(::vkeel::SwapchainPlan, color_space) == offsetof(Then, color_space));
static_assert(offsetof(::vkeel::SwapchainPlan, present_mode) == offsetof(Then, present_mode));
static_assert(offsetof(::vkeel::SwapchainPlan, usage) == offsetof(Then, usage));
static_assert(offsetof(::vkeel::SwapchainPlan, alpha) == offsetof(Then, alpha));
static_assert(offsetof(::vkeel::SwapchainPlan, min_image_count) == offsetof(Then, min_image_count));
static_assert(offsetof(::vkeel::SwapchainPlan, layers) == offsetof(Then, layers));
static_assert(offsetof(::vkeel::SwapchainPlan, pre_transform) == offsetof(Then, pre_transform));
static_assert(offsetof(::vkeel::SwapchainPlan, rotation) == offsetof(Then, rotation));
USE(Then& a) -> ::vkeel::SwapchainPlan { return {std::move(a.format), std::move(a.color_space), std::move(a.present_mode), std::move(a.usage), std::move(a.alpha), std::move(a.min_image_count), std::move(a.layers), std::move(a.pre_transform), std::move(a.rotation)}; }
};
USE(Is<const SurfaceFacts&> a, Is<const SwapchainWishes&> b) -> Outcome<SwapchainPlan> { return ::vkeel::plan_swapchain(PASS(a), PASS(b)); }
USE(Is<GLFWwindow*> a) -> Window { return ::vkeel::glfw_window(PASS(a)); }
USE() -> Is<const std::size_t>& { return ::vkeel::largest_json; }
USE() -> Is<const std::size_t>& { return ::vkeel::deepest_json; }
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_15; }
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_15_minimums; }
}
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_16; }
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_16_minimums; }
}
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_2025; }
}
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_17; }
}
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_2021; }
USE() -> Is<const Profile>& { return ::vkeel::profiles::android_baseline_2021; }
}
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::roadmap_2022; }
}
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::roadmap_2024; }
}
namespace profiles { using namespace ::vkeel::profiles;
USE() -> Is<const Profile>& { return ::vkeel::profiles::roadmap_2026; }
}
namespace profiles { using namespace ::vkeel::profiles;
static_assert(sizeof ::vkeel::profiles::all != 0);
}
USE(Is<std::string_view> a) -> const Profile * { return ::vkeel::find_profile(PASS(a)); }
USE(Is<std::string_view> a, Is<std::span<const Profile *const>> b) -> const Profile * { return ::vkeel::find_profile(PASS(a), PASS(b)); }
struct UseProfileSource : ::vkeel::ProfileSource {
static_assert(std::is_same_v<decltype(::vkeel::ProfileSource::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::ProfileSource::json), std::string>);
struct Then { decltype(::vkeel::ProfileSource::name) name; decltype(::vkeel::ProfileSource::json) json; };
static_assert(offsetof(::vkeel::ProfileSource, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::ProfileSource, json) == offsetof(Then, json));
USE(Then& a) -> ::vkeel::ProfileSource { return {std::move(a.name), std::move(a.json)}; }
};
struct UseProfileSet : ::vkeel::ProfileSet {
USE(Is<const std::vector<ProfileSource>&> a) -> Result<ProfileSet> { return ::vkeel::ProfileSet::parse(PASS(a)); }
USE(Is<const std::vector<std::string>&> a) -> Result<ProfileSet> { return ::vkeel::ProfileSet::load(PASS(a)); }
USE(const ::vkeel::ProfileSet& self) -> std::span<const Profile *const> { return self.all(); }
USE(const ::vkeel::ProfileSet& self, Is<std::string_view> a) -> const Profile * { return self.find(PASS(a)); }
USE(const ::vkeel::ProfileSet& self, Is<const Profile&> a) -> std::string_view { return self.source_of(PASS(a)); }
};
USE(Is<std::string_view> a) -> Result<Capabilities> { return ::vkeel::parse_report(PASS(a)); }
USE(Is<std::string_view> a, Is<std::string_view> b) -> Result<Capabilities> { return ::vkeel::parse_report(PASS(a), PASS(b)); }
USE(Is<const std::string&> a) -> Result<Capabilities> { return ::vkeel::load_report(PASS(a)); }
USE(Is<const Trace&> a) -> std::string { return ::vkeel::trace_json(PASS(a)); }
USE(Is<const Trace&> a, Is<const std::string&> b) -> Result<> { return ::vkeel::save_trace(PASS(a), PASS(b)); }
USE(Is<const Capabilities&> a) -> std::string { return ::vkeel::report_json(PASS(a)); }
struct UseException : ::vkeel::Exception {
USE(Is<const Error&> a) -> ::vkeel::Exception { return ::vkeel::Exception(PASS(a)); }
USE(const ::vkeel::Exception& self) -> ErrorCode { return self.code(); }
USE(const ::vkeel::Exception& self) -> VkResult { return self.result(); }
};
namespace NAME { using ::vkeel::or_throw; }
namespace NAME { using ::vkeel::or_throw; }
USE(Is<SDL_Window*> a) -> Window { return ::vkeel::sdl_window(PASS(a)); }
USE(Is<ANativeWindow*> a) -> Window { return ::vkeel::android_window(PASS(a)); }
USE() -> Window { return ::vkeel::headless_window(); }
USE(Is<vk::Extent2D> a) -> Window { return ::vkeel::headless_window(PASS(a)); }
USE(Is<void*> a, Is<void*> b) -> Window { return ::vkeel::win32_window(PASS(a), PASS(b)); }
static_assert(static_cast<long long>(::vkeel::SyncScope::source) == 0);
static_assert(static_cast<long long>(::vkeel::SyncScope::destination) == 1);
USE(Is<VkPipelineStageFlags2> a, Is<SyncScope> b) -> VkPipelineStageFlags { return ::vkeel::legacy_stages(PASS(a), PASS(b)); }
USE(Is<VkPipelineStageFlags2> a, Is<SyncScope> b, Is<VkPipelineStageFlags> c) -> VkPipelineStageFlags { return ::vkeel::legacy_stages(PASS(a), PASS(b), PASS(c)); }
USE(Is<VkAccessFlags2> a) -> VkAccessFlags { return ::vkeel::legacy_access(PASS(a)); }
USE(Is<VkImageLayout> a, Is<VkImageAspectFlags> b) -> VkImageLayout { return ::vkeel::legacy_layout(PASS(a), PASS(b)); }
struct UseUse : ::vkeel::Use {
static_assert(std::is_same_v<decltype(::vkeel::Use::stages), vk::PipelineStageFlags2>);
static_assert(std::is_same_v<decltype(::vkeel::Use::access), vk::AccessFlags2>);
static_assert(std::is_same_v<decltype(::vkeel::Use::layout), vk::ImageLayout>);
struct Then { decltype(::vkeel::Use::stages) stages; decltype(::vkeel::Use::access) access; decltype(::vkeel::Use::layout) layout; };
static_assert(offsetof(::vkeel::Use, stages) == offsetof(Then, stages));
static_assert(offsetof(::vkeel::Use, access) == offsetof(Then, access));
static_assert(offsetof(::vkeel::Use, layout) == offsetof(Then, layout));
USE(Then& a) -> ::vkeel::Use { return {std::move(a.stages), std::move(a.access), std::move(a.layout)}; }
USE(const ::vkeel::Use& self) -> Use { return self.discarded(); }
};
namespace use { using namespace ::vkeel::use;
USE() -> Is<const Use>& { return ::vkeel::use::nothing; }
USE() -> Is<const Use>& { return ::vkeel::use::host_read; }
USE() -> Is<const Use>& { return ::vkeel::use::host_write; }
USE() -> Is<const Use>& { return ::vkeel::use::transfer_read; }
USE() -> Is<const Use>& { return ::vkeel::use::transfer_write; }
USE() -> Is<const Use>& { return ::vkeel::use::indirect; }
USE() -> Is<const Use>& { return ::vkeel::use::vertex_input; }
USE() -> Is<const Use>& { return ::vkeel::use::graphics_uniform; }
USE() -> Is<const Use>& { return ::vkeel::use::fragment_sampled; }
USE() -> Is<const Use>& { return ::vkeel::use::compute_sampled; }
USE() -> Is<const Use>& { return ::vkeel::use::compute_storage; }
USE() -> Is<const Use>& { return ::vkeel::use::color_attachment; }
USE() -> Is<const Use>& { return ::vkeel::use::depth_attachment; }
USE() -> Is<const Use>& { return ::vkeel::use::present; }
}
struct UseBarriers : ::vkeel::Barriers {
static_assert(std::is_same_v<decltype(::vkeel::Barriers::memory), List<vk::MemoryBarrier2>>);
static_assert(std::is_same_v<decltype(::vkeel::Barriers::buffers), List<vk::BufferMemoryBarrier2>>);
static_assert(std::is_same_v<decltype(::vkeel::Barriers::images), List<vk::ImageMemoryBarrier2>>);
static_assert(std::is_same_v<decltype(::vkeel::Barriers::flags), vk::DependencyFlags>);
struct Then { decltype(::vkeel::Barriers::memory) memory; decltype(::vkeel::Barriers::buffers) buffers; decltype(::vkeel::Barriers::images) images; decltype(::vkeel::Barriers::flags) flags; };
static_assert(offsetof(::vkeel::Barriers, memory) == offsetof(Then, memory));
static_assert(offsetof(::vkeel::Barriers, buffers) == offsetof(Then, buffers));
static_assert(offsetof(::vkeel::Barriers, images) == offsetof(Then, images));
static_assert(offsetof(::vkeel::Barriers, flags) == offsetof(Then, flags));
USE(Then& a) -> ::vkeel::Barriers { return {std::move(a.memory), std::move(a.buffers), std::move(a.images), std::move(a.flags)}; }
};
USE(Is<const Use&> a, Is<const Use&> b) -> vk::MemoryBarrier2 { return ::vkeel::memory_barrier(PASS(a), PASS(b)); }
USE(Is<vk::Buffer> a, Is<const Use&> b, Is<const Use&> c) -> vk::BufferMemoryBarrier2 { return ::vkeel::buffer_barrier(PASS(a), PASS(b), PASS(c)); }
USE() -> vk::ImageSubresourceRange { return ::vkeel::whole_image(); }
USE(Is<vk::ImageAspectFlags> a) -> vk::ImageSubresourceRange { return ::vkeel::whole_image(PASS(a)); }
USE(Is<vk::Image> a, Is<const Use&> b, Is<const Use&> c) -> vk::ImageMemoryBarrier2 { return ::vkeel::image_barrier(PASS(a), PASS(b), PASS(c)); }
USE(Is<vk::Image> a, Is<const Use&> b, Is<const Use&> c, Is<const vk::ImageSubresourceRange&> d) -> vk::ImageMemoryBarrier2 { return ::vkeel::image_barrier(PASS(a), PASS(b), PASS(c), PASS(d)); }
namespace NAME { using ::vkeel::HandOver; }
namespace NAME { using ::vkeel::hand_over; }
namespace NAME { using ::vkeel::pipeline_barrier; }
namespace NAME { using ::vkeel::pipeline_barrier; }
struct UseDeletionQueue : ::vkeel::DeletionQueue {
USE() -> Is<const std::uint64_t>& { return ::vkeel::DeletionQueue::unstamped; }
USE() -> ::vkeel::DeletionQueue { return ::vkeel::DeletionQueue(); }
USE(Is<DeletionQueue &&> a) -> ::vkeel::DeletionQueue { return ::vkeel::DeletionQueue(PASS(a)); }
USE(::vkeel::DeletionQueue& self, Is<DeletionQueue &&> a) -> DeletionQueue & { return self.operator=(PASS(a)); }
struct NAME : ::vkeel::DeletionQueue { using ::vkeel::DeletionQueue::retire; };
struct NAME : ::vkeel::DeletionQueue { using ::vkeel::DeletionQueue::defer; };
USE(::vkeel::DeletionQueue& self, Is<std::uint64_t> a) -> void { return self.stamp(PASS(a)); }
USE(::vkeel::DeletionQueue& self, Is<std::uint64_t> a) -> void { return self.collect(PASS(a)); }
USE(const ::vkeel::DeletionQueue& self) -> std::size_t { return self.size(); }
};
struct UseSemaphoreUse : ::vkeel::SemaphoreUse {
static_assert(std::is_same_v<decltype(::vkeel::SemaphoreUse::semaphore), vk::Semaphore>);
static_assert(std::is_same_v<decltype(::vkeel::SemaphoreUse::stages), vk::PipelineStageFlags2>);
static_assert(std::is_same_v<decltype(::vkeel::SemaphoreUse::value), std::uint64_t>);
struct Then { decltype(::vkeel::SemaphoreUse::semaphore) semaphore; decltype(::vkeel::SemaphoreUse::stages) stages; decltype(::vkeel::SemaphoreUse::value) value; };
static_assert(offsetof(::vkeel::SemaphoreUse, semaphore) == offsetof(Then, semaphore));
static_assert(offsetof(::vkeel::SemaphoreUse, stages) == offsetof(Then, stages));
static_assert(offsetof(::vkeel::SemaphoreUse, value) == offsetof(Then, value));
USE(Then& a) -> ::vkeel::SemaphoreUse { return {std::move(a.semaphore), std::move(a.stages), std::move(a.value)}; }
};
struct UseSubmit : ::vkeel::Submit {
static_assert(std::is_same_v<decltype(::vkeel::Submit::commands), List<vk::CommandBuffer>>);
static_assert(std::is_same_v<decltype(::vkeel::Submit::waits), List<SemaphoreUse>>);
static_assert(std::is_same_v<decltype(::vkeel::Submit::signals), List<SemaphoreUse>>);
static_assert(std::is_same_v<decltype(::vkeel::Submit::next), const void*>);
struct Then { decltype(::vkeel::Submit::commands) commands; decltype(::vkeel::Submit::waits) waits; decltype(::vkeel::Submit::signals) signals; decltype(::vkeel::Submit::next) next; };
static_assert(offsetof(::vkeel::Submit, commands) == offsetof(Then, commands));
static_assert(offsetof(::vkeel::Submit, waits) == offsetof(Then, waits));
static_assert(offsetof(::vkeel::Submit, signals) == offsetof(Then, signals));
static_assert(offsetof(::vkeel::Submit, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::Submit { return {std::move(a.commands), std::move(a.waits), std::move(a.signals), std::move(a.next)}; }
};
namespace NAME { using ::vkeel::submit; }
static_assert(static_cast<long long>(::vkeel::FeedbackSource::present_timing) == 0);
static_assert(static_cast<long long>(::vkeel::FeedbackSource::display_timing) == 1);
static_assert(static_cast<long long>(::vkeel::FeedbackSource::present_wait2) == 2);
static_assert(static_cast<long long>(::vkeel::FeedbackSource::present_wait) == 3);
static_assert(static_cast<long long>(::vkeel::FeedbackSource::clock) == 4);
USE(Is<FeedbackSource> a) -> const char * { return ::vkeel::to_string(PASS(a)); }
struct UseFeedbackSources : ::vkeel::FeedbackSources {
static_assert(std::is_same_v<decltype(::vkeel::FeedbackSources::present_timing), bool>);
static_assert(std::is_same_v<decltype(::vkeel::FeedbackSources::display_timing), bool>);
static_assert(std::is_same_v<decltype(::vkeel::FeedbackSources::present_wait), bool>);
struct Then { decltype(::vkeel::FeedbackSources::present_timing) present_timing; decltype(::vkeel::FeedbackSources::display_timing) display_timing; decltype(::vkeel::FeedbackSources::present_wait) present_wait; };
static_assert(offsetof(::vkeel::FeedbackSources, present_timing) == offsetof(Then, present_timing));
static_assert(offsetof(::vkeel::FeedbackSources, display_timing) == offsetof(Then, display_timing));
static_assert(offsetof(::vkeel::FeedbackSources, present_wait) == offsetof(Then, present_wait));
USE(Then& a) -> ::vkeel::FeedbackSources { return {std::move(a.present_timing), std::move(a.display_timing), std::move(a.present_wait)}; }
};
static_assert(static_cast<long long>(::vkeel::PacingEvent::waiting) == 0);
static_assert(static_cast<long long>(::vkeel::PacingEvent::interval_changed) == 1);
static_assert(static_cast<long long>(::vkeel::PacingEvent::started) == 2);
static_assert(static_cast<long long>(::vkeel::PacingEvent::presenting) == 3);
static_assert(static_cast<long long>(::vkeel::PacingEvent::presented) == 4);
struct UsePacingOptions : ::vkeel::PacingOptions {
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::mode), PacingMode>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::slowest_fps), double>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::margin), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::refresh_rate), double>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::sources), FeedbackSources>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::gpu_timestamps), bool>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::request_frame_rate), bool>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::on_event), std::function<void (PacingEvent, std::uint64_t, Time)>>);
static_assert(std::is_same_v<decltype(::vkeel::PacingOptions::on_frame), std::function<void (const FrameRecord &)>>);
struct Then { decltype(::vkeel::PacingOptions::mode) mode; decltype(::vkeel::PacingOptions::slowest_fps) slowest_fps; decltype(::vkeel::PacingOptions::margin) margin; decltype(::vkeel::PacingOptions::refresh_rate) refresh_rate; decltype(::vkeel::PacingOptions::sources) sources; decltype(::vkeel::PacingOptions::gpu_timestamps) gpu_timestamps; decltype(::vkeel::PacingOptions::request_frame_rate) request_frame_rate; decltype(::vkeel::PacingOptions::on_event) on_event; decltype(::vkeel::PacingOptions::on_frame) on_frame; };
static_assert(offsetof(::vkeel::PacingOptions, mode) == offsetof(Then, mode));
static_assert(offsetof(::vkeel::PacingOptions, slowest_fps) == offsetof(Then, slowest_fps));
static_assert(offsetof(::vkeel::PacingOptions, margin) == offsetof(Then, margin));
static_assert(offsetof(::vkeel::PacingOptions, refresh_rate) == offsetof(Then, refresh_rate));
static_assert(offsetof(::vkeel::PacingOptions, sources) == offsetof(Then, sources));
static_assert(offsetof(::vkeel::PacingOptions, gpu_timestamps) == offsetof(Then, gpu_timestamps));
static_assert(offsetof(::vkeel::PacingOptions, request_frame_rate) == offsetof(Then, request_frame_rate));
static_assert(offsetof(::vkeel::PacingOptions, on_event) == offsetof(Then, on_event));
static_assert(offsetof(::vkeel::PacingOptions, on_frame) == offsetof(Then, on_frame));
USE(Then& a) -> ::vkeel::PacingOptions { return {std::move(a.mode), std::move(a.slowest_fps), std::move(a.margin), std::move(a.refresh_rate), std::move(a.sources), std::move(a.gpu_timestamps), std::move(a.request_frame_rate), std::move(a.on_event), std::move(a.on_frame)}; }
};
struct UsePacingStatus : ::vkeel::PacingStatus {
static_assert(std::is_same_v<decltype(::vkeel::PacingStatus::source), FeedbackSource>);
static_assert(std::is_same_v<decltype(::vkeel::PacingStatus::refresh_period), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::PacingStatus::interval), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::PacingStatus::deadline), Duration>);
struct Then { decltype(::vkeel::PacingStatus::source) source; decltype(::vkeel::PacingStatus::refresh_period) refresh_period; decltype(::vkeel::PacingStatus::interval) interval; decltype(::vkeel::PacingStatus::deadline) deadline; };
static_assert(offsetof(::vkeel::PacingStatus, source) == offsetof(Then, source));
static_assert(offsetof(::vkeel::PacingStatus, refresh_period) == offsetof(Then, refresh_period));
static_assert(offsetof(::vkeel::PacingStatus, interval) == offsetof(Then, interval));
static_assert(offsetof(::vkeel::PacingStatus, deadline) == offsetof(Then, deadline));
USE(Then& a) -> ::vkeel::PacingStatus { return {std::move(a.source), std::move(a.refresh_period), std::move(a.interval), std::move(a.deadline)}; }
USE(const ::vkeel::PacingStatus& self) -> double { return self.fps(); }
};
struct UseSwapchainOptions : ::vkeel::SwapchainOptions {
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::formats), std::vector<vk::SurfaceFormatKHR>>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::present_modes), std::vector<vk::PresentModeKHR>>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::usage), vk::ImageUsageFlags>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::optional_usage), vk::ImageUsageFlags>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::image_count), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::min_image_count), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::layers), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::alpha), vk::CompositeAlphaFlagBitsKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::pre_rotate), bool>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::clipped), bool>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::poll_interval), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::timeout), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::flags), vk::SwapchainCreateFlagsKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainOptions::next), const void*>);
struct Then { decltype(::vkeel::SwapchainOptions::formats) formats; decltype(::vkeel::SwapchainOptions::present_modes) present_modes; decltype(::vkeel::SwapchainOptions::usage) usage; decltype(::vkeel::SwapchainOptions::optional_usage) optional_usage; decltype(::vkeel::SwapchainOptions::image_count) image_count; decltype(::vkeel::SwapchainOptions::min_image_count) min_image_count; decltype(::vkeel::SwapchainOptions::layers) layers; decltype(::vkeel::SwapchainOptions::alpha) alpha; decltype(::vkeel::SwapchainOptions::pre_rotate) pre_rotate; decltype(::vkeel::SwapchainOptions::clipped) clipped; decltype(::vkeel::SwapchainOptions::poll_interval) poll_interval; decltype(::vkeel::SwapchainOptions::timeout) timeout; decltype(::vkeel::SwapchainOptions::flags) flags; decltype(::vkeel::SwapchainOptions::next) next; };
static_assert(offsetof(::vkeel::SwapchainOptions, formats) == offsetof(Then, formats));
static_assert(offsetof(::vkeel::SwapchainOptions, present_modes) == offsetof(Then, present_modes));
static_assert(offsetof(::vkeel::SwapchainOptions, usage) == offsetof(Then, usage));
static_assert(offsetof(::vkeel::SwapchainOptions, optional_usage) == offsetof(Then, optional_usage));
static_assert(offsetof(::vkeel::SwapchainOptions, image_count) == offsetof(Then, image_count));
static_assert(offsetof(::vkeel::SwapchainOptions, min_image_count) == offsetof(Then, min_image_count));
static_assert(offsetof(::vkeel::SwapchainOptions, layers) == offsetof(Then, layers));
static_assert(offsetof(::vkeel::SwapchainOptions, alpha) == offsetof(Then, alpha));
static_assert(offsetof(::vkeel::SwapchainOptions, pre_rotate) == offsetof(Then, pre_rotate));
static_assert(offsetof(::vkeel::SwapchainOptions, clipped) == offsetof(Then, clipped));
static_assert(offsetof(::vkeel::SwapchainOptions, poll_interval) == offsetof(Then, poll_interval));
static_assert(offsetof(::vkeel::SwapchainOptions, timeout) == offsetof(Then, timeout));
static_assert(offsetof(::vkeel::SwapchainOptions, flags) == offsetof(Then, flags));
static_assert(offsetof(::vkeel::SwapchainOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::SwapchainOptions { return {std::move(a.formats), std::move(a.present_modes), std::move(a.usage), std::move(a.optional_usage), std::move(a.image_count), std::move(a.min_image_count), std::move(a.layers), std::move(a.alpha), std::move(a.pre_rotate), std::move(a.clipped), std::move(a.poll_interval), std::move(a.timeout), std::move(a.flags), std::move(a.next)}; }
};
struct UseSwapchainInfo : ::vkeel::SwapchainInfo {
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::handle), vk::SwapchainKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::generation), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::format), vk::Format>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::color_space), vk::ColorSpaceKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::present_mode), vk::PresentModeKHR>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::usage), vk::ImageUsageFlags>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::layers), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::extent), vk::Extent2D>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::rotation), Rotation>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::images), std::vector<vk::Image>>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainInfo::views), std::vector<vk::ImageView>>);
struct Then { decltype(::vkeel::SwapchainInfo::handle) handle; decltype(::vkeel::SwapchainInfo::generation) generation; decltype(::vkeel::SwapchainInfo::format) format; decltype(::vkeel::SwapchainInfo::color_space) color_space; decltype(::vkeel::SwapchainInfo::present_mode) present_mode; decltype(::vkeel::SwapchainInfo::usage) usage; decltype(::vkeel::SwapchainInfo::layers) layers; decltype(::vkeel::SwapchainInfo::extent) extent; decltype(::vkeel::SwapchainInfo::rotation) rotation; decltype(::vkeel::SwapchainInfo::images) images; decltype(::vkeel::SwapchainInfo::views) views; };
static_assert(offsetof(::vkeel::SwapchainInfo, handle) == offsetof(Then, handle));
static_assert(offsetof(::vkeel::SwapchainInfo, generation) == offsetof(Then, generation));
static_assert(offsetof(::vkeel::SwapchainInfo, format) == offsetof(Then, format));
static_assert(offsetof(::vkeel::SwapchainInfo, color_space) == offsetof(Then, color_space));
static_assert(offsetof(::vkeel::SwapchainInfo, present_mode) == offsetof(Then, present_mode));
static_assert(offsetof(::vkeel::SwapchainInfo, usage) == offsetof(Then, usage));
static_assert(offsetof(::vkeel::SwapchainInfo, layers) == offsetof(Then, layers));
static_assert(offsetof(::vkeel::SwapchainInfo, extent) == offsetof(Then, extent));
static_assert(offsetof(::vkeel::SwapchainInfo, rotation) == offsetof(Then, rotation));
static_assert(offsetof(::vkeel::SwapchainInfo, images) == offsetof(Then, images));
static_assert(offsetof(::vkeel::SwapchainInfo, views) == offsetof(Then, views));
USE(Then& a) -> ::vkeel::SwapchainInfo { return {std::move(a.handle), std::move(a.generation), std::move(a.format), std::move(a.color_space), std::move(a.present_mode), std::move(a.usage), std::move(a.layers), std::move(a.extent), std::move(a.rotation), std::move(a.images), std::move(a.views)}; }
};
struct UseFrameLoopOptions : ::vkeel::FrameLoopOptions {
static_assert(std::is_same_v<decltype(::vkeel::FrameLoopOptions::target_fps), double>);
static_assert(std::is_same_v<decltype(::vkeel::FrameLoopOptions::frames_in_flight), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::FrameLoopOptions::idle_sleep), Duration>);
static_assert(std::is_same_v<decltype(::vkeel::FrameLoopOptions::swapchain), SwapchainOptions>);
static_assert(std::is_same_v<decltype(::vkeel::FrameLoopOptions::pacing), PacingOptions>);
struct Then { decltype(::vkeel::FrameLoopOptions::target_fps) target_fps; decltype(::vkeel::FrameLoopOptions::frames_in_flight) frames_in_flight; decltype(::vkeel::FrameLoopOptions::idle_sleep) idle_sleep; decltype(::vkeel::FrameLoopOptions::swapchain) swapchain; decltype(::vkeel::FrameLoopOptions::pacing) pacing; };
static_assert(offsetof(::vkeel::FrameLoopOptions, target_fps) == offsetof(Then, target_fps));
static_assert(offsetof(::vkeel::FrameLoopOptions, frames_in_flight) == offsetof(Then, frames_in_flight));
static_assert(offsetof(::vkeel::FrameLoopOptions, idle_sleep) == offsetof(Then, idle_sleep));
static_assert(offsetof(::vkeel::FrameLoopOptions, swapchain) == offsetof(Then, swapchain));
static_assert(offsetof(::vkeel::FrameLoopOptions, pacing) == offsetof(Then, pacing));
USE(Then& a) -> ::vkeel::FrameLoopOptions { return {std::move(a.target_fps), std::move(a.frames_in_flight), std::move(a.idle_sleep), std::move(a.swapchain), std::move(a.pacing)}; }
};
struct UseFrameSubmit : ::vkeel::FrameSubmit {
static_assert(std::is_same_v<decltype(::vkeel::FrameSubmit::before), List<vk::CommandBuffer>>);
static_assert(std::is_same_v<decltype(::vkeel::FrameSubmit::after), List<vk::CommandBuffer>>);
static_assert(std::is_same_v<decltype(::vkeel::FrameSubmit::waits), List<SemaphoreUse>>);
static_assert(std::is_same_v<decltype(::vkeel::FrameSubmit::signals), List<SemaphoreUse>>);
static_assert(std::is_same_v<decltype(::vkeel::FrameSubmit::next), const void*>);
struct Then { decltype(::vkeel::FrameSubmit::before) before; decltype(::vkeel::FrameSubmit::after) after; decltype(::vkeel::FrameSubmit::waits) waits; decltype(::vkeel::FrameSubmit::signals) signals; decltype(::vkeel::FrameSubmit::next) next; };
static_assert(offsetof(::vkeel::FrameSubmit, before) == offsetof(Then, before));
static_assert(offsetof(::vkeel::FrameSubmit, after) == offsetof(Then, after));
static_assert(offsetof(::vkeel::FrameSubmit, waits) == offsetof(Then, waits));
static_assert(offsetof(::vkeel::FrameSubmit, signals) == offsetof(Then, signals));
static_assert(offsetof(::vkeel::FrameSubmit, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::FrameSubmit { return {std::move(a.before), std::move(a.after), std::move(a.waits), std::move(a.signals), std::move(a.next)}; }
};
struct UseFenceOptions : ::vkeel::FenceOptions {
static_assert(std::is_same_v<decltype(::vkeel::FenceOptions::signaled), bool>);
static_assert(std::is_same_v<decltype(::vkeel::FenceOptions::next), const void*>);
struct Then { decltype(::vkeel::FenceOptions::signaled) signaled; decltype(::vkeel::FenceOptions::next) next; };
static_assert(offsetof(::vkeel::FenceOptions, signaled) == offsetof(Then, signaled));
static_assert(offsetof(::vkeel::FenceOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::FenceOptions { return {std::move(a.signaled), std::move(a.next)}; }
};
namespace NAME { using ::vkeel::BasicFence; }
namespace NAME { using ::vkeel::Fence; }
struct UseTimelineOptions : ::vkeel::TimelineOptions {
static_assert(std::is_same_v<decltype(::vkeel::TimelineOptions::initial_value), std::uint64_t>);
static_assert(std::is_same_v<decltype(::vkeel::TimelineOptions::next), const void*>);
struct Then { decltype(::vkeel::TimelineOptions::initial_value) initial_value; decltype(::vkeel::TimelineOptions::next) next; };
static_assert(offsetof(::vkeel::TimelineOptions, initial_value) == offsetof(Then, initial_value));
static_assert(offsetof(::vkeel::TimelineOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::TimelineOptions { return {std::move(a.initial_value), std::move(a.next)}; }
};
namespace NAME { using ::vkeel::BasicTimeline; }
namespace NAME { using ::vkeel::Timeline; }
namespace NAME { using ::vkeel::Ticket; }
namespace NAME { using ::vkeel::BasicProgress; }
namespace NAME { using ::vkeel::Progress; }
namespace NAME { using ::vkeel::GpuWait; }
struct UsePresentFeedback : ::vkeel::PresentFeedback {
USE(Is<const Gpu&> a) -> ::vkeel::PresentFeedback { return ::vkeel::PresentFeedback(PASS(a)); }
USE(Is<const Gpu&> a, Is<FeedbackSources> b) -> ::vkeel::PresentFeedback { return ::vkeel::PresentFeedback(PASS(a), PASS(b)); }
USE(::vkeel::PresentFeedback& self, Is<vk::SurfaceKHR> a) -> vk::SwapchainCreateFlagsKHR { return self.choose(PASS(a)); }
USE(const ::vkeel::PresentFeedback& self) -> FeedbackSource { return self.source(); }
USE(::vkeel::PresentFeedback& self, Is<vk::SwapchainKHR> a) -> void { return self.attach(PASS(a)); }
USE(::vkeel::PresentFeedback& self, Is<vk::SwapchainKHR> a, Is<vk::PresentModeKHR> b) -> void { return self.attach(PASS(a), PASS(b)); }
USE(::vkeel::PresentFeedback& self) -> void { return self.detach(); }
USE(::vkeel::PresentFeedback& self, Is<Pacer&> a, Is<std::uint64_t> b, Is<const PresentAdvice&> c) -> const void * { return self.before_present(PASS(a), PASS(b), PASS(c)); }
USE(::vkeel::PresentFeedback& self, Is<Pacer&> a, Is<std::uint64_t> b, Is<const PresentAdvice&> c, Is<const void*> d) -> const void * { return self.before_present(PASS(a), PASS(b), PASS(c), PASS(d)); }
USE(::vkeel::PresentFeedback& self, Is<std::uint64_t> a) -> void { return self.presented(PASS(a)); }
USE(::vkeel::PresentFeedback& self, Is<Pacer&> a) -> void { return self.poll(PASS(a)); }
USE(::vkeel::PresentFeedback& self, Is<Pacer&> a, Is<Time> b) -> void { return self.wait(PASS(a), PASS(b)); }
};
struct UseSemaphoreOptions : ::vkeel::SemaphoreOptions {
static_assert(std::is_same_v<decltype(::vkeel::SemaphoreOptions::next), const void*>);
struct Then { decltype(::vkeel::SemaphoreOptions::next) next; };
static_assert(offsetof(::vkeel::SemaphoreOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::SemaphoreOptions { return {std::move(a.next)}; }
};
namespace NAME { using ::vkeel::BasicSemaphore; }
namespace NAME { using ::vkeel::Semaphore; }
struct UseSwapchainImage : ::vkeel::SwapchainImage {
static_assert(std::is_same_v<decltype(::vkeel::SwapchainImage::index), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainImage::image), vk::Image>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainImage::view), vk::ImageView>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainImage::wait), SemaphoreUse>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainImage::signal), SemaphoreUse>);
static_assert(std::is_same_v<decltype(::vkeel::SwapchainImage::rebuilt), bool>);
struct Then { decltype(::vkeel::SwapchainImage::index) index; decltype(::vkeel::SwapchainImage::image) image; decltype(::vkeel::SwapchainImage::view) view; decltype(::vkeel::SwapchainImage::wait) wait; decltype(::vkeel::SwapchainImage::signal) signal; decltype(::vkeel::SwapchainImage::rebuilt) rebuilt; };
static_assert(offsetof(::vkeel::SwapchainImage, index) == offsetof(Then, index));
static_assert(offsetof(::vkeel::SwapchainImage, image) == offsetof(Then, image));
static_assert(offsetof(::vkeel::SwapchainImage, view) == offsetof(Then, view));
static_assert(offsetof(::vkeel::SwapchainImage, wait) == offsetof(Then, wait));
static_assert(offsetof(::vkeel::SwapchainImage, signal) == offsetof(Then, signal));
static_assert(offsetof(::vkeel::SwapchainImage, rebuilt) == offsetof(Then, rebuilt));
USE(Then& a) -> ::vkeel::SwapchainImage { return {std::move(a.index), std::move(a.image), std::move(a.view), std::move(a.wait), std::move(a.signal), std::move(a.rebuilt)}; }
};
struct UseFrame : ::vkeel::Frame {
USE(const ::vkeel::Frame& self) -> vk::CommandBuffer { return self.commands(); }
USE(const ::vkeel::Frame& self) -> const Gpu & { return self.gpu(); }
USE(const ::vkeel::Frame& self) -> const Dispatcher & { return self.dispatch(); }
USE(const ::vkeel::Frame& self) -> std::uint64_t { return self.number(); }
USE(const ::vkeel::Frame& self) -> std::uint32_t { return self.slot(); }
USE(const ::vkeel::Frame& self) -> Time { return self.on_screen(); }
USE(const ::vkeel::Frame& self) -> Duration { return self.time_step(); }
USE(const ::vkeel::Frame& self) -> const SwapchainInfo & { return self.swapchain(); }
USE(const ::vkeel::Frame& self) -> const Rotation & { return self.rotation(); }
USE(const ::vkeel::Frame& self) -> bool { return self.rebuilt(); }
struct NAME : ::vkeel::Frame { using ::vkeel::Frame::per_swapchain; };
USE(const ::vkeel::Frame& self) -> bool { return self.has_image(); }
USE(const ::vkeel::Frame& self) -> vk::Image { return self.image(); }
USE(const ::vkeel::Frame& self) -> vk::ImageView { return self.view(); }
USE(const ::vkeel::Frame& self) -> std::uint32_t { return self.image_index(); }
USE(const ::vkeel::Frame& self) -> vk::PipelineStageFlags2 { return self.wait_stages(); }
USE(const ::vkeel::Frame& self, Is<const Use&> a) -> void { return self.transition(PASS(a)); }
};
struct UseFrameLoop : ::vkeel::FrameLoop {
USE(Is<const Gpu&> a) -> ::vkeel::FrameLoop { return ::vkeel::FrameLoop(PASS(a)); }
USE(Is<const Gpu&> a, Is<FrameLoopOptions> b) -> ::vkeel::FrameLoop { return ::vkeel::FrameLoop(PASS(a), PASS(b)); }
USE(::vkeel::FrameLoop& self, Is<Window> a) -> void { return self.attach(PASS(a)); }
USE(::vkeel::FrameLoop& self) -> void { return self.detach(); }
USE(const ::vkeel::FrameLoop& self) -> void { return self.notify(); }
USE(::vkeel::FrameLoop& self) -> Outcome<Frame> { return self.begin(); }
USE(::vkeel::FrameLoop& self) -> Outcome<Frame> { return self.pace(); }
USE(::vkeel::FrameLoop& self, Is<const Frame&> a) -> Outcome<> { return self.acquire(PASS(a)); }
USE(::vkeel::FrameLoop& self, Is<const Frame&> a) -> Result<Ticket> { return self.submit(PASS(a)); }
USE(::vkeel::FrameLoop& self, Is<const Frame&> a, Is<const FrameSubmit&> b) -> Result<Ticket> { return self.submit(PASS(a), PASS(b)); }
USE(::vkeel::FrameLoop& self, Is<const Frame&> a) -> Outcome<> { return self.present(PASS(a)); }
USE(::vkeel::FrameLoop& self, Is<const Frame&> a, Is<const void*> b) -> Outcome<> { return self.present(PASS(a), PASS(b)); }
USE(::vkeel::FrameLoop& self, Is<const Submit&> a) -> Result<Ticket> { return self.submit_now(PASS(a)); }
USE(const ::vkeel::FrameLoop& self) -> const Progress & { return self.progress(); }
USE(::vkeel::FrameLoop& self, Is<Ticket> a) -> Outcome<> { return self.wait(PASS(a)); }
USE(::vkeel::FrameLoop& self, Is<Ticket> a, Is<Duration> b) -> Outcome<> { return self.wait(PASS(a), PASS(b)); }
USE(::vkeel::FrameLoop& self) -> void { return self.finish(); }
struct NAME : ::vkeel::FrameLoop { using ::vkeel::FrameLoop::retire; };
struct NAME : ::vkeel::FrameLoop { using ::vkeel::FrameLoop::defer; };
USE(const ::vkeel::FrameLoop& self) -> const Gpu & { return self.gpu(); }
USE(const ::vkeel::FrameLoop& self) -> std::uint32_t { return self.frames_in_flight(); }
USE(const ::vkeel::FrameLoop& self) -> const SwapchainInfo & { return self.swapchain(); }
USE(const ::vkeel::FrameLoop& self) -> vk::SurfaceKHR { return self.surface(); }
USE(const ::vkeel::FrameLoop& self) -> const SwapchainOptions & { return self.swapchain_options(); }
USE(::vkeel::FrameLoop& self, Is<SwapchainOptions> a) -> void { return self.set_swapchain_options(PASS(a)); }
USE(::vkeel::FrameLoop& self, Is<double> a) -> void { return self.set_target_fps(PASS(a)); }
USE(::vkeel::FrameLoop& self, Is<PacingOptions> a) -> void { return self.set_pacing_options(PASS(a)); }
USE(const ::vkeel::FrameLoop& self) -> double { return self.target_fps(); }
USE(const ::vkeel::FrameLoop& self) -> const PacingOptions & { return self.pacing_options(); }
USE(const ::vkeel::FrameLoop& self) -> PacingStatus { return self.pacing(); }
USE(const ::vkeel::FrameLoop& self) -> const FrameStatistics & { return self.statistics(); }
USE(::vkeel::FrameLoop& self) -> void { return self.reset_statistics(); }
};
struct UseSwapchain : ::vkeel::Swapchain {
USE(Is<const Gpu&> a, Is<GpuWait> b) -> ::vkeel::Swapchain { return ::vkeel::Swapchain(PASS(a), PASS(b)); }
USE(Is<const Gpu&> a, Is<GpuWait> b, Is<SwapchainOptions> c) -> ::vkeel::Swapchain { return ::vkeel::Swapchain(PASS(a), PASS(b), PASS(c)); }
USE(::vkeel::Swapchain& self, Is<Window> a) -> void { return self.attach(PASS(a)); }
USE(::vkeel::Swapchain& self) -> void { return self.detach(); }
USE(const ::vkeel::Swapchain& self) -> void { return self.notify(); }
USE(const ::vkeel::Swapchain& self) -> const SwapchainOptions & { return self.options(); }
USE(::vkeel::Swapchain& self, Is<SwapchainOptions> a) -> void { return self.set_options(PASS(a)); }
USE(::vkeel::Swapchain& self) -> Outcome<> { return self.prepare(); }
USE(::vkeel::Swapchain& self) -> Outcome<SwapchainImage> { return self.acquire(); }
USE(::vkeel::Swapchain& self, Is<const SwapchainImage&> a, Is<Ticket> b) -> Outcome<> { return self.present(PASS(a), PASS(b)); }
USE(::vkeel::Swapchain& self, Is<const SwapchainImage&> a, Is<Ticket> b, Is<const void*> c) -> Outcome<> { return self.present(PASS(a), PASS(b), PASS(c)); }
USE(const ::vkeel::Swapchain& self) -> const SwapchainInfo & { return self.info(); }
USE(const ::vkeel::Swapchain& self) -> vk::SurfaceKHR { return self.surface(); }
struct NAME : ::vkeel::Swapchain { using ::vkeel::Swapchain::per_swapchain; };
};
struct UsePipelineCacheOptions : ::vkeel::PipelineCacheOptions {
static_assert(std::is_same_v<decltype(::vkeel::PipelineCacheOptions::max_size), std::size_t>);
static_assert(std::is_same_v<decltype(::vkeel::PipelineCacheOptions::flags), vk::PipelineCacheCreateFlags>);
static_assert(std::is_same_v<decltype(::vkeel::PipelineCacheOptions::next), const void*>);
struct Then { decltype(::vkeel::PipelineCacheOptions::max_size) max_size; decltype(::vkeel::PipelineCacheOptions::flags) flags; decltype(::vkeel::PipelineCacheOptions::next) next; };
static_assert(offsetof(::vkeel::PipelineCacheOptions, max_size) == offsetof(Then, max_size));
static_assert(offsetof(::vkeel::PipelineCacheOptions, flags) == offsetof(Then, flags));
static_assert(offsetof(::vkeel::PipelineCacheOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::PipelineCacheOptions { return {std::move(a.max_size), std::move(a.flags), std::move(a.next)}; }
};
struct UsePipelineCache : ::vkeel::PipelineCache {
USE(Is<const Gpu&> a, Is<std::string> b) -> Result<PipelineCache> { return ::vkeel::PipelineCache::open(PASS(a), PASS(b)); }
USE(Is<const Gpu&> a, Is<std::string> b, Is<const PipelineCacheOptions&> c) -> Result<PipelineCache> { return ::vkeel::PipelineCache::open(PASS(a), PASS(b), PASS(c)); }
USE(const ::vkeel::PipelineCache& self) -> vk::PipelineCache { return self.handle(); }
USE(const ::vkeel::PipelineCache& self) -> std::size_t { return self.loaded_size(); }
USE(const ::vkeel::PipelineCache& self) -> Result<> { return self.save(); }
};
struct UseSpirvCode : ::vkeel::SpirvCode {
USE(Is<const void*> a, Is<std::size_t> b) -> ::vkeel::SpirvCode { return ::vkeel::SpirvCode(PASS(a), PASS(b)); }
USE(const ::vkeel::SpirvCode& self) -> std::string_view { return self.bytes(); }
};
struct UseSpirvNeeds : ::vkeel::SpirvNeeds {
static_assert(std::is_same_v<decltype(::vkeel::SpirvNeeds::api_version), Version>);
static_assert(std::is_same_v<decltype(::vkeel::SpirvNeeds::spirv_1_4), bool>);
static_assert(std::is_same_v<decltype(::vkeel::SpirvNeeds::entry_point), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::SpirvNeeds::stages), VkShaderStageFlags>);
struct Then { decltype(::vkeel::SpirvNeeds::api_version) api_version; decltype(::vkeel::SpirvNeeds::spirv_1_4) spirv_1_4; decltype(::vkeel::SpirvNeeds::entry_point) entry_point; decltype(::vkeel::SpirvNeeds::stages) stages; };
static_assert(offsetof(::vkeel::SpirvNeeds, api_version) == offsetof(Then, api_version));
static_assert(offsetof(::vkeel::SpirvNeeds, spirv_1_4) == offsetof(Then, spirv_1_4));
static_assert(offsetof(::vkeel::SpirvNeeds, entry_point) == offsetof(Then, entry_point));
static_assert(offsetof(::vkeel::SpirvNeeds, stages) == offsetof(Then, stages));
USE(Then& a) -> ::vkeel::SpirvNeeds { return {std::move(a.api_version), std::move(a.spirv_1_4), std::move(a.entry_point), std::move(a.stages)}; }
};
struct UseSpirvEntry : ::vkeel::SpirvEntry {
static_assert(std::is_same_v<decltype(::vkeel::SpirvEntry::name), std::string>);
static_assert(std::is_same_v<decltype(::vkeel::SpirvEntry::stage), VkShaderStageFlagBits>);
static_assert(std::is_same_v<decltype(::vkeel::SpirvEntry::spirv_version), Version>);
struct Then { decltype(::vkeel::SpirvEntry::name) name; decltype(::vkeel::SpirvEntry::stage) stage; decltype(::vkeel::SpirvEntry::spirv_version) spirv_version; };
static_assert(offsetof(::vkeel::SpirvEntry, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::SpirvEntry, stage) == offsetof(Then, stage));
static_assert(offsetof(::vkeel::SpirvEntry, spirv_version) == offsetof(Then, spirv_version));
USE(Then& a) -> ::vkeel::SpirvEntry { return {std::move(a.name), std::move(a.stage), std::move(a.spirv_version)}; }
};
USE(Is<Version> a) -> Version { return ::vkeel::highest_spirv_version(PASS(a)); }
USE(Is<Version> a, Is<bool> b) -> Version { return ::vkeel::highest_spirv_version(PASS(a), PASS(b)); }
USE(Is<SpirvCode> a) -> Result<SpirvEntry> { return ::vkeel::check_spirv(PASS(a)); }
USE(Is<SpirvCode> a, Is<const SpirvNeeds&> b) -> Result<SpirvEntry> { return ::vkeel::check_spirv(PASS(a), PASS(b)); }
struct UseShaderModuleOptions : ::vkeel::ShaderModuleOptions {
static_assert(std::is_same_v<decltype(::vkeel::ShaderModuleOptions::entry_point), std::string_view>);
static_assert(std::is_same_v<decltype(::vkeel::ShaderModuleOptions::stages), vk::ShaderStageFlags>);
static_assert(std::is_same_v<decltype(::vkeel::ShaderModuleOptions::name), const char*>);
static_assert(std::is_same_v<decltype(::vkeel::ShaderModuleOptions::next), const void*>);
struct Then { decltype(::vkeel::ShaderModuleOptions::entry_point) entry_point; decltype(::vkeel::ShaderModuleOptions::stages) stages; decltype(::vkeel::ShaderModuleOptions::name) name; decltype(::vkeel::ShaderModuleOptions::next) next; };
static_assert(offsetof(::vkeel::ShaderModuleOptions, entry_point) == offsetof(Then, entry_point));
static_assert(offsetof(::vkeel::ShaderModuleOptions, stages) == offsetof(Then, stages));
static_assert(offsetof(::vkeel::ShaderModuleOptions, name) == offsetof(Then, name));
static_assert(offsetof(::vkeel::ShaderModuleOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::ShaderModuleOptions { return {std::move(a.entry_point), std::move(a.stages), std::move(a.name), std::move(a.next)}; }
};
struct UseShaderModule : ::vkeel::ShaderModule {
USE(Is<const Gpu&> a, Is<SpirvCode> b) -> Result<ShaderModule> { return ::vkeel::ShaderModule::create(PASS(a), PASS(b)); }
USE(Is<const Gpu&> a, Is<SpirvCode> b, Is<const ShaderModuleOptions&> c) -> Result<ShaderModule> { return ::vkeel::ShaderModule::create(PASS(a), PASS(b), PASS(c)); }
USE(const ::vkeel::ShaderModule& self) -> vk::ShaderModule { return self.handle(); }
USE(const ::vkeel::ShaderModule& self) -> const SpirvEntry & { return self.entry(); }
USE(const ::vkeel::ShaderModule& self) -> vk::PipelineShaderStageCreateInfo { return self.stage_info(); }
};
namespace need { using namespace ::vkeel::need;
namespace NAME { using ::vkeel::need::extension; }
namespace NAME { using ::vkeel::need::feature; }
namespace NAME { using ::vkeel::need::property; }
struct UseFormatFeatures : ::vkeel::need::FormatFeatures {
struct Then { decltype(::vkeel::need::FormatFeatures::linear) linear; decltype(::vkeel::need::FormatFeatures::optimal) optimal; decltype(::vkeel::need::FormatFeatures::buffer) buffer; };
static_assert(offsetof(::vkeel::need::FormatFeatures, linear) == offsetof(Then, linear));
static_assert(offsetof(::vkeel::need::FormatFeatures, optimal) == offsetof(Then, optimal));
static_assert(offsetof(::vkeel::need::FormatFeatures, buffer) == offsetof(Then, buffer));
USE(Then& a) -> ::vkeel::need::FormatFeatures { return {std::move(a.linear), std::move(a.optimal), std::move(a.buffer)}; }
};
namespace NAME { using ::vkeel::need::format; }
struct UseQueueFamily : ::vkeel::need::QueueFamily {
static_assert(std::is_same_v<decltype(::vkeel::need::QueueFamily::count), std::uint32_t>);
static_assert(std::is_same_v<decltype(::vkeel::need::QueueFamily::timestamp_bits), std::uint8_t>);
static_assert(std::is_same_v<decltype(::vkeel::need::QueueFamily::transfer_granularity), VkExtent3D>);
struct Then { decltype(::vkeel::need::QueueFamily::flags) flags; decltype(::vkeel::need::QueueFamily::count) count; decltype(::vkeel::need::QueueFamily::timestamp_bits) timestamp_bits; decltype(::vkeel::need::QueueFamily::transfer_granularity) transfer_granularity; };
static_assert(offsetof(::vkeel::need::QueueFamily, flags) == offsetof(Then, flags));
static_assert(offsetof(::vkeel::need::QueueFamily, count) == offsetof(Then, count));
static_assert(offsetof(::vkeel::need::QueueFamily, timestamp_bits) == offsetof(Then, timestamp_bits));
static_assert(offsetof(::vkeel::need::QueueFamily, transfer_granularity) == offsetof(Then, transfer_granularity));
USE(Then& a) -> ::vkeel::need::QueueFamily { return {std::move(a.flags), std::move(a.count), std::move(a.timestamp_bits), std::move(a.transfer_granularity)}; }
};
USE(Is<const QueueFamily&> a) -> ProfileItem { return ::vkeel::need::queue_family(PASS(a)); }
}
struct UseEventOptions : ::vkeel::EventOptions {
static_assert(std::is_same_v<decltype(::vkeel::EventOptions::device_only), bool>);
static_assert(std::is_same_v<decltype(::vkeel::EventOptions::next), const void*>);
struct Then { decltype(::vkeel::EventOptions::device_only) device_only; decltype(::vkeel::EventOptions::next) next; };
static_assert(offsetof(::vkeel::EventOptions, device_only) == offsetof(Then, device_only));
static_assert(offsetof(::vkeel::EventOptions, next) == offsetof(Then, next));
USE(Then& a) -> ::vkeel::EventOptions { return {std::move(a.device_only), std::move(a.next)}; }
};
namespace NAME { using ::vkeel::BasicEvent; }
namespace NAME { using ::vkeel::Event; }
namespace NAME { using ::vkeel::run_once; }
USE() -> bool { return ::vkeel_phone::is_running(); }
namespace NAME { using ::vkeel_phone::find; }
USE() -> vkeel::SystemFacts { return ::vkeel_phone::system_facts(); }
USE(Is<const std::string&> a) -> vkeel::Result<std::string> { return ::vkeel_phone::run(PASS(a)); }
}
// NOLINTEND
