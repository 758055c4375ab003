// How late a pacer's sleep ends, beside the standard library's. It needs no Vulkan, so it is easy to build for Wine.
#include <algorithm>
#include <cstdio>
#include <thread>
#include <vector>
#include <vkeel/platform/detail/clock.hpp>

namespace {

template <class Sleep>
void measure(const char* name, const Sleep& sleep_until) {
  constexpr std::size_t sleeps = 1000;
  std::vector<double> errors;
  for (std::size_t i = 0; i < sleeps; ++i) {
    const vkeel::Time end = std::chrono::steady_clock::now() + std::chrono::microseconds{1000 + i * 9};
    sleep_until(end);
    errors.push_back(std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - end}.count());
  }
  std::ranges::sort(errors);
  std::printf("%-18s wakes late by %.2f ms at least, %.2f in the median and %.2f at the 99th percentile\n", name,
              errors.front(), errors[sleeps / 2], errors[sleeps * 99 / 100]);
}

}  // namespace

int main() {
  measure("vkeel", [](vkeel::Time end) { vkeel::detail::sleep_until({}, end); });
  measure("std::this_thread", [](vkeel::Time end) { std::this_thread::sleep_until(end); });
}
