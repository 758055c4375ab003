// Sections in Android's system trace. Elsewhere they do nothing.
#pragma once

#include "dynamic_library.hpp"

namespace vkeel::detail {

class ATrace {
 public:
  void begin(const char* name) const {
    if (begin_ != nullptr) begin_(name);
  }
  void end() const {
    if (end_ != nullptr) end_();
  }

 private:
  void (*begin_)(const char*) = reinterpret_cast<void (*)(const char*)>(find_in_ndk("ATrace_beginSection"));
  void (*end_)() = reinterpret_cast<void (*)()>(find_in_ndk("ATrace_endSection"));
};

}  // namespace vkeel::detail
