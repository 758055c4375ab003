// The bytes of passes and frames, against published measurements and the validation layer.
#include <random>

#include "renderer.hpp"

namespace phone_tests {
namespace {

constexpr auto four = vk::SampleCountFlagBits::e4;

/// In MiB a second at 60 frames, as the measurements are.
double rate(const char* key, const Json& frame) {
  double bytes = 0;
  for (const Json& pass : frame.at("passes")) bytes += pass.at(key).get<double>();
  return bytes * 60 / (1024 * 1024);
}

Json frame_of(Renderer& r, const std::function<void()>& contents) {
  r.play(1, contents);
  return traffic();
}

// The figures are those of the samples `render_passes` and `msaa` of KhronosGroup/Vulkan-Samples, on Mali GPUs.
TEST_CASE("the four published changes in traffic come out within 15%, and alike in each way to begin a pass") {
  std::set<std::vector<double>> answers;
  for (const Way way : ways) {
    Renderer r{way};
    const Target color = r.target("color", {.size = {2220, 1080}});
    const Target depth = r.target("depth", {.format = d32, .size = {2220, 1080}});
    const auto plain = [&](Load load, Store store) {
      return frame_of(r, [&] { r.pass("scene", {{color, load}, {depth, Load::eClear, store}}); });
    };
    const Json best = plain(Load::eClear, Store::eDontCare);

    const vk::Extent2D size{2168, 1080};
    const Target samples = r.target("samples", {rgba, Usage::eTransferSrc, four, size});
    const Target depths = r.target("depths", {d32, {}, four, size});
    const Target resolved = r.target("resolved", {.usage = Usage::eTransferDst, .size = size});
    const Target one_depth = r.target("one depth", {.format = d32, .size = size});
    const Json in_pass = frame_of(r, [&] {
      r.pass("scene", {{samples, Load::eClear, Store::eDontCare, resolved}, {depths, Load::eClear, Store::eDontCare}});
      r.pass("in place of the depth resolve", {{one_depth}});
    });
    const Json apart = frame_of(r, [&] {
      r.pass("scene", {{samples}, {depths}});
      r.resolve(samples, resolved);
    });

    const std::vector changes{rate("read", plain(Load::eLoad, Store::eDontCare)) - rate("read", best),
                              rate("written", plain(Load::eClear, Store::eStore)) - rate("written", best),
                              rate("read", apart) - rate("read", in_pass),
                              rate("written", apart) - rate("written", in_pass)};
    const double measured[] = {600.2, 554.8, 2366, 3951};
    for (std::size_t i = 0; i < changes.size(); ++i) {
      INFO("change ", i, " is ", changes[i]);
      CHECK(std::abs(changes[i] / measured[i] - 1) < 0.15);
    }
    answers.insert(changes);
  }
  CHECK(answers.size() == 1);
}

TEST_CASE("a pass counts its render area, layers and samples, under its label, each time that it is submitted") {
  for (const Way way : ways) {
    Renderer r{way};
    const Target cascades = r.target("cascades", {.format = d32, .layers = 3});
    const Target samples = r.target(nullptr, {rgba, Usage::eTransientAttachment, four});
    r.play(9, [&] {
      r.pass("shadows", {{cascades, Load::eLoad}}, {}, {.area = vk::Rect2D{{8, 8}, {10, 20}}});
      r.pass(nullptr, {{samples, Load::eClear, Store::eDontCare, r.screen}});
    });
    const Json all = traffic();
    CHECK(all["frames"] == 9);
    CHECK(all["read_per_frame"] == 10 * 20 * 3 * 4);
    CHECK(all["written_per_frame"] == 2400 + screen_bytes);
    REQUIRE(all["passes"].size() == 2);
    CHECK(all["passes"][0]["name"] == "shadows");
    CHECK(all["passes"][1] == Json::parse(R"({"name": "pass 1", "kind": "pass", "width": 96, "height": 160,
      "read": 0, "written": 61440, "wasted": 0, "attachments": [
        {"name": "colour attachment 0", "format": "R8G8B8A8Unorm", "samples": 4, "load": "clear", "store": "don't care",
         "read": 0, "written": 0, "wasted": 0},
        {"name": "swapchain image", "format": "R8G8B8A8Unorm", "samples": 1, "load": "none", "store": "resolve",
         "read": 0, "written": 61440, "wasted": 0}]})"));
  }
}

TEST_CASE("passes and reads in secondary command buffers count, and a resumed pass counts once") {
  Renderer r{Way::dynamic};
  const Target scene = r.target("scene", {.usage = Usage::eSampled});
  r.play(5, [&] {
    r.execute([&] { r.pass("off screen", {{scene}}); });
    r.pass("post", {{r.screen}}, [&] { r.show(scene); }, {.in_secondary = true});
  });
  CHECK(traffic()["written_per_frame"] == 2 * screen_bytes);
  CHECK(traffic()["passes"][0]["name"] == "off screen");
  CHECK(wastes() == "");
  const Json resumed = frame_of(r, [&] {
    r.pass("whole", {{r.screen, Load::eLoad}}, {}, {.flags = vk::RenderingFlagBits::eSuspending});
    r.pass("whole", {{r.screen, Load::eLoad}}, {}, {.flags = vk::RenderingFlagBits::eResuming});
  });
  REQUIRE(resumed["passes"].size() == 1);
  CHECK(resumed["passes"][0]["read"] == screen_bytes);
  CHECK(resumed["passes"][0]["written"] == screen_bytes);
}

/// Submits random passes one by one. Each store that validation calls redundant must be found at once.
Json play_random_passes(Way way, unsigned seed, int& redundant) {
  Renderer r{way, "", [](vkeel::ContextOptions& options, test::Log& log) {
               options.debug.best_practices = true;
               log.allow("BestPractices");
             }};
  const char* const names[] = {"colour", "texture", "depth"};
  const Target targets[] = {r.target(names[0]), r.target(names[1], {.usage = Usage::eSampled}),
                            r.target(names[2], {d32})};
  std::string last_pass[3];
  std::mt19937 random{seed};
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::string name{letter};
    const std::size_t which = random() % 3;
    const Load load = std::array{Load::eClear, Load::eClear, Load::eLoad, Load::eDontCare}.at(random() % 4);
    const Store store = random() % 4 == 0 ? Store::eDontCare : Store::eStore;
    const bool samples = which == 0 && random() % 2 == 0;
    const int before = r.log().count("redundant-store");
    r.submit(
        [&] { r.pass(name.c_str(), {{targets[which], load, store}}, [&] { samples ? r.show(targets[1]) : void(); }); });
    if (r.log().count("redundant-store") != before) {
      ++redundant;
      INFO("seed ", seed, ", pass ", name);
      CHECK(wastes().find("dead-store, " + last_pass[which] + ", " + names[which]) != std::string::npos);
    }
    last_pass[which] = name;
  }
  return {frame_of(r, [] {}), wastes()};
}

TEST_CASE("each redundant store that validation finds is found, and dynamic rendering gives the same report") {
  int redundant = 0;
  for (unsigned seed = 1; seed <= 3; ++seed) {
    const Json first = play_random_passes(Way::render_pass, seed, redundant);
    CHECK(play_random_passes(Way::render_pass2, seed, redundant) == first);
    CHECK(play_random_passes(Way::dynamic, seed, redundant) == first);
  }
  // Layer 1.3.239 takes no settings, so its checks for Arm stay off.
  const Client client{33};
  for (const auto& layer : listed<VkLayerProperties>(client.api.vkEnumerateInstanceLayerProperties)) {
    if (std::string_view{std::data(layer.layerName)}.ends_with("_validation") &&
        layer.specVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0))
      CHECK(redundant >= 10);
  }
}

}  // namespace
}  // namespace phone_tests
