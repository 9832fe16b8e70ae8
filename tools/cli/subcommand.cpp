#include "cli/subcommand.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "support/spelling.hpp"

namespace ahc::cli {
namespace {

std::vector<Subcommand>& registered_subcommands() {
  static std::vector<Subcommand> all;
  return all;
}

}  // namespace

Registration::Registration(Subcommand subcommand) {
  subcommand.options.push_back(
      {"workspace", "DIR", "the workspace's folder (default: the nearest folder that has ahc.toml)"});
  subcommand.options.push_back({"help", "", "print this help", false, 'h'});
  std::vector<Subcommand>& all = registered_subcommands();
  const auto comes_later = [&](const Subcommand& other) {
    return std::tie(other.topic, other.name) > std::tie(subcommand.topic, subcommand.name);
  };
  const auto place = std::find_if(all.begin(), all.end(), comes_later);
  all.insert(place, std::move(subcommand));
}

const std::vector<Subcommand>& subcommands() { return registered_subcommands(); }

const Subcommand& subcommand_named(const std::string& name) { return find_named("command", subcommands(), name); }

Options join(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

}  // namespace ahc::cli
