// What a settings menu asks of the loop: offers, HDR and a smaller swapchain.
#include "rig.hpp"

namespace settings_tests {
namespace {

using vkeel::Encoding;

void change(test::PhoneRig& rig, const std::function<void(vkeel::SwapchainOptions&)>& edit) {
  vkeel::SwapchainOptions options = rig.loop.swapchain_options();
  edit(options);
  rig.loop.set_swapchain_options(options);
  rig.draw(2);
}

TEST_CASE("prepare makes the one swapchain that the first frames use, paced or not") {
  for (const int level : {24, 37}) {
    test::PhoneRig rig{level, "vsync virtual", {.target_fps = 60}};
    CHECK(rig.loop.offers().formats.empty());
    test::must(rig.loop.prepare());
    CHECK(rig.loop.swapchain().format == vk::Format::eR8G8B8A8Srgb);
    CHECK(test::begin(rig.loop).rebuilt());
    rig.loop.set_swapchain_options(test::clearable({.swapchain = {.size_scale = 0.5F}}).swapchain);
    test::must(rig.loop.prepare());
    CHECK(rig.loop.swapchain().generation == 1);
    rig.loop.set_swapchain_options(test::clearable().swapchain);
    rig.draw(3);
    CHECK(test::tally("swapchains") == 1);
    rig.loop.detach();
    CHECK(rig.loop.prepare().skipped() == vkeel::Skip::no_window);
  }
}

TEST_CASE("the offers list each format once, the present modes and the image counts") {
  test::PhoneRig rig{35};
  rig.draw(1);
  const vkeel::SurfaceOffers offers = rig.loop.offers();
  CHECK(offers.formats.size() == 62);
  CHECK(offers.present_modes == std::vector{vk::PresentModeKHR::eMailbox, vk::PresentModeKHR::eFifo});
  CHECK(offers.min_image_count == 4);
  CHECK(offers.max_image_count == 64);
  CHECK(offers.size_scale);
}

TEST_CASE("HDR is HDR10 where that is offered, else scRGB, else sRGB, and the offers foretell it") {
  struct Case {
    int level;
    const char* script;
    Encoding encoding;
  };
  for (const Case each : {Case{35, "", Encoding::hdr10},
                          {30, "", Encoding::scrgb},
                          {26, "", Encoding::linear},
                          {24, "", Encoding::linear},
                          {35, "hdr off", Encoding::linear}}) {
    INFO(each.level, each.script);
    test::PhoneRig rig{each.level, each.script};
    rig.draw(1);
    CHECK(rig.loop.offers().hdr == is_hdr(each.encoding));
    change(rig, [](auto& options) { options.hdr = true; });
    CHECK(rig.loop.swapchain().encoding == each.encoding);
    CHECK(test::tally("hdr_frames") == (is_hdr(each.encoding) ? 2 : 0));
    CHECK(test::phone_report()["hdr_metadata"].is_null() == !is_hdr(each.encoding));
  }
}

TEST_CASE("HDR metadata outlasts a turn, and changes with no rebuild") {
  test::PhoneRig rig{35, "", {.swapchain = {.hdr = true}}};
  const auto peak = [] { return test::phone_report()["hdr_metadata"].at("max_luminance"); };
  rig.draw(1);
  CHECK(peak() == 1000);
  change(rig, [](auto& options) { options.hdr_metadata.emplace().maxLuminance = 600; });
  CHECK(peak() == 600);
  CHECK(test::tally("rebuilds") == 0);
  test::phone("rotate 90");
  rig.draw(3);
  CHECK(test::tally("rebuilds") == 1);
  CHECK(peak() == 600);
}

TEST_CASE("a wish for scRGB that cannot be met gives a format that encodes linear light") {
  test::PhoneRig rig{
      24,
      "",
      {.swapchain = {.formats = {{vk::Format::eR16G16B16A16Sfloat, vk::ColorSpaceKHR::eExtendedSrgbLinearEXT}}}}};
  rig.draw(1);
  CHECK(rig.loop.swapchain().format == vk::Format::eR8G8B8A8Srgb);
  CHECK(rig.loop.swapchain().encoding == Encoding::linear);
}

TEST_CASE("a smaller swapchain follows turns with one rebuild each, and is no mistake") {
  for (const int level : {24, 35}) {
    test::PhoneRig rig{level, "resize 99x161", {.swapchain = {.size_scale = 0.6F}}};
    rig.draw(40);
    for (const int degrees : {90, 180, 270}) {
      const test::Growth growth;
      test::phone("rotate " + std::to_string(degrees));
      rig.draw(45);
      CHECK(growth.of("rebuilds") == 1);
      CHECK(rig.loop.swapchain().extent == vk::Extent2D{59, 97});
      CHECK(rig.shape() == (degrees == 180 ? "99x161 at " : "161x99 at ") + std::to_string(degrees));
    }
    CHECK(rig.loop.swapchain().size_scale == 0.6F);
    CHECK(test::tally("scaled_frames") >= 145);
    const nlohmann::json report = test::phone_report();
    for (const nlohmann::json& finding : report["findings"]) CHECK(finding["kind"] == "leaks");
  }
}

TEST_CASE("a size scale that makes no sense is an error that names it") {
  for (const float scale : {0.0F, -1.0F, 1.5F, std::nanf("")}) {
    test::PhoneRig rig{35, "", {.swapchain = {.size_scale = scale}}};
    rig.log.allow("size_scale");
    const vkeel::Outcome<> ready = rig.loop.prepare();
    REQUIRE(ready.failed());
    CHECK(ready.error().message().find("size_scale") != std::string::npos);
  }
}

}  // namespace
}  // namespace settings_tests
