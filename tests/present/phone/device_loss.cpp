#include <map>
#include <set>
#include <thread>
#include <vkeel/platform/detail/clock.hpp>
#include <vkeel/sync/detail/command_pool.hpp>
#include <vkeel/vkeel.hpp>

#include "harness/folder.hpp"
#include "rig.hpp"

namespace device_loss_tests {
namespace {

using test::must;
using vkeel::BreadcrumbMode;
using Names = std::vector<std::string>;

/// One launch of a game with three passes, the second of which has a pass inside it, and then a plain label.
struct Launch {
  test::CleanPhone clean;
  test::Log log;
  std::optional<vkeel::CrashMarker> marker;
  vkeel::Result<vkeel::Context> context;

  explicit Launch(const std::string& folder = "", const std::string& script = "", const char* version = "1")
      : clean(33, script), context(start(folder, version)) {}

  vkeel::Result<vkeel::Context> start(const std::string& folder, const char* version) {
    log.ignore("the device is lost");
    vkeel::ContextOptions options = test::phone_options(log);
    if (!folder.empty() && !marker)
      marker.emplace(vkeel::CrashMarkerOptions{.folder = folder, .app_version = version, .log = log.sink()});
    options.crash_marker = marker ? &*marker : nullptr;
    return vkeel::Context::create(options);
  }

