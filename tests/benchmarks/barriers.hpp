// Tracked uses beside the same barriers by hand, on a dispatch table that does nothing.
#pragma once

#include <stdexcept>
#include <vkeel/sync/tracking.hpp>

namespace bench {

class Barriers {
 public:
  /// Each makes two calls, so that a tracked resource goes to and fro.
  struct Case {
    const char* name;
    bool records;
    void (*twice)(Barriers&);
  };
  static const Case cases[9];

  explicit Barriers(bool synchronization2) {
    device_.sync.synchronization2 = synchronization2 ? vkeel::Provided::core : vkeel::Provided::no;
  }

  /// 10,000 calls.
  void run(const Case& which) {
    image_.assume(vkeel::use::fragment_sampled);
    buffer_.assume(vkeel::use::indirect);
    recorded = 0;
    void (*volatile const twice)(Barriers&) = which.twice;
    for (int i = 0; i < 5000; ++i) twice(*this);
    if (recorded != (which.records ? 10000 : 0)) throw std::runtime_error{"the barriers were not as expected"};
  }

 private:
  static inline int recorded = 0;

  // NOLINTBEGIN(readability-identifier-naming): the members have Vulkan's names.
  struct Table {
    PFN_vkCmdPipelineBarrier vkCmdPipelineBarrier = [](auto...) { ++recorded; };
    PFN_vkCmdPipelineBarrier2 vkCmdPipelineBarrier2 = [](auto...) { ++recorded; };
    PFN_vkCmdPipelineBarrier2 vkCmdPipelineBarrier2KHR = nullptr;
  };
  // NOLINTEND(readability-identifier-naming)

  /// Keeps the compiler from carrying what it knows from one call to the next, as a command between them would.
  static void command() { asm volatile("" ::: "memory"); }

  Table table_;
  vkeel::DeviceRef<Table> device_{.table = &table_};
  vk::CommandBuffer commands_;
  vk::Image image_handle_;
  vk::Buffer buffer_handle_;
  vkeel::TrackedImage image_{image_handle_};
  vkeel::TrackedBuffer buffer_{buffer_handle_};
};

namespace use = vkeel::use;

// clang-format off
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the lambdas are not called here.
inline const Barriers::Case Barriers::cases[9] = {
    {"an image's use with no barrier", false, [](Barriers& b) {
       use_as(b.device_, b.commands_, b.image_, use::fragment_sampled);
       command();
       use_as(b.device_, b.commands_, b.image_, use::fragment_sampled);
       command();
     }},
    {"a buffer's use with no barrier", false, [](Barriers& b) {
       use_as(b.device_, b.commands_, b.buffer_, use::indirect);
       command();
       use_as(b.device_, b.commands_, b.buffer_, use::indirect);
       command();
     }},
    {"a list of both with no barrier", false, [](Barriers& b) {
       use_as(b.device_, b.commands_, {{b.image_, use::fragment_sampled}, {b.buffer_, use::indirect}});
       command();
       use_as(b.device_, b.commands_, {{b.image_, use::fragment_sampled}, {b.buffer_, use::indirect}});
       command();
     }},
    {"an image's barrier", true, [](Barriers& b) {
       use_as(b.device_, b.commands_, b.image_, use::color_attachment);
       command();
       use_as(b.device_, b.commands_, b.image_, use::fragment_sampled);
       command();
     }},
    {"an image's barrier by hand", true, [](Barriers& b) {
       pipeline_barrier(b.device_, b.commands_, image_barrier(b.image_handle_, use::fragment_sampled, use::color_attachment));
       pipeline_barrier(b.device_, b.commands_, image_barrier(b.image_handle_, use::color_attachment, use::fragment_sampled));
     }},
    {"a buffer's barrier", true, [](Barriers& b) {
       use_as(b.device_, b.commands_, b.buffer_, use::compute_write);
       command();
       use_as(b.device_, b.commands_, b.buffer_, use::indirect);
       command();
     }},
    {"a buffer's barrier by hand", true, [](Barriers& b) {
       pipeline_barrier(b.device_, b.commands_, buffer_barrier(b.buffer_handle_, use::indirect, use::compute_write));
       pipeline_barrier(b.device_, b.commands_, buffer_barrier(b.buffer_handle_, use::compute_write, use::indirect));
     }},
    {"a list of both barriers", true, [](Barriers& b) {
       use_as(b.device_, b.commands_, {{b.image_, use::compute_write}, {b.buffer_, use::compute_write}});
       command();
       use_as(b.device_, b.commands_, {{b.image_, use::fragment_sampled}, {b.buffer_, use::fragment_uniform}});
       command();
     }},
    {"a list of both barriers by hand", true, [](Barriers& b) {
       pipeline_barrier(b.device_, b.commands_, {.buffers = buffer_barrier(b.buffer_handle_, use::fragment_uniform, use::compute_write),
                                                 .images = image_barrier(b.image_handle_, use::fragment_sampled, use::compute_write)});
       pipeline_barrier(b.device_, b.commands_, {.buffers = buffer_barrier(b.buffer_handle_, use::compute_write, use::fragment_uniform),
                                                 .images = image_barrier(b.image_handle_, use::compute_write, use::fragment_sampled)});
     }},
};
// clang-format on

}  // namespace bench
