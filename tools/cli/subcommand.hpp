// A subcommand of `ahc` is one file that defines a Registration. Help and completion are made from these.
#pragma once

#include <utility>

#include "support/vocabulary.hpp"

namespace ahc::cli {

struct Option {
  std::string name;
  std::string value_name;  // empty for a flag
  std::string help;
  bool is_repeatable = false;
  char letter = 0;  // for a short form, as -n
};
using Options = std::vector<Option>;

// A parsed command line. Every mistake in it is a UsageError.
class Arguments {
 public:
  using Given = std::pair<std::string, std::string>;

  Arguments(const std::vector<std::string>& words, const Options& options);

  // Operands, the words that belong to no option, are taken from the front.
  const std::vector<std::string>& operands() const { return operands_; }
  std::string take_operand(const std::string& name);
  std::vector<std::string> take_all_operands() { return std::exchange(operands_, {}); }
  // The first operand, if more than `leaving` are left: for an optional one such as [PROBLEM].
  std::optional<std::string> take_optional_operand(std::size_t leaving = 0);
  void expect_no_more_operands() const;

  const std::vector<Given>& options_in_order() const { return options_; }
  bool has(const std::string& option) const { return text(option).has_value(); }
  std::optional<std::string> text(const std::string& option) const;
  std::string required(const std::string& option) const;
  std::optional<double> positive_real(const std::string& option) const;
  KeyValues assignments(const std::string& option) const;  // of a repeatable KEY=VALUE option
  void expect_at_most_one_of(const std::vector<std::string>& options) const;

  template <std::integral Integer>
  std::optional<Integer> integer(const std::string& option, Integer low = 0,
                                 Integer high = std::numeric_limits<Integer>::max()) const {
    const auto written = text(option);
    return written ? std::optional(whole_option_value(option, *written, low, high)) : std::nullopt;
  }

 private:
  std::vector<std::string> operands_;
  std::vector<Given> options_;
};

double positive_option_value(const std::string& option, const std::string& written);

// A,B,C, as given to `option`. An item in braces may have commas.
std::vector<std::string> split_list(const std::string& option, const std::string& list);

// KEY=VALUE, as given to `option`.
Arguments::Given split_assignment(const std::string& option, const std::string& assignment);

// The options as the lines of a help text.
std::string describe_options(const Options& options);

enum class Topic : std::uint8_t { kDaily, kResults, kCases, kSetUp };

struct Subcommand {
  std::string name;
  Topic topic;
  std::string summary;
  std::string usage;    // after the name
  std::string example;  // after `ahc`
  Options options{};
  int (*run)(Arguments&);  // returns the exit status
  bool has_result = true;
};

struct Registration {
  explicit Registration(Subcommand subcommand);
};

// By topic, then by name.
std::vector<Subcommand>& subcommands();

// Throws InputError, with a suggestion, if there is none.
const Subcommand& subcommand_named(const std::string& name);

Options join(std::initializer_list<Options> groups);

}  // namespace ahc::cli
