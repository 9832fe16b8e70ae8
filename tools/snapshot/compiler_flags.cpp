#include "snapshot/compiler_flags.hpp"

#include <algorithm>

#include "support/process.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

ParsedCall cargo_debug_call(ParsedCall call) {
  const std::vector<fs::path> manifests = call.paths_of("--manifest-path");
  const fs::path manifest = manifests.empty() ? call.folder / "Cargo.toml" : manifests.back();
  call.remove({"--release", "-r", "--profile", "--manifest-path"});
  for (CompilerOption& option : call.options) {
    if (option.name.empty() && (option.value == "build" || option.value == "b")) option.value = "run";
  }
  if (fs::exists(manifest)) call.options.push_back({"--manifest-path", manifest});
  return call;
}

}  // namespace

std::vector<std::string> judges_flags(const std::string& compiler) {
  const auto is_known = [&](const std::string& flag) {
    const Command trial{{compiler, flag, "-fsyntax-only", "-x", "c++", "/dev/null"}};
    return (find_on_path(compiler) || fs::exists(compiler)) && capture(trial, ErrorStream::kDiscarded).status == 0;
  };
  const std::vector<std::vector<std::string>> choices{
      {"-std=gnu++23", "-std=gnu++2b"}, {"-march=native"}, {"-ftrivial-auto-var-init=zero"}};
  std::vector<std::string> flags{"-std=gnu++20", "-O2", "-Wall", "-Wextra", "-DATCODER", "-DONLINE_JUDGE"};
  for (const std::vector<std::string>& choice : choices) {
    const auto known = std::ranges::find_if(choice, is_known);
    if (known != choice.end()) (known->starts_with("-std") ? flags.front() : flags.emplace_back()) = *known;
  }
  return flags;
}

bool is_judges_macro(const std::string& name) { return name == "ATCODER" || name == "ONLINE_JUDGE"; }

KeyValues defines_of(const ParsedCall& call) {
  KeyValues defines;
  for (const CompilerOption& option : call.options) {
    const std::string text = option.value.value_or("");
    const std::size_t equals = text.find('=');
    if (option.name == "-D")
      defines[text.substr(0, equals)] = equals == std::string::npos ? "1" : text.substr(equals + 1);
    if (option.name == "-U") defines.erase(text);
  }
  return defines;
}

ParsedCall debug_call(ParsedCall call, const fs::path& output) {
  if (call.compiler == Compiler::kCargo) return cargo_debug_call(std::move(call));
  call.remove({"-O", "-o", "-M", "-static", "-flto"});
  std::erase_if(call.options, [](const CompilerOption& option) {
    return option.name == "-s" || (option.name == "-D" && option.value == "NDEBUG") ||
           (option.name == "-C" && option.value->starts_with("opt-level"));
  });
  for (const ShellWord& flag : split_shell_line(call.compiler == Compiler::kCpp ? kDebugFlags : "-g").words) {
    call.options.push_back({flag.text});
  }
  call.options.push_back({"-o", output});
  return call;
}

}  // namespace ahc
