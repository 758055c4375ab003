#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#endif

#include <csignal>
#include <thread>
#include <vkeel/platform/detail/files.hpp>
#include <vkeel/shader/detail/cache_format.hpp>
#include <vkeel/shader/pipeline_cache.hpp>

#include "harness/folder.hpp"
#include "harness/harness.hpp"

namespace cache_tests {
namespace {

using vkeel::PipelineCache;

/// Lavapipe's cache is only a header, so this gives it contents.
struct Rig {
  test::Log log;
  test::Folder folder;
  std::string path = folder.file("pipelines");
  vkeel::Context context = test::must(vkeel::Context::create(test::options(log)));
  const vkeel::Gpu& gpu = context.gpu();
  std::string contents = "some pipelines";
  std::string given;  ///< To the driver, beyond its header.

  test::Hook<&vkeel::Dispatcher::vkGetPipelineCacheData> get{
      gpu, [this](auto real, auto device, auto cache, auto* size, auto* data) {
        // It announces more than it then fills.
        if (data == nullptr) return *size = 32 + contents.size() + 100, VK_SUCCESS;
        // NVIDIA's driver writes nothing into less room than its empty cache takes.
        std::string whole(4096, '\0');
        std::size_t room = whole.size();
        real(device, cache, &room, whole.data());
        whole.copy(static_cast<char*>(data), 32);
        *size = 32 + contents.copy(static_cast<char*>(data) + 32, contents.size());
        return VK_INCOMPLETE;
      }};
  test::Hook<&vkeel::Dispatcher::vkCreatePipelineCache> create{
      gpu, [this](auto real, auto device, auto* info, auto... rest) {
        CHECK((info->pInitialData == nullptr) == (info->initialDataSize == 0));
        given = info->initialDataSize == 0
                    ? ""
                    : std::string{static_cast<const char*>(info->pInitialData), info->initialDataSize}.substr(32);
        VkPipelineCacheCreateInfo empty = *info;
        empty.initialDataSize = 0;
        return given == "poison" ? VK_ERROR_OUT_OF_HOST_MEMORY : real(device, &empty, rest...);
      }};

  [[nodiscard]] PipelineCache open() const { return test::must(PipelineCache::open(gpu, path)); }
  /// What the next launch would give the driver.
  [[nodiscard]] std::string loaded() const {
    static_cast<void>(open());
    return given;
  }
};

TEST_CASE("a real driver's cache is saved and given back") {
  test::Log log;
  const test::Folder folder;
  const vkeel::Context context = test::must(vkeel::Context::create(test::options(log)));
  const PipelineCache first = test::must(PipelineCache::open(context.gpu(), folder.file("cache")));
  CHECK(first.loaded_size() == 0);
  test::must(first.save());
  CHECK(test::must(PipelineCache::open(context.gpu(), folder.file("cache"))).loaded_size() >= 32);
  log.expect("is larger than 70 bytes");
  CHECK(test::must(PipelineCache::open(context.gpu(), folder.file("cache"), {.max_size = 70})).save().failed());
}

TEST_CASE("a cache that is cut at any length, grown, or has any bit flipped starts empty and says why") {
  Rig rig;
  rig.log.expect("starts empty: ");
  test::must(rig.open().save());
  REQUIRE(rig.loaded() == rig.contents);
  const std::string whole = test::read_text(rig.path);
  int damaged = 0;
  const auto check_starts_empty = [&](const std::string& file) {
    test::write_text(rig.path, file);
    CHECK(rig.loaded().empty());
    ++damaged;
  };
  for (std::size_t size = 0; size < whole.size(); ++size) check_starts_empty(whole.substr(0, size));
  CHECK(rig.log.count("truncated") == damaged);
  check_starts_empty(whole + '\0');
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string file = whole;
    file[bit / 8] = static_cast<char>(file[bit / 8] ^ 1 << bit % 8);
    check_starts_empty(file);
  }
  CHECK(rig.log.count("starts empty: ") == damaged);
  CHECK(rig.log.count("another GPU") == 8 * 8);
  CHECK(rig.log.count("another driver") == 8 * 20);
  CHECK(rig.log.count("pointer size") == 8 * 4);
}

TEST_CASE("data that the driver refuses leaves an empty cache") {
  Rig rig;
  rig.log.expect("vkCreatePipelineCache failed");
  rig.contents = "poison";
  test::must(rig.open().save());
  CHECK(rig.open().loaded_size() == 0);
}

TEST_CASE("a file of format 1 is read, and a driver's header of another device is not passed on") {
  VkPhysicalDeviceProperties device{0, 0x03020100, 0x13B5, 0x42, {}, {}, {}, {}, {}};
  std::ranges::fill(device.pipelineCacheUUID, 'u');
  using namespace std::string_literals;
  const std::string data = "\x20\0\0\0\1\0\0\0\xB5\x13\0\0\x42\0\0\0uuuuuuuuuuuuuuuupipelines"s;
  const std::string file = "vkeel-pc\1\0\0\0"s + static_cast<char>(sizeof(void*)) +
                           "\0\0\0\xB5\x13\0\0\x42\0\0\0\0\1\2\3"s + "uuuuuuuuuuuuuuuu\x29\0\0\0\0\0\0\0"s +
                           "\x1D\x7B\xA5\x85\x38\x4B\x90\xCE"s + data;
  CHECK(test::must(vkeel::detail::unwrap_cache(device, file)) == data);
  std::string foreign = data;
  foreign[20] = 'v';
  CHECK(vkeel::detail::unwrap_cache(device, vkeel::detail::cache_header(device, foreign) + foreign).failed());
}

#ifndef _WIN32
/// No file of this process can grow beyond the size while it lives.
class FileSizeLimit {
 public:
  FileSizeLimit(rlim_t size, void (*on_excess)(int)) : earlier_handler_(std::signal(SIGXFSZ, on_excess)) {
    getrlimit(RLIMIT_FSIZE, &earlier_);
    const rlimit limit{size, earlier_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &earlier_);
    static_cast<void>(std::signal(SIGXFSZ, earlier_handler_));
  }

