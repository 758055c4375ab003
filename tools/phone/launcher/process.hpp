// Running a program with the layer in its Vulkan loader.
#pragma once

#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>
#include <vector>

#include "../layer/exports.hpp"
#include "../model/personality.hpp"

namespace phone {

inline void set_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

/// A temporary folder with the layer's manifest. While it exists, programs that this one starts run on the phone.
class Installation {
 public:
  Installation() {
    std::string name = (std::filesystem::temp_directory_path() / "vkeel-phone-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::system_error{errno, std::generic_category(), "cannot make " + name};
    folder_ = name;

    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&vkeel_phone_run), &library);
    const std::string path = std::filesystem::canonical(library.dli_fname).string();
    std::filesystem::create_directories(folder_ / "vulkan/implicit_layer.d");
    std::ofstream{folder_ / "vulkan/implicit_layer.d/vkeel-phone.json"} << manifest(path);

    const char* others = std::getenv("XDG_DATA_DIRS");
    set_variable("XDG_DATA_DIRS",
                 name + ':' + (others != nullptr && *others != '\0' ? others : "/usr/local/share:/usr/share"));
    set_variable("VKEEL_PHONE_LIBRARY", path);
    set_variable("VKEEL_PHONE_REPORT", report().string());
  }
  Installation(const Installation&) = delete;
  Installation& operator=(const Installation&) = delete;
  ~Installation() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::filesystem::path report() const { return folder_ / "report.json"; }

 private:
  static nlohmann::json manifest(const std::string& library) {
    nlohmann::json extensions;
    for (const std::string& name : Personality{99}.instance_extensions()) {
      extensions.push_back({{"name", name}, {"spec_version", "1"}});
    }
    return {{"file_format_version", "1.1.2"},
            {"layer",
             {{"name", "VK_LAYER_VKEEL_phone"},
              {"type", "GLOBAL"},
              {"library_path", library},
              {"api_version", "1.4.0"},
              {"implementation_version", "1"},
              {"description", "A simulated Android phone"},
              {"disable_environment", {{"VKEEL_PHONE_DISABLE", "1"}}},
              {"instance_extensions", extensions},
              {"functions", {{"vkNegotiateLoaderLayerInterfaceVersion", "vkeel_phone_negotiate"}}},
              {"pre_instance_functions",
               {{"vkEnumerateInstanceVersion", "vkeel_phone_version"},
                {"vkEnumerateInstanceLayerProperties", "vkeel_phone_layers"},
                {"vkEnumerateInstanceExtensionProperties", "vkeel_phone_extensions"}}}}}};
  }

  std::filesystem::path folder_;
};

/// Gives its exit code, or 128 plus the signal that ended it. A request to stop is passed on to it.
inline int run_program(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  // Blocked before the program exists, so that no request slips through and leaves it running alone.
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGCHLD}) sigaddset(&awaited, number);
  std::signal(SIGCHLD, SIG_DFL);  // A parent that ignores it would hide the exit code.
  sigset_t inherited;
  sigprocmask(SIG_BLOCK, &awaited, &inherited);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &inherited);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], nullptr, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error{error, std::generic_category(), "cannot run " + command.front()};

  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (const int number = sigwaitinfo(&awaited, nullptr); number > 0 && number != SIGCHLD) kill(child, number);
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace phone
