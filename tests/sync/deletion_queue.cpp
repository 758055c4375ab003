#include <doctest/doctest.h>

#include <array>
#include <memory>
#include <string>
#include <vkeel/sync/deletion_queue.hpp>

TEST_CASE("deferred calls run once each, in the order they came, when their ticket is passed") {
  std::string order;
  vkeel::DeletionQueue trash;
  trash.defer(1, [&] { order += 'a'; });
  trash.defer(3, [&] { order += 'b'; });
  trash.defer(2, [&] { order += 'c'; });
  trash.collect(0);
  CHECK(order.empty());
  trash.collect(2);
  CHECK(order == "a");
  CHECK(trash.size() == 2);
  trash.collect(3);
  trash.defer(4, [&] { order += 'd'; });
  trash.collect(9);
  CHECK(order == "abcd");
  CHECK(trash.size() == 0);
}

TEST_CASE("unstamped objects stay until they are stamped, and keep their first stamp") {
  std::string order;
  vkeel::detail::DeletionList trash;
  trash.defer(vkeel::detail::DeletionList::unstamped, [&] { order += 'a'; });
  trash.defer(1, [&] { order += 'b'; });
  trash.collect(1000);
  CHECK(order.empty());
  trash.stamp(5);
  trash.defer(vkeel::detail::DeletionList::unstamped, [&] { order += 'c'; });
  trash.stamp(6);
  trash.collect(5);
  CHECK(order == "ab");
  trash.collect(6);
  CHECK(order == "abc");
}

TEST_CASE("large, over-aligned and move-only objects can be retired") {
  struct Large {
    std::shared_ptr<int> share;
    std::array<char, 200> padding{};
  };
  struct alignas(64) Aligned {
    std::shared_ptr<int> share;
  };
  const auto share = std::make_shared<int>();
  vkeel::DeletionQueue trash;
  trash.retire(1, Large{share});
  trash.retire(1, Aligned{share});
  trash.retire(2, std::make_unique<Large>(Large{share}));
  CHECK(share.use_count() == 4);
  trash.collect(1);
  CHECK(share.use_count() == 2);
}

TEST_CASE("an object may retire another as it goes, also while the queue is destroyed") {
  std::string order;
  {
    vkeel::DeletionQueue trash;
    trash.defer(1, [&] { trash.defer(2, [&] { trash.defer(3, [&] { order += 'z'; }); }); });
    trash.collect(1);
    CHECK(trash.size() == 1);
    CHECK(order.empty());
  }
  CHECK(order == "z");
}

TEST_CASE("assigning a deletion queue empties the old one and takes over the other's objects") {
  std::string order;
  vkeel::detail::DeletionList first;
  vkeel::detail::DeletionList second;
  first.defer(1, [&] { order += 'a'; });
  second.defer(vkeel::detail::DeletionList::unstamped, [&] { order += 'b'; });
  first = std::move(second);
  CHECK(order == "a");
  first.stamp(1);
  first.collect(1);
  CHECK(order == "ab");
}

TEST_CASE("a deletion queue reuses its storage") {
  struct Witness {
    const void** place;
    ~Witness() { *place = this; }
  };
  const void* first = nullptr;
  const void* second = nullptr;
  vkeel::DeletionQueue trash;
  trash.retire(1, Witness{&first});
  trash.collect(1);
  trash.retire(2, Witness{&second});
  trash.collect(2);
  CHECK(first == second);
}
