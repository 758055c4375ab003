// The phone's one window: its true shape, and the shape that a connected client has been told.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <map>
#include <utility>

#include "clock.hpp"

namespace phone {

/// Mirror left to right first, then turn clockwise.
struct Turn {
  unsigned quarters = 0;
  bool mirrored = false;

  [[nodiscard]] VkSurfaceTransformFlagBitsKHR flag() const {
    return static_cast<VkSurfaceTransformFlagBitsKHR>((mirrored ? 0x10U : 0x1U) << quarters);
  }
  /// `INHERIT` acts as the identity.
  [[nodiscard]] static Turn of(VkSurfaceTransformFlagBitsKHR flag) {
    for (unsigned i = 0; i < 8; ++i) {
      if (const Turn turn{i % 4, i >= 4}; turn.flag() == flag) return turn;
    }
    return {};
  }
  [[nodiscard]] bool sideways() const { return quarters % 2 == 1; }
  friend bool operator==(const Turn&, const Turn&) = default;
};

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  [[nodiscard]] Size turned(bool sideways) const { return sideways ? Size{height, width} : *this; }
  /// Whether it is smaller than the other, and has its shape but for rounding.
  [[nodiscard]] bool is_miniature_of(Size other) const {
    const std::int64_t skew = std::int64_t{width} * other.height - std::int64_t{height} * other.width;
    return width < other.width && height < other.height &&
           std::cmp_less_equal(std::max(skew, -skew), other.width + other.height);
  }
  friend bool operator==(const Size&, const Size&) = default;
};

struct Shape {
  Size size{1080, 2400};  ///< As the user sees it.
  Turn turn;
};

/// The time that a present asks for, or 0 for none. Android reads it as a signed number.
constexpr Nanos asked_time(std::uint64_t given) {
  constexpr std::uint64_t automatic = std::uint64_t{1} << 63U;
  if (given == automatic) return 0;
  return given > automatic ? 1 : bounded(given);
}

class Window {
 public:
  /// After a change, the size reaches clients so many presents after the transform; if negative, before it.
  int skew = 0;
  /// Which quarter turns the app's orientation lock allows.
  std::bitset<4> rotations = 0b1111;
  /// Its surfaces, by the X11 window that each was made for; 0 for any other kind. Null stands for EGL's.
  std::map<std::uint64_t, const struct Surface*> surfaces;
  bool awaits_frame = false;  ///< It has come back, and nothing has been drawn since.
  // These two outlast swapchains and surfaces.
  Nanos desired_time = 0;
  bool in_mailbox_mode = false;

  /// Takes a present's desired time. Zero leaves the one before, and 2^63, the window's "automatic", clears it.
  void desire(std::uint64_t time) {
    if (time != 0) desired_time = asked_time(time);
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  void reshape(const Shape& shape) {
    shape_ = shape;
    size_delay_ = skew > 0 ? skew + 1 : 0;
    turn_delay_ = skew < 0 ? 1 - skew : 0;
  }
  void turn_to(Turn turn) {
    if (rotations[turn.quarters]) reshape({shape_.size.turned(turn.sideways() != shape_.turn.sideways()), turn});
  }

  /// A window that comes back is another window, so the surfaces of the old one stay dead.
  [[nodiscard]] std::uint64_t identity() const { return identity_; }
  [[nodiscard]] bool alive() const { return alive_; }
  void lose() { alive_ = false; }
  void regain() {
    if (std::exchange(alive_, true)) return;
    ++identity_;
    surfaces.clear();
    awaits_frame = true;
    desired_time = 0;
    in_mailbox_mode = false;
  }

  void count_present() {
    awaits_frame = false;
    size_delay_ = std::max(size_delay_ - 1, 0);
    turn_delay_ = std::max(turn_delay_ - 1, 0);
  }
  /// Brings a client's cache up to date, as far as the news has come.
  void tell(Shape& cached) const {
    if (size_delay_ == 0) cached.size = shape_.size;
    if (turn_delay_ == 0) cached.turn = shape_.turn;
  }

 private:
  Shape shape_;
  std::uint64_t identity_ = 1;
  bool alive_ = true;
  int size_delay_ = 0;
  int turn_delay_ = 0;
};

}  // namespace phone
