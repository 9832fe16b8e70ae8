#include "config/toml_fields.hpp"

#include <sstream>

#include "core/tokenizer.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

using View = toml::node_view<const toml::node>;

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

// Null if the key is absent.
template <class Fits>
const toml::node* TomlFields::find(const std::string& key, std::string_view expected, Fits fits) {
  asked_.push_back(key);
  const toml::node* const node = table_->get(key);
  if (node != nullptr && !std::invoke(fits, *node)) fail(key, fmt::format("{} must be {}", quote(key), expected));
  return node;
}

const toml::array& TomlFields::list(const std::string& key, std::string_view expected, toml::node_type of_items) {
  static const toml::array kNone;
  const toml::node* const node = find(key, expected, [&](const toml::node& value) {
    return value.is_array() && (value.as_array()->empty() || value.is_homogeneous(of_items));
  });
  return node != nullptr ? *node->as_array() : kNone;
}

std::optional<std::string> TomlFields::text(const std::string& key) {
  return View(find(key, "text in quotes", &toml::node::is_string)).value<std::string>();
}

std::optional<bool> TomlFields::flag(const std::string& key) {
  return View(find(key, "true or false", &toml::node::is_boolean)).value<bool>();
}

std::optional<std::int64_t> TomlFields::integer(const std::string& key, std::int64_t low, std::int64_t high) {
  const auto fits = [&](const toml::node& node) {
    const auto value = node.value_exact<std::int64_t>();
    return value && *value >= low && *value <= high;
  };
  return View(find(key, fmt::format("a whole number from {} to {}", low, high), fits)).value<std::int64_t>();
}

std::optional<double> TomlFields::positive_real(const std::string& key) {
  const auto fits = [](const toml::node& node) { return node.value_or(0.0) > 0 && std::isfinite(node.value_or(0.0)); };
  return View(find(key, "a number above 0", fits)).value<double>();
}

std::vector<std::string> TomlFields::texts(const std::string& key) {
  return mapped(list(key, R"(a list of texts, such as ["a", "b"])", toml::node_type::string),
                [](const toml::node& item) { return item.as_string()->get(); });
}

KeyValues TomlFields::key_values(const std::string& key) {
  KeyValues values;
  auto fields = table(key);
  if (!fields) return values;
  for (const std::string& name : fields->keys())
    values[name] = *as_typed(*fields->find(name, "text, a number, true or false", as_typed));
  return values;
}

std::optional<TomlFields> TomlFields::table(const std::string& key) {
  const toml::node* const node = find(key, "a table", &toml::node::is_table);
  return node != nullptr ? std::optional(TomlFields(*node->as_table())) : std::nullopt;
}

std::vector<TomlFields> TomlFields::tables(const std::string& key) {
  return mapped(list(key, "a list of tables", toml::node_type::table),
                [](const toml::node& item) { return TomlFields(*item.as_table()); });
}

std::vector<std::string> TomlFields::keys() const {
  return mapped(*table_, [](const auto& entry) { return std::string(entry.first.str()); });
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

}  // namespace ahc
