#ifdef __linux__
#include <dlfcn.h>

#include <cstdlib>

#include "fake_driver.hpp"

namespace linux_loader_tests {
namespace {

using namespace test;
using namespace vkeel;

/// Sets an environment variable while it lives.
class Variable {
 public:
  Variable(const char* name, const char* value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value, 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

template <class Function>
std::string library_of(Function function) {
  Dl_info info{};
  REQUIRE(dladdr(reinterpret_cast<void*>(function), &info) != 0);
  return info.dli_fname;
}

TEST_CASE("a missing library, or one that is not Vulkan, is an error that names the file") {
  CHECK(refused(Loader::open("libno-vulkan.so"), ErrorCode::no_library)
            .message()
            .starts_with("no Vulkan library could be opened: libno-vulkan.so"));
  CHECK(refused(Loader::open("libm.so.6"), ErrorCode::no_library)
            .message()
            .ends_with("libm.so.6 has no vkGetInstanceProcAddr"));
}

TEST_CASE("the library is opened by its versioned name, and is not linked") {
  const Loader loader = must(Loader::open());
  CHECK(library_of(loader.get_instance_proc_addr()).ends_with("/libvulkan.so.1"));
  CHECK(dlsym(RTLD_DEFAULT, "vkGetInstanceProcAddr") == nullptr);
}

TEST_CASE("the real loader with no driver says so, even if a driver's extension was required") {
  const Variable older{"VK_ICD_FILENAMES", "/no/such/driver.json"};
  const Variable newer{"VK_DRIVER_FILES", "/no/such/driver.json"};
  CHECK(refused(Context::create(), ErrorCode::no_driver).result() == VK_ERROR_INCOMPATIBLE_DRIVER);
  refused(Context::create({.instance = {.extensions = {"VK_KHR_surface"}}}), ErrorCode::no_driver);
}

TEST_CASE("device calls go straight to the driver") {
  const Context context = must(Context::create({.headless = true}));
  const Dispatcher& table = context.gpu().dispatch();
  const std::string loader = library_of(table.vkGetInstanceProcAddr);
  CHECK(library_of(table.vkGetInstanceProcAddr(context.gpu().instance, "vkCmdDraw")) == loader);
  CHECK(library_of(table.vkCmdDraw) != loader);
  CHECK(library_of(table.vkQueueSubmit) != loader);
}

}  // namespace
}  // namespace linux_loader_tests
#endif
