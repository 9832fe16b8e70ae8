#include "snapshot/cpp_solver.hpp"

#include "snapshot/solver_build.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc {

void add_cpp_commands(ProblemConfig& config) {
  const auto program = [&](const char* ending) {
    return as_command_word(fs::path(*config.main).replace_extension(ending));
  };
  const auto build = [&](const char* flags, const std::string& output) {
    return fmt::format(R"(g++ {} -I"${}" -MD -MF "${}" -o {} {})", flags, kLibraryVariable, kDepfileVariable, output,
                       shell_quote(*config.main));
  };
  if (!config.solver) {
    config.solver = program(".out");
    config.build = build(kReleaseFlags, *config.solver);
  }
  config.debug_solver = program(".debug.out");
  config.debug_build = build(kDebugFlags, *config.debug_solver);
}

Text built_in_main(const std::string& problem) {
  return {problem, fmt::format("#include \"{0}/solver.hpp\"\n\nint main() {{ return ahc::run(ahc::{0}::solver()); }}\n",
                               problem)};
}

}  // namespace ahc
