#include "hosts/host.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <future>
#include <stdexcept>
#include <utility>

#include "core/internal/utf8.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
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
  SentCase sent{.input = input};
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

}  // namespace ahc
