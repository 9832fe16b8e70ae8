#include <iostream>

#include "cli/subcommand.hpp"
#include "problems/registry.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

// zsh runs the same function through its bash layer. Run names are users' text, so they are compared and quoted
// here and never given to compgen, which would expand them.
constexpr std::string_view kCompletionScript = R"sh(_ahc_words() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} options='' valued='' operands='' name
  COMPREPLY=()
  case ${{COMP_WORDS[1]}} in
{cases}  esac
  while IFS= read -r name; do
    [[ -n $name && $name == "$word"* ]] && COMPREPLY+=("$(printf %q "$name")")
  done < <(
    if ((COMP_CWORD == 1)); then
      printf '%s\n'{commands}
    elif [[ $word == -* ]]; then
      tr ' ' '\n' <<<"$options"
    elif [[ $before == --run || $before == --baseline ]]; then
      _ahc_runs
    elif [[ " $valued " != *" $before "* ]]; then
      [[ $operands == *PROBLEM* ]] && ((COMP_CWORD == 2)) && printf '%s\n' {problems}
      [[ $operands == *RUN* ]] && _ahc_runs
    fi
  )
}}
_ahc_runs() {{
  printf '%s\n' last prev best
  ahc runs --names 2>/dev/null
}}
complete -o default -F _ahc_words ahc
)sh";

std::string completion_case(const Subcommand& subcommand) {
  std::vector<std::string> options;
  std::vector<std::string> valued;
  for (const Option& option : subcommand.options) {
    options.push_back("--" + option.name);
    if (!option.value_name.empty()) valued.push_back(options.back());
  }
  const auto mentions = [&](const char* term) { return subcommand.usage.find(term) != std::string::npos ? term : ""; };
  return fmt::format("    {}) options='{}' valued='{}' operands='{} {}' ;;\n", subcommand.name, fmt::join(options, " "),
                     fmt::join(valued, " "), mentions("PROBLEM"), mentions("RUN"));
}

int completion_command(Arguments& arguments) {
  const std::string shell = arguments.take_operand("the shell's name");
  arguments.expect_no_more_operands();
  if (shell != "bash" && shell != "zsh") throw InputError(unknown_name("shell", shell, {"bash", "zsh"}));
  std::string cases;
  std::string commands;
  for (const Subcommand& subcommand : subcommands()) {
    cases += completion_case(subcommand);
    commands += " " + subcommand.name;
  }
  if (shell == "zsh")
    std::cout << "(( $+functions[compdef] )) || { autoload -U compinit && compinit }\nautoload -U bashcompinit && "
                 "bashcompinit\n";
  std::cout << fmt::format(fmt::runtime(kCompletionScript), fmt::arg("cases", cases), fmt::arg("commands", commands),
                           fmt::arg("problems", fmt::to_string(fmt::join(built_in_problem_names(), " "))));
  return kExitDone;
}

const Registration kCompletion({
    .name = "completion",
    .topic = Topic::kSetUp,
    .summary = "print the script for tab completion in bash or zsh",
    .usage = "bash|zsh",
    .example = "completion bash > ahc.bash    # then source it from ~/.bashrc",
    .run = completion_command,
    .has_result = false,
});

}  // namespace
}  // namespace ahc::cli
