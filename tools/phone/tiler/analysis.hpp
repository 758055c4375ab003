// Follows each attachment through one device's commands in the order of their submits, and tells the ledger.
// It makes no Vulkan call. Where it cannot know that traffic is wasted, it takes the traffic to be needed.
#pragma once

#include <span>

#include "ledger.hpp"

namespace phone::tiler {

class Analysis {
 public:
  explicit Analysis(std::shared_ptr<Ledger> ledger) : ledger_(std::move(ledger)) {}

  /// From now on, shaders may use any image that they could, as with descriptor buffers.
  void lose_sight_of_descriptors() { is_blind_ = true; }
  void run(VkQueue queue, std::span<const Command> commands);
  void present(const std::shared_ptr<Image>& image);
  /// Says whether the report is worth writing again.
  bool end_frame();
  void destroy(Image& image);

 private:
  using Origin = Contents::Origin;
  using StepPointer = std::shared_ptr<Step>;
  struct OpenBarrier {
    BackwardBarrier barrier;
    StepPointer held{};  ///< The first pass after it.
    bool is_needed = false;
  };

  void apply(const std::shared_ptr<Pass>& pass);
  void apply(const Transfer& transfer);
  void apply(const Dispatch& dispatch);
  void apply(const Discard& discarded);
  void apply(const BackwardBarrier& barrier);
  void apply(const HiddenDependency& /*dependency*/) { ++dependencies_; }
  void apply(const BeginLabel& label);
  void apply(const EndLabel& label);

  StepPointer new_step(std::string_view kind, const std::string& name, VkRect2D area);
  void count(const StepPointer& step, std::size_t row, std::uint64_t read, std::uint64_t written);
  void begin_pass(const Pass& pass);
  void load(const Pass& pass, std::size_t row);
  void store(const Pass& pass, std::size_t row);
  void judge_attachment(const Pass& pass, std::size_t row);
  void judge_compression(const Pass& pass, std::size_t row);
  void judge_vertices();
  void judge_barriers();
  [[nodiscard]] std::optional<Waste> waste_of_load(const Pass& pass, std::size_t row, const Contents& contents,
                                                   std::uint64_t bytes) const;
  [[nodiscard]] bool continues(const Step& earlier) const;
  [[nodiscard]] bool may_be_used_unseen(const Image& image) const;

  void read_by_shaders(const DescriptorSets& sets, const StepPointer& step);
  void transfer_from(const Transfer& transfer, const Transfer::Part& part, const StepPointer& step, std::size_t row);
  void read(Contents& contents);
  /// Without an area, all of it is lost.
  void overwrite(const Image& image, Contents& contents, std::optional<VkRect2D> area, bool by_transfer = false);
  void discard(const Image& image, Contents& contents);
  void use(Contents& contents, const StepPointer& step, bool writes) const;

  std::shared_ptr<Ledger> ledger_;
  bool is_blind_ = false;
  std::map<VkQueue, std::vector<std::string>> labels_;
  std::vector<std::string>* open_labels_ = nullptr;  ///< Of the queue that is being run.
  std::uint64_t dependencies_ = 0;
  StepPointer pass_;  ///< The latest.
  bool pass_came_last_ = false;

  // Of this frame.
  std::uint64_t frame_ = 1;
  std::vector<StepPointer> steps_;
  std::map<std::string, std::uint64_t> steps_named_;  ///< By key, without its number.
  std::map<std::string, std::uint64_t> labels_used_;
  std::vector<OpenBarrier> barriers_;
  std::uint64_t read_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace phone::tiler
