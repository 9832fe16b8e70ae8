// A machine that has the payload, and has shown that it can run it.
#pragma once

#include <re2/re2.h>

#include "core/timer.hpp"
#include "hosts/login.hpp"
#include "remote/remote_pool.hpp"
#include "support/cores.hpp"
#include "support/shell.hpp"
#include "support/strings.hpp"
#include "support/terminal.hpp"

namespace ahc {

class Host {
 public:
  // A step that fails throws with the host's own words.
  Host(Login login, const Payload& payload, const Rehearsal& rehearsal) : login_(std::move(login)) {
    const Captured prepared = run({"sh", "-s", payload.hash()}, shared_folder() / "tools/hosts/host-prepare");
    if (prepared.status != 0 || !RE2::PartialMatch(prepared.output, "(?m)^ready (/.*)$", &folder_))
      throw std::runtime_error(last_words(prepared.output));
    copy(payload.folder());
    const Captured rehearsed = run({folder_ + "/" + kChunkProgram, "1", "1"}, rehearsal.chunk.paths.front());
    for (const std::string& line : split_at(rehearsed.output, '\n')) {
      const std::optional<Reply> reply = hear(line);
      if (!reply) continue;
      rehearsal.check(*reply);
      jobs_ = login_.jobs.value_or(std::clamp(reply->cores, 1, kMostJobs));
      return;
    }
    throw std::runtime_error(last_words(rehearsed.output) + " (status " + std::to_string(rehearsed.status) + ")");
  }

  int jobs() const { return jobs_; }
  bool is_banned() const { return elapsed_seconds() < banned_until_; }

  // Words that log in, and run the chunk that is on their standard input.
  std::vector<std::string> chunk_command(int threads) const {
    return there({folder_ + "/" + kChunkProgram, std::to_string(threads), std::to_string(jobs_)});
  }

  // Takes a line that a chunk printed, or "lost" after one has failed.
  std::optional<Reply> hear(const std::string& line) {
    constexpr double kSecondsOfBan = 600;
    if (line == "lost" && !is_banned()) {
      banned_until_ = elapsed_seconds() + kSecondsOfBan;
      warn("the host " + login_.name + " was lost, so the other hosts run its cases: " + last_words(complaints_));
    }
    if (!line.starts_with('{') && !line.empty()) complaints_ = last_words(complaints_ + '\n' + line);
    return read_reply(line, login_.is_this_machine() ? "" : login_.name);
  }

 private:
  // The login shell may be of any kind, so it only gets plain words.
  std::vector<std::string> there(const std::vector<std::string>& words) const {
    if (login_.is_this_machine()) return words;
    return concatenated(login_.ssh, {login_.address, "--", "exec " + shell_join(words)});
  }

  Captured run(const std::vector<std::string>& words, const std::string& input_file) const {
    return capture({concatenated({"/bin/sh", "-c", R"(exec "$@" <"$0")", input_file}, there(words))},
                   ErrorStream::kWithOutput);
  }

  // Folders are named by their content, so a file that is there is the right one.
  // The releases of rsync differ in how they quote a remote path, and Apple's has no --protect-args. So it gets none.
  void copy(const fs::path& payload) const {
    std::string shell;  // within quotes, rsync wants a quote doubled
    for (const std::string& word : login_.ssh) shell += " '" + fill_placeholders(word, {{"'", "''"}}) + "'";
    const std::string& address = login_.address;
    std::vector<std::string> target{"--rsh=" + shell, "--rsync-path=" + shell_join({"cd", folder_}) + " && rsync",
                                    (address.find(':') == std::string::npos ? address : "[" + address + "]") + ":./"};
    if (login_.is_this_machine()) target = {folder_};
    const std::vector<std::string> rsync{"rsync",     "-rz", "--links", "--executability", "--ignore-existing",
                                         payload / ""};
    const Captured copied = capture({concatenated(rsync, target)}, ErrorStream::kWithOutput);
    if (copied.status != 0) throw std::runtime_error("the copy failed: " + last_words(copied.output));
  }

  Login login_;
  std::string folder_;  // with its copy of the payload
  int jobs_ = 1;
  double banned_until_ = 0;
  std::string complaints_;
};

}  // namespace ahc
