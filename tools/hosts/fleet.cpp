#include "hosts/fleet.hpp"

#include <re2/re2.h>

#include <boost/algorithm/string/join.hpp>
#include <csignal>
#include <future>

#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The login shell may be of any kind, so it is only asked to start sh.
std::vector<std::string> sh_on(const Login& login, const std::vector<std::string>& arguments) {
  const std::string line = "exec sh " + shell_join(arguments);
  if (login.is_this_machine()) return {"sh", "-c", line};
  std::vector<std::string> words = login.ssh;
  words.insert(words.end(), {login.address, "--", line});
  return words;
}

Captured run_with_input(const std::vector<std::string>& words, const std::string& input) {
  Process process(Command{words}, ErrorStream::kWithOutput);
  auto output = std::async(std::launch::async, [&] { return process.read_rest(); });
  process.write(input);
  process.close_input();
  std::string said = output.get();
  return {process.wait(), std::move(said)};
}

// rsync splits its remote shell's command by a rule of its own: within quotes, a quote is doubled.
std::string as_rsync_shell(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words)
    line += (line.empty() ? "'" : " '") + fill_placeholders(word, {{"'", "''"}}) + "'";
  return line;
}

// Of the one with the same files. Past the end if there is none.
std::size_t place_in(const std::vector<Entrant>& cast, const Entrant& entrant) {
  const auto hash_of = [](const Entrant& one) { return one.solver.snapshot->hash(); };
  return std::ranges::find(cast, hash_of(entrant), hash_of) - cast.begin();
}

fs::path place_of_tester_file(const fs::path& root, const fs::path& file) {
  return root / "tester" / file.lexically_normal().relative_path();
}

std::string hash_of_folder(const fs::path& folder) {
  const std::set<fs::path> paths(fs::recursive_directory_iterator(folder), {});
  std::string listing;
  for (const fs::path& path : paths) {
    listing += path.lexically_relative(folder).native() + '\0';
    if (fs::is_regular_file(path)) listing += hash_of_file(path);
  }
  return content_hash(listing);
}

// Empty if it ran to its end or to a limit.
std::string how_it_broke(const Attempt& attempt) {
  const Outcome& outcome = attempt.outcome;
  if (outcome.tester.ended_first && outcome.tester.status != 0) {
    return fmt::format("its tester exits with status {}: {}", outcome.tester.status, last_words(attempt.tester_log));
  }
  if (outcome.ending == Ending::kSignalled) {
    return outcome.code == SIGILL ? "it was built for another processor (SIGILL)"
                                  : fmt::format("it is killed by signal {}", outcome.code);
  }
  if (outcome.ending != Ending::kExited || outcome.code == 0) return "";
  return fmt::format("it exits with status {}: {}", outcome.code, last_words(attempt.errors));
}

// A shell script may start any program of the workspace, so all are saved. A host gets those that a script names.
bool is_for_hosts(const FrozenSolver& solver, const StoredFile& file) {
  const std::string name = fs::path(file.path).filename();
  const auto names_it = [&](const StoredFile& script) {
    return script.is_used_by_solver() && script.is_text() && script.content.find(name) != std::string::npos;
  };
  if (file.role != FileRole::kModule || !is_machine_code(file.content) || kind_by_name(name) == FileKind::kCompiled)
    return file.is_used_by_solver();
  return solver.command().find(name) != std::string::npos || std::ranges::any_of(solver.snapshot->files(), names_it);
}

}  // namespace

