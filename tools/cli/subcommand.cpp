#include "cli/subcommand.hpp"

#include <boost/program_options.hpp>
#include <sstream>
#include <tuple>

#include "support/format.hpp"
#include "support/strings.hpp"

namespace ahc::cli {
namespace {

namespace po = boost::program_options;

po::options_description description_of(const Options& options) {
  constexpr unsigned kHelpWidth = 100;
  po::options_description description("Options", kHelpWidth);
  for (const Option& option : options) {
    const std::string names = option.letter != 0 ? option.name + "," + option.letter : option.name;
    if (option.value_name.empty()) {
      description.add_options()(names.c_str(), option.help.c_str());
    } else {
      description.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value_name),
                                option.help.c_str());
    }
  }
  return description;
}

std::vector<po::option> parse_words(const std::vector<std::string>& words, const Options& options) {
  // An abbreviation that works today would break when an option is added.
  constexpr int kStyle = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  const po::options_description description = description_of(options);
  try {
    return po::command_line_parser(words).options(description).style(kStyle).run().options;
  } catch (const po::unknown_option& error) {
    const auto known = mapped(options, [](const Option& option) { return "--" + option.name; });
    throw UsageError(unknown_name("option", error.get_option_name(), known));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, const Options& options) {
  for (const po::option& parsed : parse_words(words, options)) {
    const std::string value = parsed.value.empty() ? "" : parsed.value.front();
    const auto option = std::ranges::find(options, parsed.string_key, &Option::name);
    if (option == options.end()) {
      operands_.push_back(value);
      continue;
    }
    if (!option->is_repeatable && has(option->name)) throw UsageError("--" + option->name + " is given twice");
    options_.emplace_back(option->name, value);
  }
}

std::string Arguments::take_operand(const std::string& name) {
  if (auto operand = take_optional_operand()) return *operand;
  throw UsageError(name + " is missing");
}

std::optional<std::string> Arguments::take_optional_operand(std::size_t leaving) {
  if (operands_.size() <= leaving) return std::nullopt;
  std::string operand = operands_.front();
  operands_.erase(operands_.begin());
  return operand;
}

void Arguments::expect_no_more_operands() const {
  if (!operands_.empty()) throw UsageError("unexpected " + quote(operands_.front()));
}

std::optional<std::string> Arguments::text(const std::string& option) const {
  for (const auto& [name, value] : options_) {
    if (name == option) return value;
  }
  return std::nullopt;
}

std::string Arguments::required(const std::string& option) const {
  if (auto value = text(option)) return *value;
  throw UsageError("--" + option + " is required");
}

std::optional<double> Arguments::positive_real(const std::string& option) const {
  const auto written = text(option);
  return written ? std::optional(positive_option_value(option, *written)) : std::nullopt;
}

double positive_option_value(const std::string& option, const std::string& written) {
  if (const auto value = parse_real(written); value > 0) return *value;
  throw UsageError(fmt::format("--{} takes a number above 0, not {}", option, quote(written)));
}

KeyValues Arguments::assignments(const std::string& option) const {
  KeyValues values;
  for (const auto& [name, assignment] : options_) {
    if (name != option) continue;
    const auto [key, value] = split_assignment(option, assignment);
    values[key] = value;
  }
  return values;
}

void Arguments::expect_at_most_one_of(const std::vector<std::string>& options) const {
  std::vector<std::string> given = options;
  std::erase_if(given, [&](const std::string& option) { return !has(option); });
  if (given.size() > 1) throw UsageError(fmt::format("give --{} or --{}, not both", given[0], given[1]));
}

std::vector<std::string> split_list(const std::string& option, const std::string& list) {
  std::vector<std::string> items;
  for (const std::string& part : split_at(list, ',')) {
    const bool is_in_braces = !items.empty() && items.back().starts_with('{') &&
                              (!items.back().ends_with('}') || std::ranges::count(items.back(), '"') % 2 == 1);
    (is_in_braces ? items.back() += ',' : items.emplace_back()) += part;
  }
  if (std::ranges::count(items, "") == 0) return items;
  throw UsageError(fmt::format("--{} has an empty value in {}", option, quote(list)));
}

Arguments::Given split_assignment(const std::string& option, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw UsageError(fmt::format("--{} takes KEY=VALUE, not {}", option, quote(assignment)));
  }
  return {assignment.substr(0, equals), assignment.substr(equals + 1)};
}

std::string describe_options(const Options& options) {
  std::ostringstream text;
  text << description_of(options);
  return text.str();
}

Registration::Registration(Subcommand subcommand) {
  if (subcommand.has_result)
    subcommand.options.push_back({"json", "", "print the result, or the error, as one JSON object"});
  subcommand.options.push_back(
      {"workspace", "DIR", "the workspace's folder (default: the nearest folder that has ahc.toml)"});
  subcommand.options.push_back({"help", "", "print this help", false, 'h'});
  subcommands().push_back(std::move(subcommand));
  std::ranges::sort(subcommands(), {}, [](const Subcommand& each) { return std::tie(each.topic, each.name); });
}

std::vector<Subcommand>& subcommands() {
  static std::vector<Subcommand> all;
  return all;
}

const Subcommand& subcommand_named(const std::string& name) { return find_named("command", subcommands(), name); }

Options join(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

}  // namespace ahc::cli
