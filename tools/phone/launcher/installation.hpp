// Puts the layer into the Vulkan loader of the programs that this one starts.
#pragma once

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "../layer/exports.hpp"
#include "../model/personality.hpp"

namespace phone {

inline void set_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

/// Makes SwiftShader, which comes with Chromium and Chrome, the only driver of the programs that this one starts.
inline void choose_swiftshader() {
  for (const char* folder : {"/usr/lib/chromium", "/usr/lib64/chromium-browser", "/opt/google/chrome"}) {
    const std::string manifest = std::string{folder} + "/vk_swiftshader_icd.json";
    if (!std::filesystem::exists(manifest)) continue;
    for (const char* name : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) set_variable(name, manifest);
    return;
  }
  throw std::runtime_error{
      "SwiftShader was not found. Install Chromium (on Debian, chromium-common), or set "
      "VK_ICD_FILENAMES to your own copy's vk_swiftshader_icd.json and leave --swiftshader out"};
}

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
    // Otherwise a loader that was built for Linux refuses VK_KHR_android_surface.
    set_variable("VK_LOADER_DISABLE_INST_EXT_FILTER", "1");
    for (const char* each : {"reports", "files", "lib"}) std::filesystem::create_directory(folder_ / each);
    set_variable("VKEEL_PHONE_REPORTS", file("reports"));
  }
  Installation(const Installation&) = delete;
  Installation& operator=(const Installation&) = delete;
  ~Installation() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string file(const char* name) const { return (folder_ / name).string(); }

  /// Lets `dlopen` find the stand-ins under Android's names.
  void add_android_libraries() const {
    const std::filesystem::path layer = std::getenv("VKEEL_PHONE_LIBRARY");
    for (const char* name : {"libandroid.so", "liblog.so", "libnativewindow.so"})
      create_symlink(layer, folder_ / "lib" / name);
    create_symlink(layer.parent_path() / "libvkeel-phone-vulkan.so", folder_ / "lib/libvulkan.so");
    const char* others = std::getenv("LD_LIBRARY_PATH");
    set_variable("LD_LIBRARY_PATH", file("lib") + ':' + layer.parent_path().string() +
                                        (others != nullptr && *others != '\0' ? ':' + std::string{others} : ""));
  }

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

}  // namespace phone
