// `AAssetManager`, which reads the folder that `--assets` names.
#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "ndk.hpp"

namespace phone {
namespace {

struct Asset {
  std::string path;
  std::string bytes;
  std::size_t at = 0;

  [[nodiscard]] long length() const { return static_cast<long>(bytes.size()); }
  [[nodiscard]] long left() const { return static_cast<long>(bytes.size() - at); }
  long seek(long offset, int from) {
    if (from != SEEK_SET) offset += from == SEEK_END ? length() : static_cast<long>(at);
    if (offset < 0 || offset > length()) return -1;
    at = static_cast<std::size_t>(offset);
    return offset;
  }
};

Asset* open_asset(void* /*manager*/, const char* name, int /*mode*/) {
  const std::string folder = from_environment("VKEEL_PHONE_ASSETS");
  const std::string path = folder + '/' + name;
  if (std::error_code error; folder.empty() || !std::filesystem::is_regular_file(path, error)) return nullptr;
  std::ostringstream bytes;
  bytes << std::ifstream{path, std::ios::binary}.rdbuf();
  return new Asset{path, std::move(bytes).str()};
}

/// As for an asset that is stored without compression.
template <class Offset>
int open_asset_descriptor(const Asset* asset, Offset* start, Offset* length) {
  *start = 0;
  *length = asset->length();
  return open(asset->path.c_str(), O_RDONLY | O_CLOEXEC);
}

struct AssetFolder {
  std::vector<std::string> files;
  std::size_t next = 0;
};

/// As on Android, it lists no folders, and one that is missing is empty.
AssetFolder* open_asset_folder(void* /*manager*/, const char* name) {
  auto* listing = new AssetFolder;
  const std::string folder = from_environment("VKEEL_PHONE_ASSETS");
  if (folder.empty()) return listing;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator{folder + '/' + name, error}) {
    if (entry.is_regular_file(error)) listing->files.push_back(entry.path().filename());
  }
  std::ranges::sort(listing->files);
  return listing;
}

}  // namespace

PHONE_NDK(24, AAssetManager_open, open_asset)
PHONE_NDK(24, AAsset_close, [](Asset* asset) { delete asset; })
PHONE_NDK(24, AAsset_getBuffer, [](const Asset* asset) { return asset->bytes.data(); })
PHONE_NDK(24, AAsset_getLength, [](const Asset* asset) { return asset->length(); })
PHONE_NDK(24, AAsset_getLength64, [](const Asset* asset) { return std::int64_t{asset->length()}; })
PHONE_NDK(24, AAsset_getRemainingLength, [](const Asset* asset) { return asset->left(); })
PHONE_NDK(24, AAsset_seek, [](Asset* asset, long offset, int from) { return asset->seek(offset, from); })
PHONE_NDK(24, AAsset_read, [](Asset* asset, char* to, std::size_t room) {
  const std::size_t count = asset->bytes.copy(to, room, asset->at);
  asset->at += count;
  return static_cast<int>(count);
})
PHONE_NDK(24, AAsset_getRemainingLength64, [](const Asset* asset) { return std::int64_t{asset->left()}; })
PHONE_NDK(24, AAsset_seek64,
          [](Asset* asset, std::int64_t offset, int from) { return std::int64_t{asset->seek(offset, from)}; })
PHONE_NDK(24, AAsset_isAllocated, [](const Asset*) { return 1; })
PHONE_NDK(24, AAsset_openFileDescriptor, &open_asset_descriptor<long>)
PHONE_NDK(24, AAsset_openFileDescriptor64, &open_asset_descriptor<std::int64_t>)

PHONE_NDK(24, AAssetManager_openDir, open_asset_folder)
PHONE_NDK(24, AAssetDir_close, [](AssetFolder* folder) { delete folder; })
PHONE_NDK(24, AAssetDir_rewind, [](AssetFolder* folder) { folder->next = 0; })
PHONE_NDK(24, AAssetDir_getNextFileName, [](AssetFolder* folder) {
  return folder->next < folder->files.size() ? folder->files[folder->next++].c_str() : nullptr;
})

}  // namespace phone
