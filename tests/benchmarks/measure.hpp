// Timing vkeel and a baseline side by side.
#pragma once

#include <algorithm>
#include <ctime>
#include <vector>

namespace bench {

struct Pair {
  double vkeel = 0;
  double baseline = 0;
};

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

template <class Run>
double nanoseconds(clockid_t clock, const Run& run) {
  timespec start{};
  timespec end{};
  clock_gettime(clock, &start);
  run();
  clock_gettime(clock, &end);
  return 1e9 * static_cast<double>(end.tv_sec - start.tv_sec) + static_cast<double>(end.tv_nsec - start.tv_nsec);
}

/// Runs the two in turns, each going first as often as the other. It gives the baseline's median, and that times the
/// median of the turns' ratios, so that a machine whose speed drifts does not show.
template <class Ours, class Theirs>
Pair side_by_side(std::size_t turns, const Ours& ours, const Theirs& theirs) {
  std::vector<double> ratios(turns);
  std::vector<double> baselines(turns);
  for (std::size_t turn = 0; turn < turns; ++turn) {
    if (turn % 2 == 0) baselines[turn] = theirs();
    const double own = ours();
    if (turn % 2 == 1) baselines[turn] = theirs();
    ratios[turn] = own / baselines[turn];
  }
  return {median(ratios) * median(baselines), median(baselines)};
}

}  // namespace bench
