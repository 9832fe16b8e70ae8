// Typed values out of a TOML table, with messages that give the line.
#pragma once

#include <toml++/toml.h>

#include "support/vocabulary.hpp"

namespace ahc {

toml::table parse_toml(const Text& text);
std::string toml_text(const toml::node& value, toml::format_flags style = toml::toml_formatter::default_flags);

// Each getter gives nothing for a key that is absent, and throws InputError for a value of the wrong kind.
// The table must outlive this view of it.
class TomlFields {
 public:
  explicit TomlFields(const toml::table& table) : table_(&table) {}

  std::optional<std::string> text(const std::string& key);
  std::optional<bool> flag(const std::string& key);
  std::optional<std::int64_t> integer(const std::string& key, std::int64_t low, std::int64_t high);
  std::optional<double> positive_real(const std::string& key);
  std::vector<std::string> texts(const std::string& key);

  // A table of strings, numbers and booleans, each as it would be typed on a command line.
  KeyValues key_values(const std::string& key);

  std::optional<TomlFields> table(const std::string& key);
  std::vector<TomlFields> tables(const std::string& key);

  template <class Enum, std::size_t kCount>
  std::optional<Enum> choice(const std::string& key, const EnumNames<Enum, kCount>& names) {
    const auto name = text(key);
    if (!name) return std::nullopt;
    return blame(key, [&] { return names.parse(*name); });
  }

  // Calls `read`, and gives its InputError the key's line.
  template <class Read>
  auto blame(const std::string& key, Read read) const {
    try {
      return read();
    } catch (const InputError& error) {
      fail(key, error.what());
    }
  }

  template <class Value>
  Value required(const std::string& key, std::optional<Value> value) const {
    if (!value) fail(key, "the key '" + key + "' is missing");
    return *std::move(value);
  }

  std::vector<std::string> keys() const;
  std::size_t line() const { return table_->source().begin.line; }
  std::size_t line_of(const std::string& key) const;  // the table's, if the key is absent

  // Refuses any key that no getter has asked for.
  void refuse_unknown_keys() const;

  [[noreturn]] void fail(const std::string& key, const std::string& cause) const;

 private:
  template <class Fits>
  const toml::node* find(const std::string& key, std::string_view expected, Fits fits);
  const toml::array& list(const std::string& key, std::string_view expected, toml::node_type of_items);

  const toml::table* table_;
  std::vector<std::string> asked_;
};

}  // namespace ahc
