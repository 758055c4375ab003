#include <doctest/doctest.h>

#include <memory>
#include <vkeel/core/detail/failure.hpp>
#include <vkeel/core/result.hpp>
#include <vkeel/extras/or_throw.hpp>

namespace result_tests {
namespace {

using namespace vkeel;

TEST_CASE("a result holds a value, which may be move-only, or an error") {
  Result<std::unique_ptr<int>> good{std::make_unique<int>(7)};
  REQUIRE(static_cast<bool>(good));
  CHECK_FALSE(good.failed());
  const std::unique_ptr<int> taken = *std::move(good);
  CHECK(*taken == 7);

  const Result<bool> bad{Error{ErrorCode::unsupported, "why"}};
  CHECK_FALSE(static_cast<bool>(bad));
  REQUIRE(bad.failed());
  CHECK(bad.error().message() == "why");
  CHECK(bad.error().result() == VK_SUCCESS);
  CHECK(static_cast<bool>(Result<bool>{false}));
  CHECK(static_cast<bool>(Result<>{}));
}

TEST_CASE("or_throw gives a value, lets a skip pass, and throws an error with its message") {
  CHECK(*or_throw(Result<std::unique_ptr<int>>{std::make_unique<int>(7)}) == 7);
  CHECK(or_throw(Outcome<int>{Skip::timeout}).skipped() == Skip::timeout);
  const Error error{ErrorCode::unsupported, "why"};
  CHECK_THROWS_WITH_AS(or_throw(Result<>{error}), "why", Exception);
  CHECK_THROWS_WITH_AS(or_throw(Outcome<int>{error}), "why", Exception);
}

TEST_CASE("a skipped outcome has no value and has not failed, also after it is passed on") {
  const Outcome<int> skipped = detail::pass_on<int>(Outcome<>{Skip::zero_size});
  CHECK_FALSE(static_cast<bool>(skipped));
  CHECK_FALSE(skipped.failed());
  CHECK(skipped.skipped() == Skip::zero_size);
  CHECK(Outcome<int>{3}.skipped() == Skip::none);
  CHECK(detail::pass_on<int>(Outcome<>{Error{ErrorCode::device_lost, ""}}).failed());
  CHECK(detail::check_wait("wait", VK_NOT_READY).skipped() == Skip::timeout);
}

TEST_CASE("a failed call is named, and sorted by what the caller can do about it") {
  const Error lost = detail::call_failed("vkQueueSubmit", VK_ERROR_DEVICE_LOST);
  CHECK(lost.code() == ErrorCode::device_lost);
  CHECK(lost.result() == VK_ERROR_DEVICE_LOST);
  CHECK(lost.message() == "vkQueueSubmit failed with VK_ERROR_DEVICE_LOST");
  CHECK(detail::call_failed("f", VK_ERROR_OUT_OF_HOST_MEMORY).code() == ErrorCode::out_of_memory);
  CHECK(detail::call_failed("f", VK_ERROR_OUT_OF_DEVICE_MEMORY).code() == ErrorCode::out_of_memory);
  CHECK(detail::call_failed("f", VK_ERROR_FRAGMENTED_POOL).message() == "f failed with VkResult -12");
}

}  // namespace
}  // namespace result_tests
