// Every *.json in and below a folder.
#pragma once

#include <filesystem>
#include <future>
#include <mutex>
#include <set>
#include <thread>

#include "../common/unicode.hpp"
#include "output.hpp"

namespace info {

class ReportFolder {
 public:
  std::size_t unreadable = 0;
  std::size_t passed_over = 0;  ///< Files that are not named *.json.

  explicit ReportFolder(const std::string& folder) { enter(folder); }

  /// Calls `read(path)` from several threads. It gives a `Result<>`, and one that failed is named and counted.
  template <class Read>
  void read_all(const Read& read) {
    const auto work = [&] {
      for (std::string path = next_file(); !path.empty(); path = next_file()) {
        const vkeel::Result<> done = read(path);
        const std::scoped_lock guard{mutex_};
        if (!done) give_up(done.error().message());
      }
    };
    std::vector<std::future<void>> helpers(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    for (std::future<void>& helper : helpers) helper = std::async(std::launch::async, work);
    for (std::future<void>& helper : helpers) helper.get();
  }

 private:
  /// Links are followed, and each folder is read once.
  void enter(const std::filesystem::path& folder) {
    std::error_code error;
    if (!entered_.insert(canonical(folder, error)).second) return;
    open_.emplace_back(folder, error);
    if (error) give_up("cannot read " + folder.string() + ": " + error.message());
  }

  void give_up(const std::string& message) {
    ++unreadable;
    complain(message);
  }

  /// Empty at the end.
  std::string next_file() {
    const std::scoped_lock guard{mutex_};
    while (!open_.empty()) {
      if (open_.back() == std::filesystem::directory_iterator{}) {
        open_.pop_back();
        continue;
      }
      const std::filesystem::directory_entry entry = *open_.back()++;
      std::error_code broken_link;
      if (entry.is_directory(broken_link)) {
        enter(entry);
      } else if (tools::lower_case(entry.path().extension().string()) != ".json") {
        ++passed_over;
      } else if (entry.is_other(broken_link)) {
        give_up("cannot read " + entry.path().string() + ": it is not a file");  // A pipe could wait for ever.
      } else {
        return entry.path().string();
      }
    }
    return {};
  }

  std::vector<std::filesystem::directory_iterator> open_;
  std::set<std::filesystem::path> entered_;
  std::mutex mutex_;
};

}  // namespace info