void Host::install(const fs::path& payload, const std::string& hash) {
  const std::string script = read_file(shared_folder() / "tools/hosts/host-prepare").content;
  const Captured prepared = run_with_input(sh_on(login, {"-s", hash}), script);
  std::string root;
  if (prepared.status != 0 || !RE2::PartialMatch(prepared.output, "(?m)^ready (/.*)$", &root))
    throw std::runtime_error(last_words(prepared.output));
  programs = root;
  seats = programs / "seats" / content_hash(login.name);  // several hosts may share a home folder

  const std::string target = login.address.find(':') == std::string::npos ? login.address : "[" + login.address + "]";
  // Folders are named by their content, so a file that is there is the right one.
  // The releases of rsync differ in how they quote a remote path, and Apple's has no --protect-args. So it gets none.
  const Captured copied = capture({{"rsync", "--recursive", "--executability", "--compress", "--ignore-existing",
                                    "--rsh", as_rsync_shell(login.ssh), "--rsync-path",
                                    shell_join({"cd", root}) + " && rsync", payload / "", target + ":./"}},
                                  ErrorStream::kWithOutput);
  if (copied.status != 0) throw std::runtime_error("the copy failed: " + last_words(copied.output));
}

std::vector<std::string> Host::chunk_command() const {
  return sh_on(login, {"-c", R"(IFS= read -r program && exec "$program")"});
}

std::string Host::chunk_opening(std::size_t number, std::vector<Job> entrants_jobs) const {
  return (programs / kChunkProgram).native() + "\n" +
         to_line(Briefing{number, jobs, seats, programs / kWorkerProgram, std::move(entrants_jobs)});
}

std::vector<Attempt> Host::rehearse(const std::vector<Job>& entrants_jobs, const std::string& input) {
  SentCase sent{.input = input, .variables = std::vector<KeyValues>(entrants_jobs.size())};
  while (sent.entrants.size() < entrants_jobs.size()) sent.entrants.push_back(sent.entrants.size());
  const Captured done = run_with_input(chunk_command(), chunk_opening(0, entrants_jobs) + to_line(sent));
  std::vector<Attempt> attempts(entrants_jobs.size());
  std::string complaints;
  for (const std::string& line : split_at(done.output, '\n')) {
    if (auto reply = read_reply(line)) {
      jobs = reply->seats;
      attempts.at(reply->task) = std::move(reply->attempt);
    } else {
      complaints += line + "\n";
    }
  }
  if (done.status != 0) throw std::runtime_error(fmt::format("{} (status {})", last_words(complaints), done.status));
  jobs = std::clamp(jobs, 1, kMostJobs);
  return attempts;
}

std::string last_words(const std::string& output) {
  constexpr std::size_t kMostLines = 3;
  constexpr std::size_t kLongestLine = 500;
  std::vector<std::string> kept;
  for (std::string& line : split_at(output, '\n')) {
    if (line.ends_with('\r')) line.pop_back();
    if (!line.empty()) kept.push_back(shortened(printable(line), kLongestLine));
    if (kept.size() > kMostLines) kept.erase(kept.begin());
  }
  return kept.empty() ? "it gave no reason" : boost::join(kept, " / ");
}

Fleet::Fleet(const PoolNeeds& needs, const std::vector<Login>& logins, std::optional<int> jobs)
    : problem_(needs.problem), workspace_(needs.workspace.root()), work_(needs.workspace.work_folder()) {
  lay_out_payload(needs.entrants);
  const std::string hash = hash_of_folder(payload_);
  std::vector<std::future<Host>> prepared;
  prepared.reserve(logins.size());
  for (const Login& login : logins) {
    const Host host{login, login.jobs.value_or(login.is_this_machine() ? needs.jobs : jobs.value_or(0))};
    prepared.push_back(std::async(std::launch::async, [&, host] { return prepare(host, needs, hash); }));
  }
  for (std::size_t index = 0; index < prepared.size(); ++index) {
    try {
      hosts_.push_back(prepared[index].get());
    } catch (const std::runtime_error& error) {
      warn(fmt::format("the host {} is not used: {}", logins[index].name, error.what()));
    }
  }
  if (hosts_.empty()) throw InputError({"--hosts"}, "no host can run the cases");
}

