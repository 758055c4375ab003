// Parsing JSON within limits, and walking it with the place in each message.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../../core/detail/failure.hpp"
#include "../../platform/detail/files.hpp"
#include "../../support/detail/catalogue.hpp"

namespace vkeel::detail {

using Json = nlohmann::json;

/// Input beyond these is refused before it can cost much time or memory.
inline constexpr std::size_t largest_json = std::size_t{64} << 20U;
inline constexpr std::size_t deepest_json = 64;           ///< Levels of nesting.
inline constexpr std::size_t most_json_values = 500'000;  ///< A full report has about 10,000.

/// Text from a file, fit for one line of a message.
[[nodiscard]] inline std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 120;
  return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

/// Builds the document as the parser reads it, which is the one way to stop at a depth and to see a repeated key.
class JsonBuilder final : public nlohmann::json_sax<Json> {
 public:
  Json document;
  std::string mistake;
  std::vector<std::string> profile_order;  ///< The keys of "profiles" as written, which `document` sorts.

  explicit JsonBuilder(bool refuse_repeats) : refuse_repeats_(refuse_repeats) {}

  bool null() override { return add(nullptr) != nullptr; }
  bool boolean(bool value) override { return add(value) != nullptr; }
  bool number_integer(number_integer_t value) override { return add(value) != nullptr; }
  bool number_unsigned(number_unsigned_t value) override { return add(value) != nullptr; }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value) != nullptr; }
  bool string(string_t& value) override { return add(value) != nullptr; }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) override { return open(Json::value_t::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    const auto [entry, is_new] = open_.back().value->get_ref<Json::object_t&>().try_emplace(name);
    open_.back().key = &entry->first;
    slot_ = &entry->second;
    if (open_.size() == 2 && open_[0].key != nullptr && *open_[0].key == "profiles") profile_order.push_back(name);
    return is_new || !refuse_repeats_ || stop("this key is given twice");
  }

  bool parse_error(std::size_t /*at*/, const std::string& token, const Json::exception& error) override {
    std::string_view what = error.what();
    take(what, ' ');  // The library's number for the error.
    // The token can be as long as the file.
    mistake = text({what.substr(0, what.find("; last read")), "; last read ",
                    in_quotes(token.substr(token.size() - std::min<std::size_t>(token.size(), 40)))});
    if (what.find("unexpected '}'") < what.size() || what.find("unexpected ']'") < what.size())
      mistake += "; is there a comma too many?";
    return false;
  }

 private:
  struct Level {
    Json* value;
    const std::string* key;
  };

  /// Null once there are too many.
  Json* add(Json value) {
    if (++values_ > most_json_values) {
      stop("it holds more than 500000 values");
      return nullptr;
    }
    if (!open_.empty() && open_.back().value->is_array()) return &open_.back().value->emplace_back(std::move(value));
    return &(*slot_ = std::move(value));
  }
  bool open(Json::value_t type) {
    if (open_.size() == deepest_json) return stop("it is nested more than 64 levels deep");
    Json* const value = add(type);
    if (value != nullptr) open_.push_back({value, nullptr});
    return value != nullptr;
  }
  bool close() {
    open_.pop_back();
    return true;
  }
  bool stop(const char* why) {
    std::string place;
    for (const Level& level : open_) {
      if (level.key != nullptr) place += '/' + *level.key;
    }
    mistake = text({"at ", in_quotes(place.empty() ? "/" : place), ": ", why});
    return false;
  }

  bool refuse_repeats_;
  std::size_t values_ = 0;
  std::vector<Level> open_;
  Json* slot_ = &document;
};

/// Comments and a UTF-8 byte order mark are let through. With `profile_order`, a repeated key is refused.
[[nodiscard]] inline Result<Json> parse_json(std::string_view json, std::string_view name,
                                             std::vector<std::string>* profile_order) {
  const auto refuse = [&](std::string_view why) { return refusal(ErrorCode::bad_data, {name, ": ", why}); };
  if (json.size() > largest_json) return too_large(name, largest_json);
  if (json.empty()) return refuse("it is empty");
  if (json.substr(0, 4).find('\0') != std::string_view::npos) return refuse("it is UTF-16 or binary; save it as UTF-8");
  JsonBuilder builder{profile_order != nullptr};
  if (!Json::sax_parse(json, &builder, Json::input_format_t::json, true, true)) return refuse(builder.mistake);
  if (profile_order != nullptr) *profile_order = std::move(builder.profile_order);
  return std::move(builder.document);
}

[[nodiscard]] inline Result<Json> parse_profiles_layout(std::string_view json, std::string_view name,
                                                        std::vector<std::string>* profile_order) {
  Result<Json> document = parse_json(json, name, profile_order);
  if (!document || (document->contains("profiles") && document->contains("capabilities"))) return document;
  return refusal(
      ErrorCode::bad_data,
      {name, document->contains("devices") || document->contains("environment")
                 ? ": it is a device report and not a profile"
                 : R"(: it is not in the Vulkan Profiles layout, which has "profiles" and "capabilities" at the top)"});
}

/// A value and the way to it, for messages. It keeps the first mistake, and reads as empty where there is one.
class Node {
 public:
  Node(const Json& value, std::string& mistake) : value_(&value), mistake_(&mistake) {}
  Node(const Node& parent, std::string_view key, const Json& value)
      : value_(&value), mistake_(parent.mistake_), parent_(&parent), key_(key) {}

  [[nodiscard]] const Json& operator*() const { return *value_; }
  [[nodiscard]] const Json* operator->() const { return value_; }
  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] bool failed() const { return !mistake_->empty(); }

  void fail(std::initializer_list<Piece> why) const {
    if (failed()) return;
    std::string place;
    for (const Node* node = this; node->parent_ != nullptr; node = node->parent_) {
      place = text({"/", node->key_.empty() ? std::to_string(node->index_) : std::string{node->key_}, place});
    }
    *mistake_ = text({"at ", in_quotes(place), ": "}) + text(why);
  }
  [[nodiscard]] bool expect(bool holds, const char* what) const {
    if (!holds) fail({"expected ", what, ", but found ", value_->is_structured() ? value_->type_name() : found_text()});
    return holds;
  }

  /// Calls `visit(node)` if the object has this member.
  template <class Visit>
  bool with(const char* name, const Visit& visit) const {
    const auto found = value_->find(name);
    if (!expect(value_->is_object(), "an object") || found == value_->end()) return false;
    visit(Node{*this, name, *found});
    return true;
  }
  template <class Visit>
  void each_member(const Visit& visit) const {
    if (!expect(value_->is_object(), "an object")) return;
    for (const auto& [name, member] : value_->get_ref<const Json::object_t&>()) {
      if (!failed()) visit(Node{*this, name, member});
    }
  }
  template <class Visit>
  void each_element(const Visit& visit) const {
    if (!expect(value_->is_array(), "a list")) return;
    for (std::size_t i = 0; i < value_->size() && !failed(); ++i) {
      Node element{*this, {}, (*value_)[i]};
      element.index_ = i;
      visit(element);
    }
  }
  [[nodiscard]] std::string_view string() const {
    return expect(value_->is_string(), "a string") ? std::string_view{value_->get_ref<const std::string&>()} : "";
  }

 private:
  [[nodiscard]] std::string found_text() const {
    return value_->is_string() ? in_quotes(value_->get_ref<const std::string&>()) : value_->dump();
  }

  const Json* value_;
  std::string* mistake_;
  const Node* parent_ = nullptr;
  std::string_view key_;
  std::size_t index_ = 0;
};

}  // namespace vkeel::detail