 private:
  rlimit earlier_{};
  void (*earlier_handler_)(int);
};

TEST_CASE("the earlier file survives a full disk, and a kill in the middle of a save") {
  Rig rig;
  const PipelineCache cache = rig.open();
  test::must(cache.save());
  rig.contents.assign(100'000, 'x');
  const vkeel::Result<> on_full_disk = [&] {
    const FileSizeLimit limit{5000, SIG_IGN};
    return cache.save();
  }();
  CHECK(on_full_disk.error().code() == vkeel::ErrorCode::file_failed);
  CHECK_FALSE(std::filesystem::exists(rig.path + ".vkeel-new"));
  CHECK(rig.loaded() == "some pipelines");

  const pid_t child = fork();
  if (child == 0) {
    const FileSizeLimit limit{5000, [](int) { static_cast<void>(std::raise(SIGKILL)); }};
    static_cast<void>(cache.save());
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(WIFSIGNALED(status));
  CHECK(std::filesystem::file_size(rig.path + ".vkeel-new") == 5000);
  CHECK(rig.loaded() == "some pipelines");

  rig.contents = "short";
  test::must(cache.save());
  CHECK(rig.loaded() == "short");
  CHECK_FALSE(std::filesystem::exists(rig.path + ".vkeel-new"));
}
#endif

TEST_CASE("with two writers at once, the file is always one of theirs, whole") {
  const test::Folder folder;
  const std::string path = folder.file("cache");
  const std::string contents[] = {std::string(70'000, 'a'), std::string(30'000, 'b')};
  test::must(vkeel::detail::replace_file(path, {contents[0]}));
  std::atomic<int> mixed = 0;
  std::atomic<int> saved = 0;
  const auto write = [&](const std::string& own) {
    for (int i = 0; i < 60; ++i) {
      saved += vkeel::detail::replace_file(path, {own}) ? 1 : 0;
      const auto found = vkeel::detail::read_file(path, 100'000);
#ifdef _WIN32
      if (!found) continue;  // Windows lets nobody open a file while it is being replaced.
#endif
      mixed += found && (*found == contents[0] || *found == contents[1]) ? 0 : 1;
    }
  };
  std::thread other{write, contents[1]};
  write(contents[0]);
  other.join();
  CHECK(mixed == 0);
  CHECK(saved > 0);
}

}  // namespace
}  // namespace cache_tests
