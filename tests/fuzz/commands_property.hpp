// Laws of the readers of command lines: a shell's words, `cargo run`, a compiler's call and depfile, and a list of
// hosts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "build/cargo_run.hpp"
#include "build/compiler_call.hpp"
#include "fuzz/property.hpp"
#include "hosts/login.hpp"
#include "support/shell.hpp"

namespace ahc::fuzz {

inline void check_cargo_run(const std::vector<std::string>& words) {
  std::vector<std::string> command{"cargo", "run", "--bin", "vis"};
  command.insert(command.end(), words.begin(), words.end());
  const auto run = unless_refused("", [&] { return split_cargo_run(command).value(); });
  if (!run) return;
  const std::size_t kept = run->build.size() + run->arguments.size();
  require(kept == command.size() || kept + 1 == command.size(), "no word but -- is lost");
}

inline bool check_shell_line(const std::string& command) {
  const ShellLine quoted = split_shell_line("echo " + shell_quote(command));
  require(quoted.is_simple && quoted.words.size() == 2 && quoted.words[1].text == command, "quoted text is one word");

  const auto line = unless_refused("the command", [&] { return split_shell_line(command); });
  if (!line) return false;
  std::vector<std::string> words;
  std::size_t end = 0;
  for (const ShellWord& word : line->words) {
    require(end <= word.begin && word.begin < word.end && word.end <= command.size(), "words stand in order");
    end = word.end;
    words.push_back(word.text);
  }
  check_cargo_run(words);
  if (const auto cargo = find_cargo_run(command)) {
    require(command.starts_with(cargo->before) && command.ends_with(cargo->after), "the rest of a command is kept");
  }
  if (!words.empty()) {
    const ParsedCall call({"/", words});
    require(call.joined().words.size() <= 2 * words.size(), "a compiler's word is at most an option and its value");
  }
  for (const std::string& file : prerequisites_in(command)) require(!file.empty(), "a prerequisite has a name");
  return true;
}

inline bool check_hosts(const Text& text) {
  const auto logins = unless_refused(text.name, [&] { return parse_logins(text); });
  if (!logins) return false;
  for (const Login& login : *logins) {
    require(!login.address.starts_with('-'), "ssh takes no address for an option");
    require(login.is_this_machine() == login.address.empty(), "every other host has an address");
  }
  require(parse_logins(with_bom_and_crlf(text)).size() == logins->size(), "line ends do not change the hosts");
  return true;
}

inline bool check_commands(std::string_view bytes) {
  const Text text{"hosts.txt", std::string(bytes)};
  return any_read({check_shell_line(text.content), check_hosts(text)});
}

}  // namespace ahc::fuzz
