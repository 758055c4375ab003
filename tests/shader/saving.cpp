// What the library's saves leave alone. The pipeline cache, the crash marker and a trace all use replace_file.
#include <doctest/doctest.h>

#include <vkeel/platform/detail/files.hpp>

#include "harness/folder.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace saving_tests {
namespace {

namespace fs = std::filesystem;
using vkeel::detail::replace_file;

TEST_CASE("saving a file leaves one of the same name with .tmp alone") {
  const test::Folder folder;
  test::write_text(folder.file("cache.tmp"), "mine");
  CHECK(replace_file(folder.file("cache"), {"new"}));
  CHECK(test::read_text(folder.file("cache.tmp")) == "mine");
}

#ifndef _WIN32
TEST_CASE("a saved file keeps its mode") {
  const test::Folder folder;
  const std::string path = folder.file("cache");
  test::write_text(path, "old");
  for (const fs::perms mode : {fs::perms{0600}, fs::perms{0775}, fs::perms{0400}}) {
    fs::permissions(path, mode);
    CHECK(replace_file(path, {"new"}));
    CHECK(fs::status(path).permissions() == mode);
  }
}

TEST_CASE("a save goes through links, also to a file that is not there yet") {
  const test::Folder folder;
  fs::create_directory(folder.file("other"));
  fs::create_symlink(folder.file("other/link"), folder.file("cache"));
  fs::create_symlink("real", folder.file("other/link"));
  for (const char* text : {"first", "second"}) {
    CHECK(replace_file(folder.file("cache"), {text}));
    CHECK(fs::is_symlink(folder.file("cache")));
    CHECK(test::read_text(folder.file("other/real")) == text);
  }
}

TEST_CASE("a save does not write through a link in the place of its temporary file") {
  const test::Folder folder;
  test::write_text(folder.file("other"), "mine");
  for (const char* name : {"cache.tmp", "cache.vkeel-new"}) fs::create_symlink("other", folder.file(name));
  CHECK(replace_file(folder.file("cache"), {"new"}).failed());
  CHECK(test::read_text(folder.file("other")) == "mine");
}

TEST_CASE("a save replaces no pipe or device") {
  const test::Folder folder;
  REQUIRE(mkfifo(folder.file("pipe").c_str(), 0600) == 0);
  CHECK(replace_file(folder.file("pipe"), {"new"}).failed());
  CHECK(fs::is_fifo(folder.file("pipe")));
}
#endif

}  // namespace
}  // namespace saving_tests
