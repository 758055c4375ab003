#include "report_files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

#include "phone.hpp"

namespace phone {
namespace {

struct ReportFiles {
  pid_t owner = getpid();
  std::string stem;  ///< Empty off the launcher. Names sort by when their process came.
  std::uint64_t* frames = nullptr;

  ReportFiles() {
    const std::string folder = from_environment("VKEEL_PHONE_REPORTS");
    if (folder.empty()) return;
    stem = folder + '/' + std::to_string(never + Clock{}.now()) + '-' + std::to_string(owner);
    const int file = open((stem + ".frames").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) return;
    void* memory = ftruncate(file, sizeof *frames) == 0
                       ? mmap(nullptr, sizeof *frames, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    close(file);
    if (memory != MAP_FAILED) frames = static_cast<std::uint64_t*>(memory);
  }
};

const ReportFiles& report_files() {
  static const auto* const only = new ReportFiles;  // Never freed: Vulkan calls can come from static destructors.
  return *only;
}

}  // namespace

void publish_report(const std::string& json) {
  const ReportFiles& files = report_files();
  // A child of fork has its parent's counts, which must not be told twice.
  if (files.stem.empty() || files.owner != getpid()) return;
  if (std::ofstream{files.stem + ".new"} << json << std::flush)
    std::rename((files.stem + ".new").c_str(), (files.stem + ".json").c_str());
}

void publish_frames(std::uint64_t frames) {
  if (std::uint64_t* shared = report_files().frames) *shared = frames;
}

void publish_validation_is_on() {
  if (const std::string& stem = report_files().stem; !stem.empty())
    std::ofstream{stem + ".validation", std::ios::app}.flush();
}

void publish_validation_error(const std::string& id, const std::string& text) {
  constexpr std::uint64_t most_counted = 1000;
  static std::mutex mutex;
  static auto* const counts = new std::map<std::string, std::uint64_t>;  // Never freed, like the files.
  const std::scoped_lock guard{mutex};
  const std::uint64_t count = ++(*counts)[id];
  if (report_files().stem.empty() || count > most_counted) return;
  std::string line = count == 1 ? id + '\t' + text : id;
  std::ranges::replace(line, '\n', ' ');
  std::ofstream{report_files().stem + ".validation", std::ios::app} << line + '\n';
}

void Phone::write_report(bool is_final) {
  tally.has_news = false;
  if (process.has_ended && !is_final) return;
  publish_frames(tally.frames);
  publish_report(report_json(is_final || tally.live_objects["VkInstance"] == 0));
}

}  // namespace phone
