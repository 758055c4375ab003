// Profiles, tiers and the verdict on a device at hand.
#include <vkeel/boot/decision.hpp>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/support/find_profile.hpp>
#include <vkeel/support/need.hpp>

#include "fake_driver.hpp"
#include "support/devices.hpp"

namespace requirements_tests {
namespace {

namespace need = vkeel::need;
namespace profiles = vkeel::profiles;
using test::must;
using vkeel::Context;

constexpr vkeel::ProfileItem low_items[] = {
    need::feature("robustBufferAccess"), need::feature("independentBlend"), need::extension("VK_KHR_maintenance1"),
    need::property("maxImageDimension2D", 4096),
    need::format("VK_FORMAT_R8G8B8A8_UNORM", {.optimal = VK_FORMAT_FEATURE_BLIT_SRC_BIT})};
constexpr vkeel::Profile low{.name = "low", .items = low_items};
constexpr vkeel::ProfileItem beyond_items[] = {need::property("maxColorAttachments", 1000)};
constexpr vkeel::Profile beyond{.name = "beyond", .items = beyond_items};

struct Phone : test::FakeDriver {
  explicit Phone(const vkeel::Profile& profile, std::size_t option = 0) {
    const vkeel::Capabilities model = test::device_meeting(profile, option);
    gpus = {test::FakeGpu::like(model)};
    for (const std::string& name : model.recorded.instance_extensions) vkeel::detail::add_once(extensions, name);
  }
  [[nodiscard]] vkeel::ContextOptions at(int api_level, const vkeel::Requirements& needs = vkeel::android_recommended) {
    vkeel::ContextOptions wishes = options();
    wishes.requirements = needs;
    wishes.system = {.android_api_level = api_level};
    return wishes;
  }
};

TEST_CASE("requiring a profile enables its extensions and features, and robustness only on request") {
  Phone phone{profiles::android_2022};
  vkeel::ContextOptions options = phone.at(31);
  const vkeel::Enabled enabled = must(Context::create(options)).gpu().enabled;
  CHECK(vkeel::detail::contains(enabled.profiles, "VP_ANDROID_vulkan_profile_2022"));
  CHECK(vkeel::detail::contains(phone.instance.extensions, "VK_KHR_external_memory_capabilities"));
  CHECK(vkeel::detail::contains(phone.device.extensions, "VK_GOOGLE_display_timing"));
  CHECK(enabled.has_feature(&vk::PhysicalDeviceFeatures::textureCompressionASTC_LDR));
  CHECK(enabled.has_feature(&vk::PhysicalDeviceVulkan11Features::multiview));
  CHECK_FALSE(enabled.has_feature(&vk::PhysicalDeviceFeatures::robustBufferAccess));
  options.requirements.robustness = true;
  CHECK(must(Context::create(options)).gpu().enabled.has_feature(&vk::PhysicalDeviceFeatures::robustBufferAccess));
}

TEST_CASE("a feature that the profile, vkeel and the application all want is stated once") {
  Phone phone{profiles::android_15, 1};
  const vkeel::Profile* tiers[] = {&profiles::android_15};
  vkeel::ContextOptions options = phone.at(35, {.tiers = tiers});
  options.device.features = {&vk::PhysicalDeviceShaderFloat16Int8Features::shaderInt8};
  const vkeel::Enabled enabled = must(Context::create(options)).gpu().enabled;
  std::vector<vkeel::detail::Feature> stated;
  stated.reserve(phone.device.features.size());
  for (const auto& [structure, index] : phone.device.features) stated.emplace_back(structure, index);
  for (const vkeel::detail::Feature feature : enabled.features) CHECK(std::ranges::count(stated, feature) == 1);
  CHECK(enabled.has_feature(&vk::PhysicalDeviceVulkan12Features::shaderFloat16));
  CHECK(std::set(phone.device.chain.begin(), phone.device.chain.end()).size() == phone.device.chain.size());
}

TEST_CASE("of a choice, only the option that is met is enabled") {
  Phone phone{profiles::android_16, 1};
  const vkeel::Profile* tiers[] = {&profiles::android_16};
  const vkeel::Enabled enabled = must(Context::create(phone.at(36, {.tiers = tiers}))).gpu().enabled;
  CHECK(enabled.has_extension("VK_EXT_shader_stencil_export"));
  CHECK_FALSE(enabled.has_extension("VK_EXT_multisampled_render_to_single_sampled"));
  CHECK(vkeel::detail::contains(enabled.profiles, "VP_ANDROID_15_requirements"));
}

TEST_CASE("tiers are tried in order, and one that the system's version does not reach is passed over") {
  Phone phone{profiles::android_15, 1};
  const vkeel::Profile* tiers[] = {&profiles::android_16, &profiles::android_15, &profiles::android_2022,
                                   &profiles::none};
  CHECK(vkeel::decide(phone.at(35, {.tiers = tiers})).verdict().tier == 1);
  const vkeel::Enabled enabled = must(Context::create(phone.at(31, {.tiers = tiers}))).gpu().enabled;
  CHECK(enabled.tier == 2);
  CHECK_FALSE(enabled.has_extension("VK_EXT_custom_border_color"));
  phone.gpus = {{}};
  CHECK(vkeel::decide(phone.at(35, {.tiers = tiers})).verdict().tier == 3);
  CHECK_FALSE(vkeel::decide(phone.at(35, {.tiers = std::span{tiers}.first(3)})));
}

TEST_CASE("a live device gets no tier that it could not be asked about") {
  static constexpr vkeel::ProfileItem items[] = {
      need::property("VkPhysicalDeviceVulkan13Properties.maxInlineUniformTotalSize", 256)};
  static constexpr vkeel::Profile core_only{.api_version = {1, 3}, .items = items};
  Phone phone{core_only};
  phone.gpus[0].extensions.emplace_back("VK_KHR_swapchain");
  const vkeel::Profile* tiers[] = {&core_only, &profiles::none};
  vkeel::ContextOptions options = phone.at(35, {.tiers = tiers});
  CHECK(vkeel::decide(options).verdict().tier == 0);
  options.max_version = {1, 1};
  CHECK(vkeel::decide(options).verdict().tier == 1);
}

TEST_CASE("a better tier outranks a better type, but software still comes last") {
  Phone phone{low};
  phone.gpus.push_back({.name = "Old discrete", .type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU});
  phone.gpus[0].extensions.emplace_back("VK_KHR_swapchain");
  const vkeel::Profile* tiers[] = {&low, &profiles::none};
  CHECK(vkeel::decide(phone.at(35, {.tiers = tiers})).candidate().name == "Made-up GPU");
  phone.gpus[0].type = VK_PHYSICAL_DEVICE_TYPE_CPU;
  CHECK(vkeel::decide(phone.at(35, {.tiers = tiers})).candidate().name == "Old discrete");
}

TEST_CASE(
    "a live device is checked against Android 17 whatever the headers, and is asked only about what it provides") {
  Phone phone{profiles::android_17};
  phone.loader_version = {1, 4};
  const auto check = [&] {
    vkeel::ContextOptions options = phone.options();
    options.max_version = {1, 4};
    const vkeel::Instance instance = must(vkeel::Instance::create(options));
    const vk::PhysicalDevice handle = must(vkeel::rank_devices(instance, phone.options())).front().handle;
    return check_profile(must(read_capabilities(instance, handle, &profiles::android_17)), profiles::android_17);
  };
  CHECK(check().result == vkeel::ProfileResult::pass);
  constexpr vkeel::ProfileItem borders =
      need::feature("VkPhysicalDeviceCustomBorderColorFeaturesEXT.customBorderColors");
  CHECK(phone.queried.contains(borders.place.structure));
  phone.queried.clear();
  std::erase(phone.gpus[0].extensions, "VK_EXT_custom_border_color");
  CHECK(test::items_of(check().unmet) ==
        test::Names{"extension:VK_EXT_custom_border_color",
                    "feature:VkPhysicalDeviceCustomBorderColorFeaturesEXT.customBorderColors"});
  CHECK_FALSE(phone.queried.contains(borders.place.structure));
}

TEST_CASE("the system's stage refuses with no Vulkan call") {
  Phone phone{profiles::android_2022};
  vkeel::ContextOptions options = phone.at(28);
  std::string reason = "Android API level 29 is needed, but this is 28";
  SUBCASE("by API level") {}
  SUBCASE("by a property") {
    options.system = {35, [](std::string_view name) { return name == "ro.hardware" ? "goldfish" : ""; }};
    reason = "this is the Android emulator";
  }
  const vkeel::Verdict verdict = vkeel::decide(options).verdict();
  CHECK(verdict.stage == vkeel::VerdictStage::system);
  CHECK(verdict.reasons == test::Names{reason});
  CHECK(test::refused(Context::create(options), vkeel::ErrorCode::ruled_out).message() == reason);
  CHECK(phone.look_ups == 0);
}

TEST_CASE("the instance that was probed is the one that the application gets, and no window is needed") {
  Phone phone{profiles::android_2022};
  const vkeel::ContextOptions options = phone.at(31);
  vkeel::Decision decision = vkeel::decide(options);
  REQUIRE(decision);
  CHECK(must(decision.create_context(options)).gpu().instance == decision.instance().handle());
  CHECK(phone.instances_made == 1);
  CHECK(phone.surface_window == nullptr);
}

TEST_CASE("with OpenGL ES as the verdict, no surface and no instance is left") {
  Phone phone{profiles::android_2022};
  vkeel::ContextOptions options = phone.at(31);
  options.window = phone.window();
  std::string reason;
  SUBCASE("for a profile") {
    phone.gpus[0].recorded.facts[need::property("maxImageDimension2D", 0).place.key()] = {2048};
    reason =
        "Made-up GPU lacks the profile VP_ANDROID_vulkan_profile_2022 (1 unmet): "
        "property:VkPhysicalDeviceProperties.limits.maxImageDimension2D (needs at least 4096; has 2048)";
  }
  SUBCASE("for a rule") {
    phone.gpus[0].type = VK_PHYSICAL_DEVICE_TYPE_CPU;
    reason = "Made-up GPU lacks an accepted driver (it renders in software)";
  }
  SUBCASE("for a device that cannot be made") {
    phone.failing["vkCreateDevice"] = VK_ERROR_INITIALIZATION_FAILED;
    reason = "vkCreateDevice on Made-up GPU failed with VK_ERROR_INITIALIZATION_FAILED";
  }
  vkeel::Decision decision = vkeel::decide(options);
  CHECK_FALSE(decision.create_context(options));
  CHECK(decision.verdict().api == vkeel::GraphicsApi::gles);
  CHECK(decision.verdict().reasons == test::Names{reason});
  CHECK(phone.surface_window != nullptr);
  CHECK(phone.surfaces + phone.instances == 0);
}

TEST_CASE("a refusal by a profile opens with a short summary, and has a line for each unmet requirement") {
  static constexpr vkeel::ProfileItem items[] = {need::newer_extension("VK_EXT_a"), need::newer_extension("VK_EXT_b"),
                                                 need::newer_extension("VK_EXT_c"), need::newer_extension("VK_EXT_d")};
  static constexpr vkeel::Profile high{.name = "high", .items = items};
  Phone phone{profiles::android_2022};
  const vkeel::ContextOptions options = phone.at(31, {.android_profile = &high});
  const std::string summary =
      "lacks the profile high (4 unmet): extension:VK_EXT_a (needs it; has none), "
      "extension:VK_EXT_b (needs it; has none), extension:VK_EXT_c (needs it; has none), ...";
  CHECK(vkeel::decide(options).verdict().reasons == test::Names{"Made-up GPU " + summary});
  const std::string message = test::refused(Context::create(options), vkeel::ErrorCode::no_suitable_device).message();
  CHECK(message.starts_with("no GPU is suitable:\n  GPU 0, Made-up GPU, " + summary + "\n"));
  CHECK(message.ends_with("\n    extension:VK_EXT_d (needs it; has none)"));
}

TEST_SUITE("driver") {
  TEST_CASE("a real driver gets the first tier that it meets") {
    test::Log log;
    const vkeel::Profile* tiers[] = {&beyond, &profiles::android_17, &low};
    vkeel::ContextOptions options = test::options(log);
    options.requirements.tiers = std::span{tiers}.first(1);
    CHECK(test::refused(Context::create(options), vkeel::ErrorCode::no_suitable_device)
              .message()
              .find("at least 1000; has 8") != std::string::npos);
    options.requirements.tiers = tiers;
    const Context context = must(Context::create(options));
    CHECK(context.gpu().enabled.tier == 2);
    CHECK(context.gpu().enabled.has_feature(&vk::PhysicalDeviceFeatures::independentBlend));
    CHECK(check_profile(must(read_capabilities(context.gpu(), &low)), low).result == vkeel::ProfileResult::pass);
  }
}

}  // namespace
}  // namespace requirements_tests
