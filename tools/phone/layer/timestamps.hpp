// What a device's timestamp queries read on the virtual clock. All of it is guarded by the phone's lock.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "submissions.hpp"

namespace phone {

class Timestamps {
 public:
  using Query = std::pair<VkQueryPool, std::uint32_t>;

  double period = 1;  ///< The device's nanoseconds for a tick.
  std::uint64_t valid_bits = UINT64_MAX;

  [[nodiscard]] std::uint64_t ticks(Nanos time) const {
    return static_cast<std::uint64_t>(static_cast<long double>(time) / period) & valid_bits;
  }

  void begin(VkCommandBuffer commands) { recorded_.erase(commands); }
  void record(VkCommandBuffer commands, Query query) { recorded_[commands].push_back(query); }
  void include(VkCommandBuffer commands, VkCommandBuffer secondary) {
    for (const Query& query : recorded_in({&secondary, 1})) record(commands, query);
  }

  /// The batch's first timestamp is at its start, its last at its end, and the rest are spread evenly between.
  void run(std::span<const VkCommandBuffer> batch, const Work& work) {
    const std::vector<Query> queries = recorded_in(batch);
    const auto gaps = std::max<Nanos>(std::ssize(queries) - 1, 1);
    Nanos after = std::ssize(queries);
    for (const Query& query : queries) written_[query] = work.end - (work.end - work.start) * --after / gaps;
  }
  [[nodiscard]] bool has_written(VkQueryPool pool) const {
    const auto found = written_.lower_bound({pool, 0});
    return found != written_.end() && found->first.first == pool;
  }
  [[nodiscard]] std::optional<Nanos> time_of(const Query& query) const {
    return written_.contains(query) ? std::optional{written_.at(query)} : std::nullopt;
  }

  /// This also bounds what is kept of command buffers that have been freed.
  void forget(VkQueryPool pool) {
    std::erase_if(written_, [&](const auto& each) { return each.first.first == pool; });
    std::erase_if(recorded_,
                  [&](const auto& each) { return std::ranges::count(each.second, pool, &Query::first) != 0; });
  }

 private:
  [[nodiscard]] std::vector<Query> recorded_in(std::span<const VkCommandBuffer> batch) const {
    std::vector<Query> queries;
    for (VkCommandBuffer commands : batch) {
      const auto found = recorded_.find(commands);
      if (found != recorded_.end()) queries.insert(queries.end(), found->second.begin(), found->second.end());
    }
    return queries;
  }

  std::map<VkCommandBuffer, std::vector<Query>> recorded_;
  std::map<Query, Nanos> written_;
};

}  // namespace phone
