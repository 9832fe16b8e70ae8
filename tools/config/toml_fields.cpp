#include "config/toml_fields.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/tokenizer.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

std::optional<std::string> as_typed(const toml::node& node) {
  if (node.is_string()) return node.value<std::string>();
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  if (node.is_floating_point()) return real_to_string(node.as_floating_point()->get());
  if (node.is_boolean()) return node.as_boolean()->get() ? "1" : "0";
  return std::nullopt;
}

}  // namespace

std::string toml_text(const toml::node& value, toml::format_flags style) {
  std::ostringstream written;
  written << toml::toml_formatter(value, style);
  return written.str();
}

toml::table parse_toml(const Text& text) {
  // toml++ bounds the nesting of values, but a dotted key of any depth overflows its stack.
  constexpr std::ptrdiff_t kMostDots = 10'000;
  require_utf8(text);
  if (std::ranges::count(text.content, '.') > kMostDots) {
    throw InputError({text.name}, fmt::format("a TOML file may hold at most {} dots", kMostDots));
  }
  try {
    return toml::parse(text.content, text.name);
  } catch (const toml::parse_error& error) {
    const toml::source_position& position = error.source().begin;
    throw InputError({text.name, position.line, position.column},
                     "this is not valid TOML: " + printable(error.description()));
  }
}

std::optional<std::string> TomlFields::text(const std::string& key) {
  const toml::node* const node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) fail_for_kind(key, "text in quotes");
  return node->value<std::string>();
}

std::optional<bool> TomlFields::flag(const std::string& key) {
  const toml::node* const node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_boolean()) fail_for_kind(key, "true or false");
  return node->value<bool>();
}

std::optional<std::int64_t> TomlFields::integer(const std::string& key, std::int64_t low, std::int64_t high) {
  const toml::node* const node = find(key);
  if (node == nullptr) return std::nullopt;
  const auto value = node->value_exact<std::int64_t>();
  if (!value || *value < low || *value > high) {
    fail_for_kind(key, fmt::format("a whole number from {} to {}", low, high));
  }
  return value;
}

std::optional<double> TomlFields::positive_real(const std::string& key) {
  const toml::node* const node = find(key);
  if (node == nullptr) return std::nullopt;
  const auto value = node->value<double>();
  if (!value || !std::isfinite(*value) || *value <= 0) fail_for_kind(key, "a number above 0");
  return value;
}

std::vector<std::string> TomlFields::texts(const std::string& key) {
  constexpr std::string_view kExpected = R"(a list of texts, such as ["a", "b"])";
  std::vector<std::string> values;
  const toml::node* const node = find(key);
  if (node == nullptr) return values;
  if (!node->is_array()) fail_for_kind(key, kExpected);
  for (const toml::node& item : *node->as_array()) {
    if (!item.is_string()) fail_for_kind(key, kExpected);
    values.push_back(item.as_string()->get());
  }
  return values;
}

KeyValues TomlFields::key_values(const std::string& key) {
  KeyValues values;
  auto fields = table(key);
  if (!fields) return values;
  for (const std::string& name : fields->keys()) {
    const auto value = as_typed(*fields->find(name));
    if (!value) fields->fail_for_kind(name, "text, a number, true or false");
    values[name] = *value;
  }
  return values;
}

std::optional<TomlFields> TomlFields::table(const std::string& key) {
  const toml::node* const node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_table()) fail_for_kind(key, "a table");
  return TomlFields(*node->as_table());
}

std::vector<TomlFields> TomlFields::tables(const std::string& key) {
  constexpr std::string_view kExpected = "a list of tables";
  std::vector<TomlFields> values;
  const toml::node* const node = find(key);
  if (node == nullptr) return values;
  if (!node->is_array()) fail_for_kind(key, kExpected);
  for (const toml::node& item : *node->as_array()) {
    if (!item.is_table()) fail_for_kind(key, kExpected);
    values.emplace_back(*item.as_table());
  }
  return values;
}

std::vector<std::string> TomlFields::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : *table_) names.emplace_back(key.str());
  return names;
}

void TomlFields::refuse_unknown_keys() const {
  for (const std::string& key : keys()) {
    if (std::ranges::find(asked_, key) == asked_.end()) fail(key, unknown_name("key", key, asked_));
  }
}

std::size_t TomlFields::line_of(const std::string& key) const {
  const auto entry = table_->find(key);
  return entry == table_->end() ? line() : entry->first.source().begin.line;
}

void TomlFields::fail(const std::string& key, const std::string& cause) const {
  const auto& path = table_->source().path;
  throw InputError({path ? std::string_view(*path) : "", line_of(key)}, cause);
}

const toml::node* TomlFields::find(const std::string& key) {
  asked_.push_back(key);
  return table_->get(key);
}

void TomlFields::fail_for_kind(const std::string& key, std::string_view expected) const {
  fail(key, fmt::format("{} must be {}", quote(key), expected));
}

}  // namespace ahc