// Our two programs, the frozen solvers, and an interactive problem's tester.
void Fleet::lay_out_payload(std::span<const Entrant> entrants) {
  fs::create_directories(payload_);
  keep_from_others(payload_);
  for (const char* program : {kWorkerProgram, kChunkProgram})
    fs::copy_file(sibling_program(program), payload_ / program);
  for (const Entrant& entrant : entrants) {
    if (place_in(cast_, entrant) < cast_.size()) continue;
    const FileTree tree{workspace_, payload_ / fmt::format("solver-{}", cast_.size())};
    tree.write(entrant.solver.snapshot->files(), std::bind_front(is_for_hosts, std::cref(entrant.solver)));
    cast_.push_back(entrant);
  }
  for (const fs::path& file : problem_.tester_files()) {
    const fs::path copy = place_of_tester_file(payload_, file);
    fs::create_directories(copy.parent_path());
    fs::copy(file, copy, fs::copy_options::recursive | fs::copy_options::skip_existing);
  }
}

Host Fleet::prepare(Host host, const PoolNeeds& needs, const std::string& payload_hash) {
  constexpr double kSecondsToStart = 1;
  if (host.login.is_this_machine())
    return {host.login, host.jobs, sibling_program(kChunkProgram).parent_path(), work_.path() / "seats"};
  host.install(payload_, payload_hash);
  std::vector<Job> jobs = jobs_on(host, cast_);
  for (Job& job : jobs) job.limits.seconds = std::min(job.limits.seconds, kSecondsToStart);
  const std::vector<Attempt> attempts = host.rehearse(jobs, needs.sample_input);
  for (std::size_t index = 0; index < cast_.size(); ++index) {
    const std::string breakage = how_it_broke(attempts[index]);
    if (breakage.empty()) continue;
    // A solver that breaks on this machine too is at fault itself, and gets its verdicts as in any batch.
    const std::scoped_lock lock(here_in_use_);
    if (!how_it_broke(worker_.attempt(job_here(cast_[index]), needs.sample_input)).empty()) continue;
    throw std::runtime_error(fmt::format(
        "{} runs on this machine, but on the host {}. If it needs more files, list them under `freeze` in ahc.toml",
        cast_[index].solver.spec.command, breakage));
  }
  return host;
}

SolverRunner& Fleet::runner_here(const FrozenSolver& solver) {
  return here_
      .try_emplace(solver.snapshot->hash(), solver, workspace_, SolverSite::Use::kManyWithoutConfirming, problem_,
                   work_)
      .first->second;
}

Job Fleet::job_here(const Entrant& entrant) {
  const SolverRunner& runner = runner_here(entrant.solver);
  return runner.job_at(runner.start(), entrant);
}

// Of other machines' attempts only the first is checked, since this one could not keep up with their crashes.
void Fleet::check_copy(const Entrant& entrant, const Text& input, const std::function<bool()>& was_solved,
                       const Attempt& latest) {
  const std::scoped_lock lock(here_in_use_);
  if (!checked_.insert(entrant.solver.snapshot->hash()).second && !latest.host.empty()) return;
  SolverRunner& runner = runner_here(entrant.solver);
  runner.check_copy(worker_, runner.start(), entrant, input, was_solved, latest);
}

// `root` is the host's copy of the payload.
Job Fleet::job_there(const Entrant& entrant, const fs::path& root) const {
  const std::string name = fmt::format("solver-{}", place_in(cast_, entrant));
  const Command start = command_in_copy(entrant.solver, {workspace_, payload_ / name}, root / name);
  if (entrant.conditions.limits.speed != 1)
    throw InputError("a run with --speed, or at the judge's speed, cannot use --hosts");
  Job job = solver_job(start, entrant.solver.spec, entrant.conditions, problem_);
  for (std::string& word : job.tester) {
    if (word.starts_with('/') && fs::is_regular_file(place_of_tester_file(payload_, word)))
      word = place_of_tester_file(root, word);
  }
  return job;
}

std::vector<Job> Fleet::jobs_on(const Host& host, std::span<const Entrant> entrants) {
  const std::scoped_lock lock(here_in_use_);
  std::vector<Job> jobs;
  for (const Entrant& entrant : entrants) {
    jobs.push_back(host.login.is_this_machine() ? job_here(entrant) : job_there(entrant, host.programs));
  }
  return jobs;
}

}  // namespace ahc
