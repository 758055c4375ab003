#include "analysis.hpp"

#include <algorithm>
#include <utility>

#include "cures.hpp"

namespace phone::tiler {
namespace {

/// In a frame. A program that never presents has one endless frame.
constexpr std::size_t most_steps = 1000;
constexpr std::size_t most_open_labels = 64;
/// Nine tenths of the 180 MB that a Mali GPU has for the vertex output of a pass.
constexpr std::uint64_t most_vertex_bytes = 162'000'000;

template <class Visit>
void for_each_part(const View& view, const Visit& visit) {
  if (!view.image || !view.image->is_followed()) return;
  const VkImageSubresourceRange& range = view.range;
  for (const VkImageAspectFlags aspect : {color, depth, stencil}) {
    for (std::uint32_t mip = 0; (range.aspectMask & aspect) != 0 && mip < range.levelCount; ++mip) {
      for (std::uint32_t layer = 0; layer < range.layerCount; ++layer)
        visit(view.image->contents[{range.baseMipLevel + mip, range.baseArrayLayer + layer, aspect}]);
    }
  }
}

/// The layers that a pass draws to. Each is null if its contents are not followed.
std::vector<Contents*> layers_of(const Pass& pass, const Attachment& attachment) {
  std::vector<Contents*> layers;
  const View& view = attachment.view;
  const std::uint32_t count = attachment.view_mask != 0 ? 32 : pass.layers;
  for (std::uint32_t layer = 0; layer < count; ++layer) {
    if (attachment.view_mask != 0 && (attachment.view_mask >> layer & 1U) == 0) continue;
    const std::tuple key{view.range.baseMipLevel, view.range.baseArrayLayer + layer, attachment.aspect};
    layers.push_back(view.image && view.image->is_followed() ? &view.image->contents[key] : nullptr);
  }
  return layers;
}

bool loads(const Attachment& each) { return each.load == VK_ATTACHMENT_LOAD_OP_LOAD && !each.is_resolve; }
bool stores(const Attachment& each) { return each.store == VK_ATTACHMENT_STORE_OP_STORE; }

/// For one layer. A stencil aspect costs only what it adds to a depth aspect that `moves` too.
std::uint64_t layer_bytes(const Pass& pass, std::size_t row, bool (*moves)(const Attachment&) = nullptr) {
  const Attachment& each = pass.attachments[row];
  const std::uint64_t texels = std::uint64_t{pass.area.extent.width} * pass.area.extent.height * each.samples;
  const bool follows_depth = each.aspect == stencil && row > 0 && pass.attachments[row - 1].index == each.index &&
                             (moves == nullptr || moves(pass.attachments[row - 1]));
  const VkImageAspectFlags paid = follows_depth ? depth : 0;
  return bytes_of(each.format, each.aspect | paid, texels) - bytes_of(each.format, paid, texels);
}

bool is_cleared_early(const Pass& pass, const Attachment& each) {
  return each.first_slot && !pass.resumes && std::ranges::any_of(pass.drawing.early_clears, [&](const auto& early) {
           const auto& [what, where] = early;
           return (what.aspectMask & each.aspect) != 0 &&
                  (each.aspect != color || what.colorAttachment == *each.first_slot) && covers(where.rect, pass.area) &&
                  where.layerCount >= (each.view_mask != 0 ? 1 : pass.layers);
         });
}

Name name_for(const Image* image, const std::string& role, VkImageAspectFlags aspect = color) {
  if (image != nullptr && !image->name.empty()) return {image->name + (aspect == stencil ? " (stencil)" : ""), true};
  return {image != nullptr && image->is_swapchains ? "swapchain image" : role};
}

std::string role_of(const Attachment& each, std::map<std::string, int>& seen) {
  std::string role = each.aspect == depth ? "depth " : "stencil ";
  if (each.aspect == color) role = each.is_resolve ? "" : "colour ";
  role += each.is_resolve ? "resolve attachment" : "attachment";
  const int number = seen[role]++;
  return each.aspect == color || number != 0 ? role + ' ' + std::to_string(number) : role;
}

const char* load_word(const Attachment& each) {
  if (each.is_resolve) return "none";
  if (each.load == VK_ATTACHMENT_LOAD_OP_DONT_CARE) return "don't care";
  if (each.load == VK_ATTACHMENT_LOAD_OP_CLEAR) return "clear";
  return loads(each) ? "load" : "none";
}

const char* store_word(const Attachment& each) {
  if (stores(each)) return each.is_resolve ? "resolve" : "store";
  return each.store == VK_ATTACHMENT_STORE_OP_DONT_CARE ? "don't care" : "none";
}

Waste dead_write(const Contents& contents) {
  Waste waste{"dead-store", "wrote {attachment} in {pass}, and nothing read it", cure::dead_transfer, contents.bytes};
  if (contents.origin == Contents::Origin::stored) {
    waste.text = "stored {attachment} in {pass}, and nothing read it";
    waste.cure = cure::dead_store;
  }
  if (contents.origin == Contents::Origin::resolved) waste.cure = cure::dead_resolve;
  waste.marks = {{contents.writer->place(contents.row), contents.bytes}};
  return waste;
}

}  // namespace

void Analysis::run(VkQueue queue, std::span<const Command> commands) {
  open_labels_ = &labels_[queue];
  for (const Command& command : commands) std::visit([this](const auto& each) { this->apply(each); }, command);
}

void Analysis::present(const std::shared_ptr<Image>& image) {
  for (auto& [part, contents] : image->contents) read(contents);
}

bool Analysis::end_frame() {
  judge_barriers();
  std::vector<Step> steps;
  for (const StepPointer& each : std::exchange(steps_, {})) steps.push_back(*each);
  steps_named_.clear();
  labels_used_.clear();
  pass_came_last_ = false;
  ++frame_;
  return ledger_->add_frame(std::move(steps), std::exchange(read_, 0), std::exchange(written_, 0));
}

void Analysis::destroy(Image& image) {
  for (auto& [part, contents] : image.contents) {
    // A frame that is dropped with its swapchain is no waste, and nor is an image that was only made ready.
    const bool was_drawn = contents.origin == Origin::stored || contents.origin == Origin::resolved;
    if (was_drawn && !image.is_swapchains) discard(image, contents);
  }
  image.contents.clear();
}

// What happens to contents.

bool Analysis::may_be_used_unseen(const Image& image) const {
  return is_blind_ && (image.info.usage & (VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT)) != 0;
}

void Analysis::read(Contents& contents) {
  if (const StepPointer writer = std::exchange(contents.writer, nullptr))
    ledger_->judge(*writer, contents.row, "store", std::nullopt);
}

void Analysis::overwrite(const Image& image, Contents& contents, std::optional<VkRect2D> area, bool by_transfer) {
  const bool by_pass = contents.origin == Origin::stored || contents.origin == Origin::resolved;
  if (contents.writer && contents.bytes != 0 && (by_pass || !by_transfer) && !may_be_used_unseen(image) &&
      (!area || covers(*area, contents.area))) {
    ledger_->judge(*contents.writer, contents.row, "store", dead_write(contents));
    contents.writer = nullptr;
  }
  read(contents);
}

void Analysis::discard(const Image& image, Contents& contents) {
  overwrite(image, contents, std::nullopt);
  contents.origin = Origin::undefined;
}

void Analysis::use(Contents& contents, const StepPointer& step, bool writes) const {
  if (!contents.users.empty() && contents.users.back()->frame != frame_) contents.users.clear();
  if (writes) {
    for (const StepPointer& each : std::exchange(contents.users, {})) each->is_depended_on |= each != step;
  } else if (!contents.users.empty() && contents.writer == contents.users.front()) {
    contents.writer->is_depended_on |= contents.writer != step;
  }
  if (step && contents.users.size() < most_steps && (contents.users.empty() || contents.users.back() != step))
    contents.users.push_back(step);
}

void Analysis::read_by_shaders(const DescriptorSets& sets, const StepPointer& step) {
  for (const auto& set : sets) {
    for (const auto& entry : *set) {
      Image& image = *entry.second.image;
      image.needs_memory = true;
      for_each_part(entry.second, [&](Contents& contents) {
        use(contents, step, image.needs_storage);
        read(contents);
        if (image.needs_storage) contents.origin = Origin::unknown;
      });
    }
  }
}

// Steps.

Analysis::StepPointer Analysis::new_step(std::string_view kind, const std::string& name, VkRect2D area) {
  auto step = std::make_shared<Step>();
  step->kind = kind;
  step->area = area;
  step->frame = frame_;
  step->dependencies_before = dependencies_;
  if (steps_.size() == most_steps) {
    step->key = step->name.text = "a later " + std::string{kind};
    return step;
  }
  // A label may hold the frame's number.
  std::string stem = std::string{kind} + ' ' + name;
  std::erase_if(stem, [](char each) { return each >= '0' && each <= '9'; });
  const std::string number = std::to_string(++steps_named_[stem]);
  step->key = stem + number;
  step->name = name.empty() ? Name{std::string{kind} + ' ' + number} : Name{name, true};
  if (const std::uint64_t times = ++labels_used_[name]; !name.empty() && times > 1)
    step->name.text += " (" + std::to_string(times) + ')';
  return steps_.emplace_back(step);
}

void Analysis::count(const StepPointer& step, std::size_t row, std::uint64_t read, std::uint64_t written) {
  step->rows[row].read += read;
  step->rows[row].written += written;
  read_ += read;
  written_ += written;
}

void Analysis::apply(const BeginLabel& label) {
  if (open_labels_->size() == most_open_labels) open_labels_->erase(open_labels_->begin());
  open_labels_->push_back(label.name);
}

void Analysis::apply(const EndLabel& /*label*/) {
  if (!open_labels_->empty()) open_labels_->pop_back();
}

void Analysis::apply(const Discard& discarded) {
  for_each_part(discarded.view, [&](Contents& contents) { discard(*discarded.view.image, contents); });
}

void Analysis::apply(const Dispatch& dispatch) {
  read_by_shaders(dispatch.sets, nullptr);
  ++dependencies_;
  pass_came_last_ = false;
  for (OpenBarrier& each : barriers_) each.is_needed |= each.barrier.holds_compute;
}

void Analysis::transfer_from(const Transfer& transfer, const Transfer::Part& part, const StepPointer& step,
                             std::size_t row) {
  const std::uint64_t bytes = bytes_of(part.view.format, part.view.range.aspectMask, part.texels);
  for_each_part(part.view, [&](Contents& contents) {
    if (transfer.origin == Origin::resolved_apart && contents.origin == Origin::stored && contents.writer) {
      ledger_->judge(*contents.writer, contents.row, "resolve",
                     Waste{"resolve-apart",
                           "stored every sample of {attachment} in {pass}, and resolved them with a command",
                           cure::resolve_apart,
                           contents.bytes + bytes,
                           {{contents.writer->place(contents.row), contents.bytes}, {step->place(row), bytes}}});
    }
    use(contents, step, false);
    read(contents);
  });
}

void Analysis::apply(const Transfer& transfer) {
  pass_came_last_ = false;
  const auto is_attachment = [](const Transfer::Part& part) {
    return part.view.image && (part.view.image->is_attachment() || part.view.image->is_swapchains);
  };
  if (std::ranges::none_of(transfer.sources, is_attachment) &&
      std::ranges::none_of(transfer.destinations, is_attachment))
    return;
  const StepPointer step =
      new_step(transfer.kind, open_labels_->empty() ? "" : open_labels_->back(), transfer.destinations.front().area);
  // All regions of one side have the same image.
  const auto add_row = [&](const View& view, const std::string& role) {
    if (view.image) view.image->needs_memory = true;
    step->rows.push_back({role, view.image ? name_for(view.image.get(), role + " image") : Name{"buffer"}, view.format,
                          view.image ? static_cast<std::uint32_t>(view.image->info.samples) : 1U});
  };
  const auto bytes = [](const Transfer::Part& part) {
    return bytes_of(part.view.format, part.view.range.aspectMask, part.texels);
  };
  if (!transfer.sources.empty()) add_row(transfer.sources.front().view, "source");
  for (const Transfer::Part& part : transfer.sources) {
    count(step, 0, bytes(part) * part.view.range.layerCount, 0);
    transfer_from(transfer, part, step, 0);
  }
  const std::size_t row = step->rows.size();
  add_row(transfer.destinations.front().view, "destination");
  for (const Transfer::Part& part : transfer.destinations) {
    count(step, row, 0, bytes(part) * part.view.range.layerCount);
    const std::uint64_t share = bytes(part) / (part.view.range.aspectMask == (depth | stencil) ? 2 : 1);
    for_each_part(part.view, [&](Contents& contents) {
      overwrite(*part.view.image, contents, part.area, true);
      use(contents, step, true);
      contents = {transfer.origin, step, row, part.area, share, std::move(contents.users)};
    });
  }
}

// Passes.

void Analysis::begin_pass(const Pass& pass) {
  const std::string& name = open_labels_->empty() ? pass.drawing.first_label : open_labels_->back();
  pass_ = new_step("pass", name.empty() ? pass.name : name, pass.area);
  std::map<std::string, int> roles;
  for (const Attachment& each : pass.attachments) {
    const std::string role = role_of(each, roles);
    pass_->rows.push_back({role, name_for(each.view.image.get(), role, each.aspect), each.format, each.samples,
                           load_word(each), store_word(each)});
  }
}

void Analysis::apply(const std::shared_ptr<Pass>& pass) {
  const std::size_t rows = pass->attachments.size();
  const bool resumes = pass->resumes && pass_ && pass_->rows.size() == rows;
  if (pass->barrier_before) apply(*pass->barrier_before);
  if (pass->has_hidden_dependency) ++dependencies_;
  if (!resumes) begin_pass(*pass);
  pass_->vertex_bytes += pass->drawing.vertex_bytes;
  for (OpenBarrier& each : barriers_) {
    if (!each.held) each.held = pass_;
    each.is_needed |= each.barrier.holds_vertices && pass->drawing.vertices_read_images;
  }
  read_by_shaders(pass->drawing.sets, pass_);
  for (std::size_t row = 0; !resumes && row < rows; ++row) load(*pass, row);
  if (pass->suspends) return;
  for (std::size_t row = 0; row < rows; ++row) {
    store(*pass, row);
    judge_attachment(*pass, row);
  }
  judge_vertices();
  pass_came_last_ = true;
  if (pass->barrier_after) apply(*pass->barrier_after);
  if (pass->has_hidden_dependency) ++dependencies_;
}

/// Whether the latest pass could have been a part of an earlier one, with all that lies between them done first.
bool Analysis::continues(const Step& earlier) const {
  return earlier.frame == frame_ && !earlier.is_depended_on && earlier.dependencies_before == dependencies_ &&
         covers(earlier.area, pass_->area) && covers(pass_->area, earlier.area) && !is_blind_ &&
         earlier.vertex_bytes + pass_->vertex_bytes < most_vertex_bytes / 2;
}

std::optional<Waste> Analysis::waste_of_load(const Pass& pass, std::size_t row, const Contents& contents,
                                             std::uint64_t bytes) const {
  const Attachment& each = pass.attachments[row];
  if (bytes == 0 || may_be_used_unseen(*each.view.image)) return std::nullopt;
  std::vector marks{std::pair{pass_->place(row), bytes}};
  if (contents.origin == Origin::undefined)
    return Waste{"load-of-nothing", "loaded {attachment} in {pass}, when it held nothing", cure::load_of_nothing, bytes,
                 marks};
  if (!contents.writer || !covers(contents.area, pass.area) || !covers(pass.area, contents.area)) return std::nullopt;
  marks.emplace_back(contents.writer->place(contents.row), contents.bytes);
  bytes += contents.bytes;
  if (contents.origin == Origin::cleared)
    return Waste{"clear-then-load", "cleared {attachment} with a command, and then loaded it in {pass}",
                 cure::clear_then_load, bytes, marks};
  if (contents.origin == Origin::copied && each.aspect == color && contents.writer->frame == frame_)
    return Waste{"blit-then-load", "blitted or copied to {attachment}, and then loaded it in {pass}",
                 cure::blit_then_load, bytes, marks};
  if (contents.origin == Origin::stored && continues(*contents.writer))
    return Waste{"split-pass", "stored {attachment} only to load it again in {pass}", cure::split_pass, bytes, marks};
  return std::nullopt;
}

void Analysis::load(const Pass& pass, std::size_t row) {
  const Attachment& each = pass.attachments[row];
  const std::uint64_t bytes = loads(each) ? layer_bytes(pass, row, loads) : 0;
  const bool replaces =
      each.is_resolve || each.load == VK_ATTACHMENT_LOAD_OP_CLEAR || each.load == VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  const bool cleared_early = is_cleared_early(pass, each);
  for (Contents* contents : layers_of(pass, each)) {
    count(pass_, row, bytes, 0);
    if (contents != nullptr && each.starts_undefined) discard(*each.view.image, *contents);
    std::optional<Waste> waste;
    if (cleared_early && (each.aspect != stencil || layer_bytes(pass, row) != 0)) {
      waste = {"clear-then-load",
               "cleared all of {attachment} with a command at the start of {pass}",
               cure::clear_then_load,
               bytes,
               {{pass_->place(row), bytes}}};
    } else if (contents != nullptr && loads(each)) {
      waste = waste_of_load(pass, row, *contents, bytes);
    }
    ledger_->judge(*pass_, row, "load", std::move(waste));
    if (contents == nullptr) continue;
    if (replaces) overwrite(*each.view.image, *contents, pass.area);
    read(*contents);
  }
}

void Analysis::store(const Pass& pass, std::size_t row) {
  const Attachment& each = pass.attachments[row];
  const std::uint64_t bytes = stores(each) ? layer_bytes(pass, row, stores) : 0;
  const std::uint64_t spilled = each.spills ? layer_bytes(pass, row) : 0;
  for (Contents* contents : layers_of(pass, each)) {
    count(pass_, row, spilled, std::max(bytes, spilled));
    if (contents == nullptr) continue;
    use(*contents, pass_, true);
    Origin origin = each.is_resolve ? Origin::resolved : Origin::stored;
    if (!stores(each)) {
      const bool is_all = covers(pass.area, each.view.image->area(each.view.range.baseMipLevel));
      origin = is_all && each.store == VK_ATTACHMENT_STORE_OP_DONT_CARE ? Origin::undefined : Origin::unknown;
    }
    // What spills is written whatever its store operation says.
    *contents = {origin, stores(each) && !each.spills ? pass_ : nullptr, row, pass.area, bytes, {pass_}};
  }
}

void Analysis::judge_attachment(const Pass& pass, std::size_t row) {
  const Attachment& each = pass.attachments[row];
  const std::uint64_t bytes = layer_bytes(pass, row) * layers_of(pass, each).size();
  if (each.spills && bytes != 0) {
    const std::uint64_t cost = stores(each) ? bytes : 2 * bytes;
    ledger_->judge(
        *pass_, row, "merge",
        Waste{"unmerged-subpasses",
              "passed {attachment} between subpasses of {pass} that a Mali GPU cannot merge, for they have " +
                  pass.why_not_merged,
              cure::unmerged_subpasses,
              cost,
              {{pass_->place(row), cost}}});
  }
  const std::shared_ptr<Image>& image = each.view.image;
  if (!image) return;
  if (stores(each) && each.aspect == color && each.samples == 1) judge_compression(pass, row);
  const bool starts_anew = each.load == VK_ATTACHMENT_LOAD_OP_CLEAR || each.load == VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  if (!starts_anew || each.store != VK_ATTACHMENT_STORE_OP_DONT_CARE || each.spills || image->is_swapchains ||
      !image->is_followed() || may_be_used_unseen(*image))
    image->needs_memory = true;
  if (each.aspect == stencil && aspects_of(each.format) != stencil) return;
  const bool is_transient = (image->info.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0;
  std::optional<Waste> waste;
  if (!image->needs_memory && (!is_transient || image->passed_over_lazy_memory)) {
    const VkExtent2D size = image->area(each.view.range.baseMipLevel).extent;
    const std::uint64_t texels = std::uint64_t{size.width} * size.height * each.samples * each.view.range.layerCount;
    waste = {"not-transient",
             "kept {attachment} of {pass} in ordinary memory, though it is never loaded or stored",
             is_transient ? cure::not_lazy : cure::not_transient,
             bytes_of(each.format, aspects_of(each.format), texels),
             {},
             {image, &image->needs_memory}};
  }
  ledger_->judge(*pass_, row, "memory", std::move(waste));
}

void Analysis::judge_compression(const Pass& pass, std::size_t row) {
  const std::shared_ptr<Image>& image = pass.attachments[row].view.image;
  const VkImageCreateInfo& info = image->info;
  const std::tuple<bool, const char*, const std::atomic<bool>*> causes[] = {
      {(info.usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0, "STORAGE usage", &image->needs_storage},
      {(info.flags & VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT) != 0, "MUTABLE_FORMAT flag", &image->needs_other_format},
      {(info.flags & VK_IMAGE_CREATE_ALIAS_BIT) != 0, "ALIAS flag", &image->needs_alias}};
  std::optional<Waste> waste;
  bool is_needed = image->is_shared || (is_blind_ && std::get<bool>(causes[0]));
  for (const auto& [applies, cause, need] : causes) {
    is_needed = is_needed || (applies && *need);
    if (!applies || waste) continue;
    // Khronos's `afbc` sample wrote a third less with compression.
    waste = {"compression-lost",
             "stored {attachment} in {pass} uncompressed on a Mali GPU, for a " + std::string{cause} +
                 " that it does not use",
             cure::compression_lost,
             pass_->rows[row].written / 3,
             {},
             {image, need}};
  }
  if (is_needed) waste.reset();
  if (is_needed || waste) ledger_->judge(*pass_, row, "compression", std::move(waste));
}

void Analysis::judge_vertices() {
  // Once is enough to lose the device, so the passes with less do not count against it.
  if (pass_->vertex_bytes < most_vertex_bytes) return;
  ledger_->judge(
      *pass_, std::nullopt, "vertices",
      Waste{"vertex-output", "came near or over the 180 MB of vertex output in {pass} that can lose a Mali GPU",
            cure::vertex_output, pass_->vertex_bytes},
      {"vertex output"});
}

// Barriers.

void Analysis::apply(const BackwardBarrier& barrier) {
  if (pass_came_last_ && barriers_.size() < most_steps) barriers_.push_back({barrier});
}

/// One that only later work needs is in order, so this waits for the end of the frame.
void Analysis::judge_barriers() {
  std::map<StepPointer, const OpenBarrier*> worst;
  for (const OpenBarrier& each : barriers_) {
    if (each.held && (!worst.contains(each.held) || each.is_needed)) worst[each.held] = &each;
  }
  for (const StepPointer& step : steps_) {
    const auto found = worst.find(step);
    if (found == worst.end() || found->second->is_needed) {
      ledger_->judge(*step, std::nullopt, "barrier", std::nullopt);
      continue;
    }
    const BackwardBarrier& barrier = found->second->barrier;
    const std::string stages = barrier.holds_vertices ? "vertex" : "compute";
    ledger_->judge(
        *step, std::nullopt, "barrier",
        Waste{"backward-barrier", "made " + stages + " work wait for fragment work that it does not use, before {pass}",
              cure::backward_barrier},
        name_for(barrier.image.get(), barrier.image ? "unnamed image" : "all memory"));
  }
  barriers_.clear();
}

}  // namespace phone::tiler
