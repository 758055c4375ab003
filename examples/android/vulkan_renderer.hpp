// The desktop's triangle, paced and pre-rotated.
#pragma once

#include <cmath>
#include <numbers>

#include "../triangle/triangle.hpp"
#include "renderer.hpp"

class VulkanRenderer : public Renderer {
 public:
  /// It throws the reasons if the verdict is OpenGL ES.
  VulkanRenderer(const std::string& folder, vkeel::CrashMarker& marker)
      : marker_(marker),
        context_(or_throw(vkeel::Context::create(options(marker_)))),
        cache_(or_throw(vkeel::PipelineCache::open(context_.gpu(), folder + "/pipelines"))) {
    say("Drawing with Vulkan " + to_string(context_.gpu().api_version));
  }

  void set_window(ANativeWindow* window) override { loop_.attach(vkeel::android_window(window)); }
  void window_changed() override { loop_.notify(); }

  [[nodiscard]] std::optional<std::string> loss_report() const override {
    return vkeel::device_loss(context_.gpu()) ? std::optional{vkeel::bug_report(context_)} : std::nullopt;
  }

  void pause() override {
    marker_.clear();
    if (const vkeel::Result<> saved = cache_.save(); !saved) say(saved.error().message(), ANDROID_LOG_WARN);
  }

  void draw(std::optional<vkeel::Vec2> finger) override {
    if (std::exchange(is_touched_, finger.has_value()) != finger.has_value()) hint_at_load();
    const auto frame = or_throw(loop_.begin());
    if (!frame) return;
    watch_heat();
    const vkeel::CpuScope scope{trace_, "draw"};
    angle_ += std::chrono::duration<float>{frame->time_step()}.count() / 2;
    angle_ = std::fmod(angle_, 2 * std::numbers::pi_v<float>);
    // Touches need no turning.
    const VkExtent2D window = frame->rotation().user_extent();
    const vkeel::Vec2 size{static_cast<float>(window.width), static_cast<float>(window.height)};
    const auto centre = finger ? vkeel::Vec2{2 * finger->x / size.x - 1, 2 * finger->y / size.y - 1} : vkeel::Vec2{};
    {
      const vkeel::Breadcrumb pass{breadcrumbs_, frame->commands(), "scene"};
      triangle_.draw(loop_, *frame, angle_, centre);
    }
    if (loop_.present(*frame)) marker_.count_frame();
  }

 private:
  /// With no finger down it is as good as a menu.
  void hint_at_load() {
    loop_.set_pacing_options({.hints = {.prefer_power_efficiency = !is_touched_}});
    if (is_touched_) loop_.announce({.kind = vkeel::ComingLoad::Kind::increase});
  }

  /// The loop lowers the rate by itself. A game would also shed effects here, or tell the player.
  void watch_heat() {
    const vkeel::PacingStatus status = loop_.pacing();
    if (std::exchange(is_cooling_, status.is_cooling) == status.is_cooling) return;
    say(is_cooling_ ? "Slowing down to keep cool, at a headroom of " + std::to_string(status.heat.headroom.value_or(0))
                    : "Cool again");
  }

  static vkeel::ContextOptions options(vkeel::CrashMarker& marker) {
    vkeel::ContextOptions wishes{
        .app_name = "triangle", .requirements = vkeel::android_recommended, .crash_marker = &marker};
#ifndef NDEBUG
    wishes.validation = vkeel::Validation::if_present;
#endif
    // To try Vulkan on an emulator or an old phone: adb shell setprop debug.vkeel.any_driver 1
    if (wishes.system.property("debug.vkeel.any_driver") == "1") wishes.requirements = {};
    return wishes;
  }

  vkeel::CrashMarker& marker_;
  vkeel::Context context_;
  vkeel::PipelineCache cache_;
  vkeel::Breadcrumbs breadcrumbs_ = or_throw(vkeel::Breadcrumbs::create(context_.gpu()));  // On after a loss.
  vkeel::Trace trace_;
  Triangle triangle_{context_.gpu(), cache_.handle()};
  vkeel::FrameLoop loop_{context_.gpu(), {.target_fps = 60, .pacing = {.hints = {.prefer_power_efficiency = true}}}};
  float angle_ = 0;
  bool is_touched_ = false;
  bool is_cooling_ = false;
};
