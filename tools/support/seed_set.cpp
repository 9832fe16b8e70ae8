#include "support/seed_set.hpp"

#include <boost/algorithm/string/join.hpp>
#include <unordered_set>

#include "support/csv.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The first and the last.
std::pair<Seed, Seed> parse_seed_range(const Tokenizer& tokens, const Token& item) {
  const std::size_t dash = item.text.find('-');
  const auto first = parse_integer<Seed>(item.text.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first : parse_integer<Seed>(item.text.substr(dash + 1));
  if (!first || !last) {
    tokens.fail(item, "expected a seed from 0 to 2^64 - 1, or a range such as 0-99, but found " + quote(item.text));
  }
  if (*last < *first) tokens.fail(item, "the range " + quote(item.text) + " runs backward");
  return {*first, *last};
}

std::vector<Seed> parse_seed_file(const Text& text) {
  Tokenizer tokens(text);
  if (!csv_column(next_csv_row(tokens), "seed")) return parse_seed_list(text);
  std::vector<Seed> seeds;
  std::unordered_set<Seed> seen;
  for (const ListedInput& input : parse_input_table(text)) {
    if (seen.insert(input.required_seed(text.name)).second) seeds.push_back(*input.seed);
  }
  return seeds;
}

}  // namespace

std::vector<Seed> parse_seed_list(const Text& text) {
  Tokenizer tokens(text);
  std::vector<Seed> seeds;
  std::unordered_set<Seed> seen;
  std::size_t listed = 0;
  while (const auto word = tokens.next()) {
    for (std::string_view rest = word->text; !rest.empty();) {
      const Token item{rest.substr(0, rest.find(',')), word->line};
      rest.remove_prefix(std::min(item.text.size() + 1, rest.size()));
      const auto [first, last] = parse_seed_range(tokens, item);
      if (last - first >= kMostSeeds - listed)
        tokens.fail(item, fmt::format("a set may have at most {} seeds", kMostSeeds));
      for (Seed offset = 0; offset <= last - first; ++offset, ++listed) {
        if (seen.insert(first + offset).second) seeds.push_back(first + offset);
      }
    }
  }
  if (seeds.empty()) tokens.fail_at_end("at least one seed");
  return seeds;
}

std::vector<Seed> read_seed_set(const std::string& set, const std::string& origin, const fs::path& folder) {
  constexpr Seed kLikelyCount = 10;
  if (const auto seed = parse_integer<Seed>(set); seed >= kLikelyCount && seed <= kMostSeeds) {
    say(fmt::format("{0} means only the seed {1}. For {1} seeds, write 0-{2}.", origin, *seed, *seed - 1));
  }
  return set.starts_with('@') ? parse_seed_file(read_file(folder / set.substr(1))) : parse_seed_list({origin, set});
}

std::string seed_list_text(const std::vector<Seed>& seeds) {
  std::vector<std::string> ranges;
  for (auto first = seeds.begin(); first != seeds.end();) {
    auto last = first;
    while (last + 1 != seeds.end() && last[1] > *last && last[1] - *last == 1) ++last;
    ranges.push_back(first == last ? std::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = last + 1;
  }
  return boost::join(ranges, ",");
}

std::string seed_file_name(Seed seed) { return fmt::format("{:04}.txt", seed); }

}  // namespace ahc
