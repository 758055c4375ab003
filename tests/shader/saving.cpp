// What the library's saves leave alone, and which paths it takes. Each file that it opens goes through these calls.
#include <doctest/doctest.h>

#include <vkeel/platform/detail/dynamic_library.hpp>
#include <vkeel/platform/detail/files.hpp>

#include "harness/folder.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace saving_tests {
namespace {

namespace fs = std::filesystem;
using vkeel::detail::read_file;
using vkeel::detail::remove_file;
using vkeel::detail::replace_file;

TEST_CASE("saving a file leaves one of the same name with .tmp alone") {
  const test::Folder folder;
  test::write_text(folder.file("cache.tmp"), "mine");
  CHECK(replace_file(folder.file("cache"), {"new"}));
  CHECK(test::read_text(folder.file("cache.tmp")) == "mine");
}

TEST_CASE("a UTF-8 path names the same file as it does for the standard library") {
  const test::Folder folder;
  const std::u8string_view name = u8"\u00E9\u65E5\U0001F600\U0010FFFD";
  const std::string path = folder.path() + "/" + std::string{name.begin(), name.end()};
  REQUIRE(replace_file(path, {"new"}));
  CHECK(fs::exists(fs::path{folder.path()} / name));
  CHECK(*read_file(path, 10) == "new");
  CHECK(remove_file(path));
  CHECK(folder.empty());
}

void check_refused(const std::string& path, std::string_view why) {
  const auto is_refusal = [&](const auto& result) {
    return result.failed() && result.error().code() == vkeel::ErrorCode::file_failed &&
           result.error().message().ends_with(why);
  };
  CHECK(is_refusal(read_file(path, 10)));
  CHECK(is_refusal(replace_file(path, {"new"})));
  CHECK(is_refusal(remove_file(path)));
}

TEST_CASE("a path with a null character is refused, and not cut short") {
  const test::Folder folder;
  test::write_text(folder.file("cache"), "mine");
  check_refused(folder.file("cache") + '\0' + "2", "has a null character");
  CHECK(test::read_text(folder.file("cache")) == "mine");
}

#ifdef _WIN32
TEST_CASE("a path that is not UTF-8 is an error value") {
  const test::Folder folder;
  // Latin-1, a sequence that is cut short, one that is too long, a surrogate, and a code above the last.
  for (const char* name : {"Jos\xE9s", "\xE6\x97", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    const std::string path = folder.path() + "/" + name;
    check_refused(path, "is not UTF-8");
    std::string why;
    const vkeel::detail::DynamicLibrary library{path.c_str(), why};
    CHECK(why.ends_with("is not UTF-8"));
  }
  CHECK(folder.empty());
}

TEST_CASE("a library is loaded by its UTF-8 path") {
  const test::Folder folder;
  fs::copy_file("C:/windows/system32/version.dll", fs::path{folder.path()} / u8"\u65E5.dll");
  std::string why;
  const vkeel::detail::DynamicLibrary library{(folder.path() + "\\\xE6\x97\xA5.dll").c_str(), why};
  CHECK(why.empty());
}
#else
TEST_CASE("outside Windows a path need not be UTF-8") {
  const test::Folder folder;
  CHECK(replace_file(folder.file("Jos\xE9"), {"new"}));
  CHECK(test::read_text(folder.file("Jos\xE9")) == "new");
}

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
