#include "hosts/host.hpp"

#include <re2/re2.h>

#include "support/cores.hpp"
#include "support/shell.hpp"
#include "support/strings.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The login shell may be of any kind, so it only gets plain words.
std::vector<std::string> run_on(const Login& login, const std::vector<std::string>& words) {
  if (login.is_this_machine()) return words;
  return concatenated(login.ssh, {login.address, "--", "exec " + shell_join(words)});
}

Captured run_with_input(const std::vector<std::string>& words, const std::string& file) {
  return capture({concatenated({"/bin/sh", "-c", R"(exec "$@" <"$0")", file}, words)}, ErrorStream::kWithOutput);
}

// Folders are named by their content, so a file that is there is the right one.
// The releases of rsync differ in how they quote a remote path, and Apple's has no --protect-args. So it gets none.
void copy_to(const Host& host, const fs::path& payload) {
  std::string shell;  // within quotes, rsync wants a quote doubled
  for (const std::string& word : host.login.ssh) shell += " '" + fill_placeholders(word, {{"'", "''"}}) + "'";
  const std::string& address = host.login.address;
  std::vector<std::string> target{"--rsh=" + shell, "--rsync-path=" + shell_join({"cd", host.payload}) + " && rsync",
                                  (address.find(':') == std::string::npos ? address : "[" + address + "]") + ":./"};
  if (host.login.is_this_machine()) target = {host.payload};
  const Captured copied = capture({concatenated({"rsync", "--recursive", "--links", "--executability", "--compress",
                                                 "--ignore-existing", payload / ""},
                                                target)},
                                  ErrorStream::kWithOutput);
  if (copied.status != 0) throw std::runtime_error("the copy failed: " + last_words(copied.output));
}

}  // namespace

std::vector<std::string> Host::chunk_command(int threads) const {
  return run_on(login, {payload + "/" + kChunkProgram, std::to_string(threads), std::to_string(jobs)});
}

std::optional<Reply> Host::hear(const std::string& line) {
  constexpr double kSecondsOfBan = 600;
  if (line == "lost" && !is_banned()) {
    banned_until = elapsed_seconds() + kSecondsOfBan;
    warn("the host " + login.name + " was lost, so the other hosts run its cases: " + last_words(complaints));
  }
  if (!line.starts_with('{') && !line.empty()) complaints = last_words(complaints + '\n' + line);
  return read_reply(line, login.is_this_machine() ? "" : login.name);
}

Host prepare_host(const Login& login, const Payload& payload, const Rehearsal& rehearsal) {
  Host host{login, ""};
  const Captured prepared =
      run_with_input(run_on(login, {"sh", "-s", payload.hash()}), shared_folder() / "tools/hosts/host-prepare");
  if (prepared.status != 0 || !RE2::PartialMatch(prepared.output, "(?m)^ready (/.*)$", &host.payload))
    throw std::runtime_error(last_words(prepared.output));
  copy_to(host, payload.folder());
  const Captured rehearsed = run_with_input(host.chunk_command(1), rehearsal.chunk.paths.front());
  for (const std::string& line : split_at(rehearsed.output, '\n')) {
    const std::optional<Reply> reply = host.hear(line);
    if (!reply) continue;
    rehearsal.check(*reply);
    host.jobs = login.jobs.value_or(std::clamp(reply->cores, 1, kMostJobs));
    return host;
  }
  throw std::runtime_error(last_words(rehearsed.output) + " (status " + std::to_string(rehearsed.status) + ")");
}

}  // namespace ahc
