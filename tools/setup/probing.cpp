#include "setup/probing.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "core/tokenizer.hpp"
#include "problems/external/features.hpp"
#include "problems/external/input_source.hpp"
#include "support/seed_set.hpp"
#include "worker/worker.hpp"

namespace ahc {
namespace {

using ProbeRows = std::vector<std::vector<std::string>>;

ProbeRows comma_separated_rows(const std::string& text) {
  ProbeRows rows;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(cell);
  }
  return rows;
}

std::vector<std::string> first_line_words(const Text& input) {
  constexpr std::size_t kMostFeatures = 16;
  std::vector<std::string> words;
  for (const Token& token : Tokenizer(input).next_line(kMostFeatures)) words.emplace_back(token.text);
  return words;
}

// Each column of the table names the first unnamed word that has its value in every input.
std::vector<std::string> match_columns(const ProbeRows& table, const ProbeRows& first_lines) {
  const auto agree = [&](std::size_t column, std::size_t position) {
    for (std::size_t row = 0; row < first_lines.size(); ++row) {
      const std::vector<std::string>& cells = table[row + 1];
      if (column >= cells.size() || position >= first_lines[row].size()) return false;
      const auto value = parse_real(cells[column]);
      if (!value || value != parse_real(first_lines[row][position])) return false;
    }
    return true;
  };
  std::vector<std::string> names(first_lines.front().size(), external::kSkippedFeature);
  for (std::size_t column = 0; column < table.front().size(); ++column) {
    const std::string& title = table.front()[column];
    if (title == "file" || title == "seed") continue;
    std::size_t position = 0;
    while (position < names.size() && (names[position] != external::kSkippedFeature || !agree(column, position)))
      ++position;
    if (position < names.size()) names[position] = title;
  }
  while (!names.empty() && names.back() == external::kSkippedFeature) names.pop_back();
  return names;
}

}  // namespace

std::string first_input(const ContestTools& tools, const fs::path& workspace) {
  std::string first;
  external::InputSource(tools, {}, workspace).generate(std::array<Seed, 1>{0}, [&](Seed, std::string input) {
    first = std::move(input);
  });
  return first;
}

std::string probe_tester_command(const std::string& program, const std::string& input, const fs::path& workspace) {
  Worker worker;
  std::string first_fault;
  for (const char* const arguments : {" {solver}", " {input} {solver}"}) {
    const external::ToolCommand tester("tester", program + arguments, workspace);
    // A solver that fails, since the tester is then not waited for.
    const Outcome outcome = worker.attempt({.solver = {{"false"}}, .tester = tester.words_for_worker()}, input).outcome;
    if (outcome.ending != Ending::kFault) return tester.text();
    if (first_fault.empty()) first_fault = outcome.fault;
  }
  throw InputError({program}, external::as_one_line(first_fault));
}

std::vector<std::string> probe_feature_names(const std::string& generator, const fs::path& workspace) {
  constexpr Seed kSamples = 5;
  const ScratchFolder folder;
  const fs::path list = folder.path() / "seeds.txt";
  write_file(list, "0\n1\n2\n3\n4\n");
  const external::ToolCommand command("generator", generator, workspace);
  const ProbeRows table = comma_separated_rows(command.run({folder.path(), {{"{seeds}", list}}, {"-v"}}).output);
  if (table.size() != kSamples + 1) return {};
  ProbeRows first_lines;
  for (Seed sample = 0; sample < kSamples; ++sample) {
    const fs::path file = folder.path() / "in" / seed_file_name(sample);
    if (!fs::exists(file)) return {};
    first_lines.push_back(first_line_words(read_file(file)));
  }
  return match_columns(table, first_lines);
}

}  // namespace ahc
