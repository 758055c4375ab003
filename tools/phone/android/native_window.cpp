// `ANativeWindow` with its frame-rate votes, and `AConfiguration`.
#include <cerrno>
#include <cmath>

#include "../layer/exports.hpp"
#include "ndk.hpp"

namespace phone {
namespace {

/// The voter gets the lowest divisor of the display's rate that is at least its vote and at least 30.
Nanos stride_for(float rate, Nanos period) {
  if (rate == 0) return 1;
  return std::max<Nanos>(
      1, static_cast<Nanos>(1.01e9 / static_cast<double>(period) / std::max(static_cast<double>(rate), 30.0)));
}

std::int32_t vote(const char* name, const NativeWindow* window, float rate) {
  const Serving phone{name};
  if (window == nullptr || !std::isfinite(rate) || rate < 0) return -EINVAL;
  if (!window->usable(*phone, name)) return -ENODEV;
  std::deque<float>& votes = phone->services.votes;
  phone->services.standing_vote = rate;
  if (rate > 0) votes.push_back(rate);
  if (votes.size() > Services::most_votes) votes.pop_front();
  if (phone->services.votes_throttle && is_from_level(34))
    phone->timeline.set_stride(phone->clock.now(), stride_for(rate, phone->period()));
  return 0;
}

std::int32_t measure(const char* name, const NativeWindow* window, std::uint32_t Size::* side) {
  const Locked phone;
  return window->usable(*phone, name) ? static_cast<std::int32_t>(phone->window.shape().size.*side) : -ENODEV;
}

/// An `AConfiguration` has the window's size as it was when it was read.
using Configuration = Size;
constexpr std::uint32_t dots_per_inch = 420;

}  // namespace

NativeWindow* NativeWindow::current(const Phone& phone) {
  static auto* const all = new std::map<std::uint64_t, NativeWindow>;
  return &all->try_emplace(phone.window.identity(), phone.window.identity()).first->second;
}

bool NativeWindow::usable(Phone& phone, const char* call) const {
  const bool alive = phone.window.alive() && phone.window.identity() == identity;
  if (!alive && process.hosts_activity) phone.tally.broke(rule::window_gone, call);
  return alive;
}

PHONE_NDK(24, ANativeWindow_acquire, [](NativeWindow* window) {
  const Locked phone;
  ++window->references;
})
PHONE_NDK(24, ANativeWindow_release, [](NativeWindow* window) {
  const Locked phone;
  if (window->references == 0) {
    phone->tally.broke(rule::window_release, name);
  } else {
    --window->references;
  }
})
PHONE_NDK(24, ANativeWindow_getWidth, [](const NativeWindow* window) { return measure(name, window, &Size::width); })
PHONE_NDK(24, ANativeWindow_getHeight, [](const NativeWindow* window) { return measure(name, window, &Size::height); })
PHONE_NDK(24, ANativeWindow_getFormat, [](NativeWindow*) { return 1; })  // RGBA_8888.
PHONE_NDK(24, ANativeWindow_setBuffersGeometry, [](NativeWindow*, int, int, int) {
  const Serving counted{name};
  return 0;
})
PHONE_NDK(26, ANativeWindow_setBuffersTransform, [](NativeWindow*, std::int32_t) { return empty_answer(name); })
PHONE_NDK(28, ANativeWindow_setBuffersDataSpace, [](NativeWindow*, std::int32_t) { return empty_answer(name); })
PHONE_NDK(28, ANativeWindow_getBuffersDataSpace, [](NativeWindow*) { return empty_answer(name); })
PHONE_NDK(30, ANativeWindow_setFrameRate,
          [](const NativeWindow* window, float rate, std::int8_t) { return vote(name, window, rate); })
PHONE_NDK(31, ANativeWindow_setFrameRateWithChangeStrategy,
          [](const NativeWindow* window, float rate, std::int8_t, std::int8_t) { return vote(name, window, rate); })

// An English phone of normal size, with a touch screen and no keys.
PHONE_NDK(24, AConfiguration_new, [] { return new Configuration; })
PHONE_NDK(24, AConfiguration_delete, [](Configuration* all) { delete all; })
PHONE_NDK(24, AConfiguration_copy, [](Configuration* to, const Configuration* from) { *to = *from; })
PHONE_NDK(24, AConfiguration_fromAssetManager, [](Configuration* all, void*) { *all = Locked()->window.shape().size; })
PHONE_NDK(24, AConfiguration_getOrientation, [](const Configuration* all) { return all->width > all->height ? 2 : 1; })
PHONE_NDK(24, AConfiguration_getScreenWidthDp,
          [](const Configuration* all) { return all->width * 160 / dots_per_inch; })
PHONE_NDK(24, AConfiguration_getScreenHeightDp,
          [](const Configuration* all) { return all->height * 160 / dots_per_inch; })
PHONE_NDK(24, AConfiguration_getDensity, [](Configuration*) { return dots_per_inch; })
PHONE_NDK(24, AConfiguration_getSdkVersion, [](Configuration*) { return current_personality().level; })
PHONE_NDK(24, AConfiguration_getLanguage,
          [](Configuration*, char* letters) { std::string_view{"en"}.copy(letters, 2); })
PHONE_NDK(24, AConfiguration_getCountry, [](Configuration*, char* letters) { std::string_view{"US"}.copy(letters, 2); })
PHONE_NDK(24, AConfiguration_getMcc, [](Configuration*) { return 0; })
PHONE_NDK(24, AConfiguration_getMnc, [](Configuration*) { return 0; })
PHONE_NDK(24, AConfiguration_getTouchscreen, [](Configuration*) { return 3; })
PHONE_NDK(24, AConfiguration_getKeyboard, [](Configuration*) { return 1; })
PHONE_NDK(24, AConfiguration_getNavigation, [](Configuration*) { return 1; })
PHONE_NDK(24, AConfiguration_getKeysHidden, [](Configuration*) { return 3; })
PHONE_NDK(24, AConfiguration_getNavHidden, [](Configuration*) { return 2; })
PHONE_NDK(24, AConfiguration_getScreenSize, [](Configuration*) { return 2; })
PHONE_NDK(24, AConfiguration_getScreenLong, [](Configuration*) { return 2; })
PHONE_NDK(24, AConfiguration_getUiModeType, [](Configuration*) { return 1; })
PHONE_NDK(24, AConfiguration_getUiModeNight, [](Configuration*) { return 1; })

}  // namespace phone

extern "C" void* vkeel_phone_window() { return phone::NativeWindow::current(*phone::Locked{}); }

extern "C" int vkeel_phone_check_window(const void* window) {
  const phone::Locked phone;
  if (window == nullptr) return phone->personality.cannot_connect();
  return static_cast<const phone::NativeWindow*>(window)->usable(*phone, "vkCreateAndroidSurfaceKHR")
             ? 0
             : phone->personality.cannot_connect();
}
