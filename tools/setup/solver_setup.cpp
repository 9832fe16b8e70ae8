#include "setup/solver_setup.hpp"

#include <algorithm>
#include <array>

#include "build/compiler_call.hpp"
#include "build/solver_build.hpp"
#include "core/internal/numbers.hpp"
#include "problems/external/external_problem.hpp"
#include "support/file_kinds.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"
#include "support/strings.hpp"

namespace ahc {

std::string main_file_for(const std::string& contest, const Config& existing, const fs::path& workspace) {
  constexpr std::array kMains{"main.cpp", "src/main.rs", "src/bin/a.rs", "main.rs", "main.py"};
  const auto* const found =
      std::ranges::find_if(kMains, [&](const char* file) { return fs::exists(workspace / file); });
  const std::string main = found == kMains.end() ? kMains.front() : *found;
  const auto has_main = [&](const auto& entry) {
    return fs::path(entry.second.main.value_or("")).lexically_normal() == main;
  };
  return std::ranges::any_of(existing.problems, has_main) ? contest + ".cpp" : main;
}

void add_solver_commands(ProblemConfig& config, const fs::path& workspace) {
  const std::string main = shell_quote(config.main.value());
  const std::string program = as_command_word(fs::path(*config.main).replace_extension(".out"));
  if (language_of(*config.main) == Language::kOther) {
    config.solver = "python3 " + main;
  } else if (language_of(*config.main) == Language::kCpp) {
    config.solver = program;
    config.build =
        fmt::format(R"(g++ {} -I"${}" -o {} {})", fmt::join(judges_flags("g++"), " "), kLibraryVariable, program, main);
  } else if (fs::exists(workspace / "Cargo.toml")) {
    config.solver = config.main == "src/bin/a.rs" ? "cargo run --release --bin a" : "cargo run --release";
  } else {
    config.solver = program;
    config.build = fmt::format("rustc -O --edition=2021 -o {} {}", program, main);
  }
}

std::string starter_for(const ProblemConfig& config, Starter starter) {
  const std::string name = (config.tools.tester ? "interactive_" : "batch_") + kStarterNames[starter] + ".cpp";
  const fs::path file = shared_folder() / "solver" / "starters" / name;
  const std::string seconds = real_to_string(config.time_limit.value_or(external::kAssumedTimeLimit));
  return fill_placeholders(read_file(file).content, {{"kTimeLimit = 2;", "kTimeLimit = " + seconds + ";"}});
}

}  // namespace ahc
