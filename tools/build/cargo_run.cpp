#include "build/cargo_run.hpp"

#include "config/toml_fields.hpp"
#include "support/shell.hpp"

namespace ahc {

fs::path CargoRun::program(const fs::path& folder) const {
  if (!name.empty()) return products / name;
  const fs::path manifest = folder / project / "Cargo.toml";
  const toml::table document = parse_toml(read_file(manifest));
  for (const char* const key : {"package.default-run", "bin[0].name", "package.name"}) {
    if (const auto found = document.at_path(key).value<std::string>()) return products / *found;
  }
  throw InputError({manifest.native()}, "it names no package, so `cargo run` needs --bin");
}

std::optional<CargoRun> split_cargo_run(const std::vector<std::string>& words) {
  static const std::set<std::string> kTakeValue{"--bin",     "--example", "--manifest-path", "--features", "-F",
                                                "--package", "-p",        "--profile",       "--jobs",     "-j",
                                                "--color",   "--target",  "--target-dir",    "--config",   "-Z"};
  if (words.empty() || fs::path(words[0]).filename() != "cargo") return std::nullopt;
  KeyValues options;
  auto word = words.begin() + 1;
  const auto read_options = [&] {
    for (; word != words.end() && (word->starts_with('-') || word->starts_with('+')) && *word != "--"; ++word) {
      const std::size_t equals = word->find('=');
      std::string& value = options[word->substr(0, equals)];
      if (equals != std::string::npos) value = word->substr(equals + 1);
      if (kTakeValue.contains(*word) && word + 1 != words.end()) value = *++word;
    }
  };
  read_options();
  if (word == words.end() || (*word != "run" && *word != "r")) return std::nullopt;
  const auto verb = static_cast<std::size_t>(word++ - words.begin());
  read_options();
  const auto option = [&](const char* name, const std::string& preset) {
    return options.contains(name) ? options[name] : preset;
  };
  const fs::path project = fs::path(option("--manifest-path", "Cargo.toml")).parent_path();
  const std::string profile =
      option("--profile", options.contains("--release") || options.contains("-r") ? "release" : "dev");
  CargoRun run{.project = project,
               .build = {words.begin(), word},
               .arguments = {word + (word != words.end() && *word == "--"), words.end()},
               .name = option("--bin", option("--package", option("-p", ""))),
               .products = project / "target" / (profile == "dev" ? "debug" : profile)};
  run.build[verb] = "build";
  return run;
}

std::string CargoCommand::with_program(std::span<const Compilation> made, const fs::path& workspace) const {
  const fs::path place = (workspace / folder).lexically_normal();
  const auto is_usual = [&](const Compilation& one) {
    return fs::path(one.output).filename() == run.program(place).filename();
  };
  const auto found = made.size() == 1 ? made.begin() : std::ranges::find_if(made, is_usual);
  if (found == made.end() && !made.empty())
    throw InputError("the Cargo project has several programs, so `cargo run` needs --bin");
  return before +
         as_command_word(found == made.end() ? run.program(place)
                                             : fs::path(found->output).lexically_proximate(place)) +
         after;
}

std::optional<CargoCommand> find_cargo_run(const std::string& command) {
  const std::vector<PlacedWord> words = filtered(placed_words(command), std::not_fn(&ShellWord::is_inner));
  for (auto first = words.begin(); first != words.end(); ++first) {
    // Its words end at a pipe or a redirection, and the 2 of 2>FILE is none of them.
    std::vector<std::string> texts{first->text};
    const auto follows = [&](auto next) {
      const bool is_descriptor = next->text == "2" && command.compare(next->end, 1, ">") == 0;
      return command.find_first_not_of(" \t", (next - 1)->end) == next->begin && !is_descriptor;
    };
    for (auto next = first + 1; next != words.end() && follows(next); ++next) texts.push_back(next->text);
    const std::optional<CargoRun> run = split_cargo_run(texts);
    if (!run) continue;
    const auto last = first + static_cast<std::ptrdiff_t>(texts.size() - run->arguments.size() - 1);
    const std::string before = command.substr(0, first->begin);
    // What stands before it may set RUSTFLAGS, or be another program.
    std::string build =
        programs_in(before).empty() ? before : "cd " + shell_quote((fs::path(".") / first->folder).native()) + " &&";
    for (std::size_t index = 0; index < run->build.size(); ++index) {
      const PlacedWord& word = first[static_cast<std::ptrdiff_t>(index)];
      build += build.empty() || build.ends_with(' ') ? "" : " ";
      build += word.text == run->build[index] ? command.substr(word.begin, word.end - word.begin) : run->build[index];
    }
    return CargoCommand{build, *run, first->folder, before, command.substr(last->end)};
  }
  return std::nullopt;
}

}  // namespace ahc
