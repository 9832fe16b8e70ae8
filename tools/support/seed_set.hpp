// Sets of seeds as users write them: 0-99, or 3,7,10-19, or @seeds.txt.
#pragma once

#include <filesystem>

#include "support/vocabulary.hpp"

namespace ahc {

inline constexpr std::size_t kMostSeeds = 100'000;

// Seeds and inclusive ranges between commas or white space, in the order written. A repeated seed counts once.
std::vector<Seed> parse_seed_list(const Text& text);

// The same, or @FILE for a list or a CSV with a column `seed`. The file is relative to `folder`.
// `origin` names the set in messages.
std::vector<Seed> read_seed_set(const std::string& set, const std::string& origin = "--seeds",
                                const std::filesystem::path& folder = {});

// As parse_seed_list() reads it, with neighbours joined into ranges.
std::string seed_list_text(const std::vector<Seed>& seeds);

// 0007.txt
std::string seed_file_name(Seed seed);

}  // namespace ahc
