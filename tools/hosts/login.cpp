#include "hosts/login.hpp"

#include <re2/re2.h>

#include "core/tokenizer.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

// ssh keeps the first value of an option, so the user's come first. Ours make a silent host an error and not a hang.
std::vector<std::string> ssh_words(const std::string& command) {
  const char* const usual = std::getenv("PARALLEL_SSH");
  const ShellLine line = split_shell_line(command.empty() && usual != nullptr ? usual : command);
  if (!line.words.empty() && !line.is_simple) throw InputError("the ssh command must be a program and plain arguments");
  std::vector<std::string> words = mapped(line.words, &ShellWord::text);
  if (words.empty()) words.emplace_back("ssh");
  if (fs::path(words.front()).filename() == "ssh") {
    words.insert(words.end(), {"-oBatchMode=yes", "-oConnectTimeout=10", "-oServerAliveInterval=5"});
  }
  return words;
}

void read_destination(const std::string& destination, Login& login) {
  static const RE2 kDestination(
      R"((?:(\w[\w.$-]*)@)?(?:(\w[\w.-]*|\[[[:xdigit:]:]+\])(?::(\d+))?|([[:xdigit:]:]{3,})))");
  std::string user;
  std::string port;
  std::string bare_ipv6;
  if (!RE2::FullMatch(destination, kDestination, &user, &login.address, &port, &bare_ipv6)) {
    throw InputError("expected a file of hosts, or [JOBS/][SSH COMMAND ][USER@]HOST[:PORT] without a password");
  }
  login.address += bare_ipv6;
  std::erase_if(login.address, [](char byte) { return byte == '[' || byte == ']'; });
  if (!port.empty()) login.ssh.insert(login.ssh.end(), {"-p", port});
  if (!user.empty()) login.ssh.insert(login.ssh.end(), {"-l", user});
}

Login parse_login(const std::string& written) {
  static const RE2 kParts(R"( *(?:@[^/]+/)?(?:(\d+)/)?((?:(.*) )?(\S+)) *)");
  Login login;
  std::string jobs;
  std::string command;
  std::string destination;
  if (!RE2::FullMatch(written, kParts, &jobs, &login.name, &command, &destination)) {
    throw InputError("a host is missing between two commas, or after the last comma");
  }
  if (!jobs.empty()) {
    login.jobs = parse_integer<int>(jobs).value_or(0);
    if (login.jobs < 1 || login.jobs > kMostJobs) {
      throw InputError(fmt::format("the number of jobs for a host must be 1 to {}, not {}", kMostJobs, quote(jobs)));
    }
  }
  if (login.is_this_machine()) return login;
  login.ssh = ssh_words(command);
  read_destination(destination, login);
  return login;
}

void add_logins_of_line(const std::vector<Token>& words, std::vector<Login>& logins) {
  constexpr std::size_t kMostHosts = 200;
  std::string line;
  for (const Token& word : words) line += (line.empty() ? "" : " ") + std::string(word.text);
  // While the line is split, a comma within a login is a line feed, which the line cannot hold.
  for (std::string& written : split_at(fill_placeholders(line, {{"\\,", "\n"}, {",,", "\n"}}), ',')) {
    std::ranges::replace(written, '\n', ',');
    Login login = parse_login(written);
    if (std::ranges::find(logins, login.name, &Login::name) == logins.end()) logins.push_back(std::move(login));
    if (logins.size() > kMostHosts) throw InputError(fmt::format("there are more than {} hosts", kMostHosts));
  }
}

}  // namespace

std::vector<Login> parse_logins(const Text& text) {
  std::vector<Login> logins;
  for (Tokenizer tokenizer(text); !tokenizer.at_end();) {
    const std::vector<Token> words = tokenizer.next_line(text.content.size());
    if (words.front().text.starts_with('#')) continue;
    try {
      add_logins_of_line(words, logins);
    } catch (const InputError& error) {
      tokenizer.fail(words.front(), error.what());
    }
  }
  if (logins.empty()) throw InputError({text.name}, "it names no host");
  return logins;
}

std::vector<Login> read_logins(const std::string& list) {
  const char* const home = std::getenv("HOME");
  if (list == ".." && home != nullptr) {
    return parse_logins(read_file(fs::path(home) / ".parallel" / "sshloginfile", kMebibyte));
  }
  std::error_code not_a_path;
  return parse_logins(fs::is_regular_file(list, not_a_path) ? read_file(list, kMebibyte) : Text{"--hosts", list});
}

}  // namespace ahc
