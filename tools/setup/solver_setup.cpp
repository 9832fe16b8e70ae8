#include "setup/solver_setup.hpp"

#include "build/solver_build.hpp"
#include "problems/external/external_problem.hpp"
#include "support/file_kinds.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/shell.hpp"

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

void add_solver_commands(ProblemConfig& config, const fs::path& workspace, const Judge& judge) {
  const std::string main = shell_quote(config.main.value());
  const std::string program = as_command_word(fs::path(*config.main).replace_extension(".out"));
  if (language_of(*config.main) == Language::kOther) {
    config.solver = "python3 " + main;
  } else if (language_of(*config.main) == Language::kCpp) {
    config.solver = program;
    std::vector<std::string> flags = judge.flags_for(judge.cpp_compiler);
    flags.insert(std::ranges::find_if(flags, [](const std::string& flag) { return flag.starts_with("-l"); }),
                 fmt::format(R"(-I"${}" -o {} {})", kLibraryVariable, program, main));
    config.build = fmt::format("{} {}", judge.cpp_compiler, fmt::join(flags, " "));
  } else if (fs::exists(workspace / "Cargo.toml")) {
    config.solver = fmt::format("RUSTFLAGS={} cargo run --release{}", shell_quote(judge.rust_flags()),
                                config.main == "src/bin/a.rs" ? " --bin a" : "");
  } else {
    config.solver = program;
    config.build =
        fmt::format("rustc -O --edition={} {} -o {} {}", judge.local_rust_edition(), judge.rust_flags(), program, main);
  }
}

std::string starter_for(const ProblemConfig& config, Starter starter) {
  const std::string name = (config.tools.tester ? "interactive_" : "batch_") + kStarterNames[starter] + ".cpp";
  const fs::path file = shared_folder() / "solver" / "starters" / name;
  const std::string seconds = real_to_string(config.time_limit.value_or(external::kAssumedTimeLimit));
  return fill_placeholders(read_file(file).content, {{"kTimeLimit = 2;", "kTimeLimit = " + seconds + ";"}});
}

}  // namespace ahc
