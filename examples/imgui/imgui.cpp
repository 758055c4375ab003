// Dear ImGui shows the live pacing statistics. To see it turn:
//
//   vkeel-phone --size 300x500 --rotation 90 --script 'vsync real' --screenshot stats.png -- with-imgui 120
#include <vkeel-phone/phone.hpp>

#include "../common/glfw_window.hpp"
#include "../common/run_example.hpp"
#include "overlay.hpp"

namespace {

void show_statistics(const vkeel::FrameLoop& loop) {
  const vkeel::FrameStatistics& statistics = loop.statistics();
  const auto row = [](const char* name, const auto& times) {
    using Millis = std::chrono::duration<double, std::milli>;
    ImGui::Text("%-8s %5.1f %5.1f", name, Millis{times.percentile(50)}.count(), Millis{times.percentile(99)}.count());
  };
  ImGui::SetNextWindowPos({10, 10});
  ImGui::SetNextWindowSize({220, 150});
  ImGui::Begin("Frame pacing");
  ImGui::TextUnformatted(to_string(loop.pacing().source));
  ImGui::Text("%.1f fps, %.0f of %.0f late", statistics.fps(), static_cast<double>(statistics.late),
              static_cast<double>(statistics.frames));
  ImGui::TextUnformatted("ms      median   p99");
  row("CPU", statistics.cpu);
  row("GPU", statistics.gpu);
  row("Latency", statistics.latency);
  ImGui::End();
}

void show(std::uint64_t frames) {
  const Glfw glfw;
  const GlfwWindow window = open_window("vkeel with Dear ImGui");
  const auto context = or_throw(
      vkeel::Context::create({.window = vkeel::glfw_window(window.get()), .system = vkeel_phone::system_facts()}));
  Overlay overlay{context.gpu()};
  // ImGui's colours are already encoded as sRGB.
  vkeel::FrameLoop loop{context.gpu(), {.target_fps = 60, .swapchain = {.formats = {{vk::Format::eR8G8B8A8Unorm}}}}};
  loop.attach(vkeel::glfw_window(window.get()));
  while (frames > 0 && stays_open(window)) {
    const auto frame = or_throw(loop.begin());
    if (!frame) continue;
    overlay.begin(loop, *frame);
    show_statistics(loop);
    overlay.end(*frame);
    if (or_throw(loop.present(*frame))) --frames;
  }
}

}  // namespace

int main(int argc, char** argv) { return run_example(argc, argv, show); }
