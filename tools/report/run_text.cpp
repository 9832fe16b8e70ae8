#include "report/run_text.hpp"

#include <ctime>

#include "config/config.hpp"
#include "stats/experiment.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc {

std::string created_text(const Run& run) {
  const std::time_t created = run.created;
  std::tm local{};
  localtime_r(&created, &local);
  return fmt::format("{:%Y-%m-%d %H:%M}", local);
}

std::string assignments_text(std::string_view option, const KeyValues& values) {
  std::string text;
  for (const auto& [key, value] : values) {
    const bool looks_like_list = option == "param" && !is_formula(value) && value.find(',') != std::string::npos;
    text += fmt::format(" --{} {}={}", option, shell_quote(key),
                        shell_quote(looks_like_list ? "{\"" + value + "\"}" : value));
  }
  return text;
}

std::string solver_text(const Run& run) {
  const SolverSpec& solver = run.solver;
  if (run.is_imported()) return run.origin;
  std::string text = solver.is_built_in ? run.problem.name + "_solver" : solver.command;
  if (!solver.main.empty()) text = "--main " + shell_quote(solver.main);
  if (solver.strategy) text += " --strategy " + shell_quote(*solver.strategy);
  return text + assignments_text("param", solver.parameters);
}

std::string conditions_text(const Conditions& conditions) {
  std::string text =
      fmt::format("--time-limit {} --memory-limit {}", conditions.limits.seconds, conditions.limits.memory_mib);
  if (conditions.limits.allowance > 0) text += fmt::format(" --time-allowance {}", conditions.limits.allowance);
  if (conditions.limits.speed != 1 || conditions.judges_speed != 1) text += " --speed " + speed_text(conditions);
  if (conditions.work) text += fmt::format(" --work {}", *conditions.work);
  if (conditions.rng_seed) text += fmt::format(" --rng-seed {}", *conditions.rng_seed);
  return text + assignments_text("set", conditions.settings);
}

std::string particulars_text(const Run& run) {
  std::string lines;
  const auto line = [&](std::string_view label, const std::string& text) {
    if (!text.empty()) lines += fmt::format("{:<9} {}\n", label, printable(text));
  };
  line("run", fmt::format("{} (id {}) of {}, {}", run.name, run.id, run.problem.name, created_text(run)) +
                  (run.is_bundled ? ", bundled" : ""));
  line("comment", run.comment);
  line("origin", run.origin);
  line("worktree", run.conditions.checkout.worktree);
  line("branch", run.conditions.checkout.branch);
  line("commit", run.conditions.checkout.commit);
  if (run.is_imported()) return lines;
  line("solver", solver_text(run));
  if (!run.solver.program.empty()) line("program", run.solver.program + ", hash " + run.solver.program_hash);
  line("limits", fmt::format("{} --jobs {}", conditions_text(run.conditions), run.conditions.jobs));
  if (run.conditions.judges_speed != 1)
    line("judge", fmt::format("{} times as fast as this machine", run.conditions.judges_speed));
  return lines;
}

std::string verdict_lines(const Result& result, Stream stream) {
  const Usage& usage = result.usage;
  const bool is_accepted = result.verdict == Verdict::kAccepted;
  const std::string score =
      result.score || result.is_failure() ? fmt::format("Score = {}", result.score.value_or(0)) : "no score";
  return fmt::format("{}{}  {}  {:.3f} s (CPU {:.3f} s)  {:.1f} MiB\n",
                     result.message.empty() ? "" : printable(result.message, "\n") + "\n",
                     tinted(kVerdictNames[result.verdict], is_accepted ? Tint::kGood : Tint::kBad, stream), score,
                     usage.wall_ms / 1e3, usage.cpu_ms / 1e3, static_cast<double>(usage.peak_kib) / 1024);
}

}  // namespace ahc