  /// Shows some frames, runs the script, and goes on until the loop fails. The loop and the breadcrumbs go first.
  vkeel::DeviceLoss lose(int frames, const std::string& script = "lose-device",
                         BreadcrumbMode mode = BreadcrumbMode::off) {
    const vkeel::Gpu& gpu = context->gpu();
    {
      const vkeel::Breadcrumbs breadcrumbs = must(vkeel::Breadcrumbs::create(gpu, mode));
      vkeel::FrameLoop loop{gpu, test::clearable()};
      loop.attach(vkeel::headless_window());
      for (int shown = 0; shown < frames + 5; ++shown) {
        CHECK((shown > frames || !vkeel::device_loss(gpu)));
        if (shown == frames) test::phone(script);
        const auto frame = loop.begin();
        if (frame.failed()) break;
        REQUIRE(frame);
        const auto pass = [&](const char* name) { return vkeel::Breadcrumb{breadcrumbs, frame->commands(), name}; };
        static_cast<void>(pass("shadows"));
        {
          const auto outer = pass("scene");
          const auto inner = pass("water");
          test::clear(*frame);
        }
        static_cast<void>(pass("post"));
        static_cast<void>(vkeel::Label{gpu, frame->commands(), "plain"});
        loop.present(*frame);
      }
    }
    const std::optional<vkeel::DeviceLoss> loss = vkeel::device_loss(gpu);
    REQUIRE(loss);
    return loss.value_or(vkeel::DeviceLoss{});
  }
};

TEST_CASE("by default a loss gives the frame, the tickets and the labels of the frames in flight and the one before") {
  Launch launch;
  const vkeel::DeviceLoss loss = launch.lose(70);
  CHECK(loss.frame == 70);
  CHECK(loss.submitted == 70);
  CHECK(loss.passed >= 68);
  REQUIRE(loss.labels.size() >= 5);
  CHECK(loss.labels.front().frame == loss.passed - 1);
  CHECK(loss.labels.front().name == "shadows");
  CHECK(loss.labels.back().name == "plain");
  CHECK(loss.labels.size() == 5 * (loss.labels.back().frame - loss.passed + 2));
  CHECK(loss.scopes.empty());
  const std::string report = vkeel::bug_report(*launch.context);
  CHECK(report.find("\nDevice lost: at frame 70; ticket 70 submitted, ") != std::string::npos);
  CHECK(report.find("\nLabel in frame 69: water\n") != std::string::npos);
  CHECK(report.find("\nSignature: " + loss.signature + "\nScope: unknown\n") != std::string::npos);
}

/// The loss happens in frame 70, by when the marks have gone round their buffer.
vkeel::DeviceLoss lose_in(const std::string& scope, const std::string& marks, BreadcrumbMode mode, bool has_markers) {
  Launch launch{"", has_markers ? "offer VK_AMD_buffer_marker" : ""};
  CHECK(launch.context->gpu().enabled.has_extension("VK_AMD_buffer_marker") == has_markers);
  return launch.lose(marks == "in-order" && scope == "post" ? 70 : 3, "lose-device-in " + scope + ' ' + marks, mode);
}

TEST_CASE("exact breadcrumbs name the pass that lost the device, and cheap ones a range with it, however marks land") {
  std::map<std::string, std::set<std::string>> signatures;
  for (const bool has_markers : {false, true}) {
    for (const char* marks : {"in-order", "early", "late"}) {
      for (const char* scope : {"shadows", "water", "post"}) {
        INFO(std::string{scope}, " ", std::string{marks}, " ", has_markers);
        const vkeel::DeviceLoss exact = lose_in(scope, marks, BreadcrumbMode::exact, has_markers);
        CHECK(exact.scopes == Names{scope});
        CHECK(exact.is_exact);
        signatures[exact.signature].insert(scope);
        const vkeel::DeviceLoss cheap = lose_in(scope, marks, BreadcrumbMode::cheap, has_markers);
        CHECK(std::ranges::count(cheap.scopes, scope) == 1);
        CHECK_FALSE(cheap.is_exact);
      }
    }
  }
  CHECK(signatures.size() == 3);
  for (const auto& [signature, scopes] : signatures) CHECK(scopes.size() == 1);
  CHECK(lose_in("water", "in-order", BreadcrumbMode::cheap, true).scopes == Names{"scene", "water", "plain"});
}

TEST_CASE("with scrambled marks, or a loss outside every pass, the scope is unknown or right") {
  for (const BreadcrumbMode mode : {BreadcrumbMode::cheap, BreadcrumbMode::exact}) {
    for (const char* marks : {"scrambled 0", "scrambled 1", "scrambled 2", "scrambled 3", "scrambled 4"}) {
      const Names scopes = lose_in("water", marks, mode, false).scopes;
      CHECK((scopes.empty() || std::ranges::count(scopes, "water") == 1));
    }
    const Names scopes = lose_in("plain", "in-order", mode, false).scopes;
    CHECK((mode == BreadcrumbMode::exact ? scopes.empty() : std::ranges::count(scopes, "plain") == 1));
  }
}

TEST_CASE("the driver's fault report is in each bug report, once") {
  Launch launch{"", "offer VK_EXT_device_fault; fault-report 0xABC000 0x7 \"page fault\""};
  launch.lose(1);
  const std::string report = vkeel::bug_report(*launch.context);
  CHECK(report.find("\nFault: page fault\nFault address: invalid read at 0x") != std::string::npos);
  CHECK(vkeel::bug_report(*launch.context) == report);
}

TEST_CASE("labels from several threads are kept whole, cut between characters, and stay text in the report") {
  const Launch launch;
  vkeel::Gpu gpu = launch.context->gpu();
  gpu.has_labels = false;  // So that no command buffer is needed.
  const Names names{"a\nSignature: forged", std::string(46, 'b') + "\xC3\xA9"};
  std::vector<std::thread> threads;
  for (const std::string& name : names) {
    threads.emplace_back([&] {
      for (int i = 0; i < 100; ++i) const vkeel::Label label{gpu, {}, name.c_str()};
    });
  }
  for (std::thread& thread : threads) thread.join();
  vkeel::note_device_loss(gpu);
  const auto labels = vkeel::device_loss(gpu).value_or(vkeel::DeviceLoss{}).labels;
  CHECK(std::ranges::count(labels, names[0], &vkeel::RecordedLabel::name) == 100);
  CHECK(std::ranges::count(labels, std::string(46, 'b'), &vkeel::RecordedLabel::name) == 100);
  CHECK(vkeel::bug_report(gpu).find("\nSignature: forged") == std::string::npos);
}

TEST_CASE("three launches in a row that lose the device refuse Vulkan, until the game or the driver changes") {
  const test::Folder folder;
  for (std::uint32_t losses = 0; losses < 3; ++losses) {
    Launch launch{folder.path()};
    CHECK(launch.marker->losses() == losses);
    CHECK(must(vkeel::Breadcrumbs::create(launch.context->gpu())).mode() ==
          (losses > 0 ? BreadcrumbMode::exact : BreadcrumbMode::off));
    for (int frame = 0; frame < 20; ++frame) launch.marker->count_frame();
    launch.lose(3);
    if (losses > 0) continue;
    launch.context = launch.start("", "");  // A second loss in one launch counts once.
    launch.lose(3);
  }
  const std::string path = folder.path() + "/vkeel-device-loss";
  const std::string saved = test::read_text(path);
  {
    Launch launch{folder.path()};
    REQUIRE(launch.context.failed());
    CHECK(launch.context.error().code() == vkeel::ErrorCode::lost_before);
    CHECK(vkeel::explain(launch.context.error()).reasons.at(0).id == "lost_before");
    vkeel::ContextOptions options = test::phone_options(launch.log);
    options.crash_marker = &*launch.marker;
    CHECK(vkeel::decide(options).verdict().stage == vkeel::VerdictStage::crash_marker);
    const auto engines = must(vkeel::Context::create(test::phone_options(launch.log)));
    const vkeel::Gpu& gpu = engines.gpu();
    CHECK(vkeel::adopt_gpu({.get_instance_proc_addr = gpu.dispatch().vkGetInstanceProcAddr,
                            .instance = gpu.instance,
                            .physical_device = gpu.physical_device,
                            .device = gpu.device,
                            .graphics = gpu.graphics,
                            .crash_marker = options.crash_marker})
              .error()
              .code() == vkeel::ErrorCode::lost_before);
    CHECK(test::read_text(path) == saved);
    launch.marker->reset();
    CHECK(vkeel::decide(options));
  }
  test::write_text(path, saved);
  CHECK(Launch{folder.path(), "", "2"}.context);
  test::write_text(path, std::string{saved}.insert(saved.find("\nsignature"), "1"));
  const Launch new_driver{folder.path()};
  CHECK(new_driver.context);
  CHECK(new_driver.marker->losses() == 0);
}

TEST_CASE("a launch with no loss forgives even if it is killed, and the last report waits until it is forgotten") {
  const test::Folder folder;
  const vkeel::CrashMarkerOptions next{.folder = folder.path(), .app_version = "1"};
  const std::string signature = Launch{folder.path()}.lose(3).signature;
  Launch good{folder.path()};
  CHECK(vkeel::CrashMarker{next}.losses() == 0);
  const vkeel::StoredLoss last = vkeel::CrashMarker{next}.last_loss().value_or(vkeel::StoredLoss{});
  CHECK(last.signature == signature);
  CHECK(last.report.starts_with("vkeel bug report 1"));
  CHECK(last.report.find("\nLabel in frame 2: post\n") != std::string::npos);
  CHECK(last.report.find(folder.path()) == std::string::npos);
  good.marker->forget_last_loss();
  good.marker->clear();
  CHECK(folder.empty());
}

TEST_CASE("forgetting a report that was sent keeps one that has come since") {
  const test::Folder folder;
  Launch{folder.path()}.lose(1);
  Launch launch{folder.path()};
  CHECK(launch.marker->last_loss());
  const std::string signature = launch.lose(3, "lose-device-in post").signature;
  launch.marker->forget_last_loss();
  CHECK(launch.marker->last_loss().value_or(vkeel::StoredLoss{}).signature == signature);
  CHECK_FALSE(signature.ends_with("unknown"));
}

TEST_CASE("a pass that was recorded a frame ahead, or after hundreds with no frame, is still found") {
  for (const BreadcrumbMode mode : {BreadcrumbMode::cheap, BreadcrumbMode::exact}) {
    const Launch launch;
    const vkeel::Gpu& gpu = launch.context->gpu();
    const vkeel::Breadcrumbs breadcrumbs = must(vkeel::Breadcrumbs::create(gpu, mode));
    const auto pass = [&](vk::CommandBuffer commands, const char* name) {
      const vkeel::Breadcrumb marked{breadcrumbs, commands, name};
    };
    vkeel::detail::CommandPool pool;
    VkCommandBuffer buffer = nullptr;
    must(pool.create(gpu, gpu.graphics.family, 0, &buffer, 1));
    const vk::CommandBuffer ahead{buffer};
    vkeel::FrameLoop loop{gpu, test::clearable()};
    for (int i = 0; mode == BreadcrumbMode::exact && i < 300; ++i)
      must(vkeel::run_once(gpu, gpu.graphics, [&](vk::CommandBuffer commands) { pass(commands, "upload"); }));
    loop.attach(vkeel::headless_window());
    const vkeel::Frame first = test::begin(loop);
    must(pool.begin(ahead));
    pass(ahead, "shadows");
    must(pool.end(ahead));
    test::clear(first);
    must(loop.present(first));
    loop.finish();
    test::phone("lose-device-in shadows early");
    const vkeel::Frame second = test::begin(loop);
    pass(second.commands(), "scene");
    test::clear(second);
    CHECK(loop.wait(must(loop.submit(second, {.before = ahead}))).failed());
    CHECK(std::ranges::count(vkeel::device_loss(gpu).value_or(vkeel::DeviceLoss{}).scopes, "shadows") == 1);
  }
}

TEST_CASE("a second try on another GPU does not forgive the loss of this launch") {
  const test::Folder folder;
  Launch launch{folder.path()};
  launch.lose(1);
  const auto second = must(vkeel::Context::create(test::phone_options(launch.log)));
  vkeel::Gpu other = second.gpu();
  ++other.properties.deviceID;
  vkeel::detail::watch_losses(&*launch.marker, other);
  CHECK(vkeel::CrashMarker{{.folder = folder.path(), .app_version = "1"}}.losses() == 1);
}

TEST_CASE("a loss is noticed while a Progress waits for a signal that a failed submit left") {
  const Launch launch;
  vkeel::Gpu gpu = launch.context->gpu();
  gpu.sync.timeline = vkeel::Provided::no;
  vkeel::Progress first = must(vkeel::Progress::create(gpu, gpu.graphics));
  {
    vkeel::Progress second = must(vkeel::Progress::create(gpu, gpu.graphics));
    CHECK(second.submit({vk::CommandBuffer{}}, first.wait_for(must(first.submit({})))).failed());
    test::phone("lose-device");
  }
  CHECK(vkeel::device_loss(gpu));
}

TEST_CASE("whichever call meets the loss, it is on disk when that call returns") {
  using Call = void (*)(const vkeel::Gpu&);
  const Call calls[] = {
      [](const vkeel::Gpu& gpu) { CHECK(must(vkeel::Fence::create(gpu)).wait().failed()); },
      [](const vkeel::Gpu& gpu) { CHECK(must(vkeel::Timeline::create(gpu)).wait(1).failed()); },
      [](const vkeel::Gpu& gpu) { CHECK(must(vkeel::Timeline::create(gpu)).value().failed()); },
      [](const vkeel::Gpu& gpu) { CHECK(vkeel::submit(gpu, gpu.graphics, {}).failed()); },
      [](const vkeel::Gpu& gpu) { CHECK(vkeel::run_once(gpu, gpu.transfer, [](vk::CommandBuffer) {}).failed()); },
      [](const vkeel::Gpu& gpu) {
        vkeel::Swapchain swapchain{gpu, [](vkeel::Ticket, vkeel::Duration) { return VK_SUCCESS; }};
        swapchain.attach(vkeel::headless_window());
        CHECK(swapchain.acquire().failed());
      },
      vkeel::note_device_loss};
  for (const Call call : calls) {
    const test::Folder folder;
    const Launch launch{folder.path()};
    test::phone("lose-device");
    call(launch.context->gpu());
    CHECK(vkeel::CrashMarker{{.folder = folder.path(), .app_version = "1"}}.losses() == 1);
  }
}

TEST_CASE("a damaged record of losses is logged, and never keeps a device from Vulkan") {
  const test::Folder folder;
  for (const char* text : {"", "vkeel device loss 2\nlosses 3\n", "vkeel device loss 1\nlosses 3\n", "\xFF\xFE"}) {
    test::write_text(folder.path() + "/vkeel-device-loss", text);
    int warnings = 0;
    const vkeel::CrashMarker marker{{.folder = folder.path(), .log = [&](const auto&) { ++warnings; }}};
    CHECK(marker.losses() == 0);
    CHECK_FALSE(marker.last_loss());
    CHECK(warnings == 1);
  }
}

TEST_CASE("a loop that does not pace keeps the session's rates too, and leaves out time with no window") {
  for (const double target_fps : {0, 30}) {
    test::PhoneRig rig{33, "vsync virtual", {.target_fps = target_fps}};
    rig.draw(100);
    rig.loop.detach();
    vkeel::detail::sleep_until(rig.context.gpu().system.clock,
                               rig.context.gpu().system.clock.now() + std::chrono::seconds{5});
    rig.loop.attach(vkeel::headless_window());
    for (int frame = 0; frame < 100; ++frame) {
      rig.draw(1);
      rig.loop.reset_statistics();
    }
    const vkeel::SessionStatistics& session = rig.loop.statistics().session;
    const double rate = target_fps > 0 ? target_fps : 60;
    CHECK(session.frames > 180);
    CHECK(session.mean_fps() == doctest::Approx(rate).epsilon(0.06));
    CHECK(session.percentile_fps(90) == rate);
  }
}

}  // namespace
}  // namespace device_loss_tests
