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
  void (*begin_)(const char*) = find_in_ndk<void (*)(const char*)>("ATrace_beginSection");
  void (*end_)() = find_in_ndk<void (*)()>("ATrace_endSection");
};

}  // namespace vkeel::detail
