// What `wayland_gate` gives.
#pragma once

#include "../time.hpp"
#include "pinned.hpp"

namespace vkeel::detail {

/// For a window system on which a FIFO present blocks for as long as the window is out of sight, as Wayland's does.
class PresentGate : Pinned {
 public:
  virtual ~PresentGate() = default;

  /// False if a present would still block after the timeout.
  virtual bool wait(Duration timeout) = 0;
  /// Just before a present, once `wait` has given true.
  virtual void presenting() = 0;
};

}  // namespace vkeel::detail
