// Discarded contents show in the picture, and kept ones do not change.
#include <cstdlib>

#include "renderer.hpp"

namespace phone_tests {
namespace {

/// The colours of the top left and the bottom right.
std::string corners() {
  const auto shot = test::Screenshot::take();
  const auto name = [](std::array<int, 3> pixel) -> std::string {
    if (pixel == std::array{255, 0, 255}) return "spoiled";
    if (pixel == std::array{0, 0, 255}) return "blue";
    return pixel[0] == 0 && pixel[1] == 255 ? "painted" : "other";
  };
  return name(shot.at(2, 2)) + ' ' + name(shot.at(93, 157));
}

constexpr vk::Rect2D top_half{{0, 0}, {96, 80}};

TEST_CASE("a load or a store that does not care spoils the render area, and nothing else") {
  for (const Way way : ways) {
    INFO("way ", static_cast<int>(way));
    Renderer r{way};
    const auto after_clear = [&](Load load, Store store, const PassOptions& options = {}) {
      r.play(1, [&] {
        r.clear(r.screen);
        r.pass("scene", {{r.screen, load, store}}, [&] { options.area ? void() : r.paint_corner(); }, options);
      });
      return corners();
    };
    CHECK(after_clear(Load::eLoad, Store::eStore) == "painted blue");
    CHECK(after_clear(Load::eDontCare, Store::eStore) == "painted spoiled");
    CHECK(after_clear(Load::eLoad, Store::eDontCare) == "spoiled spoiled");
    CHECK(after_clear(Load::eLoad, Store::eDontCare, {.in_secondary = true}) == "spoiled spoiled");
    CHECK(after_clear(Load::eDontCare, Store::eStore, {.area = top_half}) == "spoiled blue");
    CHECK(after_clear(Load::eLoad, Store::eDontCare, {.area = top_half}) == "spoiled blue");
    if (way == Way::dynamic)
      CHECK(after_clear(Load::eLoad, Store::eStore, {.from_undefined = true}) == "painted spoiled");
    CHECK(after_clear(Load::eClear, Store::eStore, {.area = top_half, .from_undefined = true}) == "blue spoiled");
  }
}

TEST_CASE("a transition from undefined spoils an attachment, a texture and a storage image") {
  Renderer r{Way::render_pass};
  const Target attachment = r.target("attachment", {.usage = Usage::eTransferSrc});
  const Target texture =
      r.target("texture", {.usage = Usage::eTransferSrc | Usage::eTransferDst, .is_attachment = false});
  const Target storage = r.target("storage", {.usage = Usage::eTransferSrc | Usage::eStorage, .is_attachment = false});
  const auto shown = [&](const Target& source, const std::function<void()>& before) {
    r.play(1, [&] {
      before();
      r.blit(source, r.screen);
    });
    return corners();
  };
  CHECK(shown(attachment, [&] { r.pass("fill", {{attachment}}); }) == "blue blue");
  CHECK(shown(attachment, [&] { r.discard(attachment); }) == "spoiled spoiled");
  CHECK(shown(texture, [&] { r.clear(texture); }) == "blue blue");
  CHECK(shown(texture, [&] { r.execute([&] { r.discard(texture); }); }) == "spoiled spoiled");
  CHECK(shown(storage, [] {}) == "spoiled spoiled");
}

TEST_CASE("a transient depth buffer that was not stored hides what a later pass draws") {
  for (const Way way : ways) {
    Renderer r{way};
    const Target depth = r.target("depth", {d32, Usage::eTransientAttachment});
    for (const Store store : {Store::eStore, Store::eDontCare}) {
      r.play(1, [&] {
        r.pass("first", {{depth, Load::eClear, store}});
        r.pass("second", {{r.screen}, {depth, Load::eLoad}}, [&] { r.paint_corner(); });
      });
      CHECK(corners() == (store == Store::eStore ? "painted blue" : "blue blue"));
    }
  }
}

TEST_CASE("a discarded stencil leaves the depth as it was, and a discarded depth is spoiled beside a kept stencil") {
  Renderer r{Way::render_pass};
  const Target both = r.target("both", {vk::Format::eD32SfloatS8Uint});
  const auto after = [&](Store depth, Store stencil) {
    r.play(1, [&] {
      r.pass("first", {{both, Load::eClear, depth, {}, stencil}});
      r.pass("second", {{r.screen}, {both, Load::eLoad}}, [&] { r.paint_corner(); });
    });
    return corners() + ' ' + traffic()["passes"][0]["written"].dump();
  };
  CHECK(after(Store::eStore, Store::eDontCare) == "painted blue 61440");
  CHECK(after(Store::eDontCare, Store::eStore) == "blue blue 15360");
}

TEST_CASE("samples that are not stored are resolved before they are spoiled") {
  for (const Way way : ways) {
    Renderer r{way};
    const Target samples = r.target("samples", {rgba, Usage::eTransientAttachment, vk::SampleCountFlagBits::e4});
    r.play(2,
           [&] { r.pass("scene", {{samples, Load::eClear, Store::eDontCare, r.screen}}, [&] { r.paint_corner(); }); });
    CHECK(corners() == "painted blue");
  }
}

TEST_CASE("each half of the tiler works while the other is off") {
  Renderer r{Way::render_pass};
  r.play(1, [&] {
    r.clear(r.screen);
    r.pass("scene", {{r.screen, Load::eClear, Store::eDontCare}});
  });
  CHECK((corners() == "spoiled spoiled") == (std::getenv("VKEEL_PHONE_SPOIL") == nullptr));
  CHECK(traffic().is_object() == (std::getenv("VKEEL_PHONE_TRAFFIC") == nullptr));
}

}  // namespace
}  // namespace phone_tests
