#include "bundle/bundle.hpp"

#include <iostream>

#include "cli/parts/bundle_source.hpp"
#include "cli/parts/output.hpp"
#include "cli/parts/run_text.hpp"
#include "cli/parts/subcommand.hpp"
#include "core/settings.hpp"
#include "snapshot/cpp_solver.hpp"
#include "snapshot/solver_listing.hpp"
#include "support/clipboard.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"
#include "support/parameter_key.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

constexpr const char* kDefaultBundleFile = "submission.cpp";

void lay_options_over(BundleSource& source, const Arguments& arguments) {
  if (arguments.has("strategy") && arguments.text("strategy") != source.strategy) {
    source.strategy = arguments.text("strategy");
    source.parameters.clear();  // another strategy has others
  }
  for (const auto& [key, value] : arguments.assignments("param")) {
    check_parameter_key(key);
    source.parameters[key] = value;
  }
  if (source.listing.empty()) return;
  // A slip in a name would otherwise show only on the judge.
  const StrategyInfo& strategy = listed_strategy(source.listing, source.strategy);
  check_parameters_of(strategy, source.parameters);
  if (!source.main) source.strategy = strategy.name;
}

// So that nobody submits another solver than they meant, as `best` might be.
std::string what_is_bundled(const BundleSource& source) {
  std::string text = source.run.empty() ? "" : " --run " + shell_quote(source.run);
  if (source.strategy) text += " --strategy " + shell_quote(*source.strategy);
  text += assignments_text("param", source.parameters);
  return text.empty() ? "" : " with" + text;
}

KeyValues settings_to_fix(const BundleSource& source, const Arguments& arguments) {
  KeyValues settings = source.settings;
  if (source.strategy) settings[setting::kStrategy] = *source.strategy;
  for (const auto& [key, value] : source.parameters) settings[setting::of_parameter(key)] = value;
  if (const auto seconds = arguments.positive_real("time-limit"))
    settings[setting::kTimeLimit] = real_to_string(*seconds);
  return settings;
}

bundle::Bundle bundle_of(const BundleSource& source, const Workspace& workspace, const Arguments& arguments) {
  const bundle::Request request{.main = source.main ? read_file(*source.main) : built_in_main(source.problem),
                                .folder = source.main ? fs::absolute(*source.main).parent_path() : source.library,
                                .settings = settings_to_fix(source, arguments)};
  const bundle::Library library{.folder = source.library,
                                .licence = read_file(shared_folder() / "LICENSE").content,
                                .provenance = bundle::provenance_of(shared_folder() / "solver"),
                                .url_setting = workspace.config().library_url};
  bundle::Bundle bundle = bundle::make_bundle(request, library);
  if (source.main) bundle.sources.insert(fs::canonical(*source.main));
  return bundle;
}

void save_bundle(const bundle::Bundle& bundle, const fs::path& file, const Workspace& workspace) {
  std::set<fs::path> sources = bundle.sources;
  for (const auto& [name, config] : workspace.config().problems) {
    if (config.main) sources.insert(fs::weakly_canonical(workspace.root() / *config.main));
  }
  if (sources.contains(fs::weakly_canonical(fs::absolute(file)))) {
    throw InputError({file.native()}, "this is one of the solver's sources; give another name with --out");
  }
  write_file(file, bundle.code);
}

int write_bundle(Arguments& arguments) {
  if (arguments.has("provenance")) {
    std::cout << to_record(bundle::provenance_of(shared_folder() / "solver"));
    return kExitDone;
  }
  const Workspace workspace(arguments);
  const ScratchFolder scratch;
  BundleSource source = choose_bundle_source(workspace, arguments, scratch.path());
  lay_options_over(source, arguments);
  const bundle::Bundle bundle = bundle_of(source, workspace, arguments);
  for (const std::string& warning : bundle.warnings) warn(warning);

  const std::optional<std::string> out = arguments.text("out");
  if (out == "-") {
    print_verbatim(bundle.code);
  } else {
    const fs::path file = out ? fs::path(*out) : fs::proximate(workspace.root() / kDefaultBundleFile);
    save_bundle(bundle, file, workspace);
    say(fmt::format("Wrote {} ({} KiB){}", file.native(), (bundle.code.size() + 1023) / 1024, what_is_bundled(source)));
  }
  if (arguments.has("copy")) {
    copy_to_clipboard(bundle.code);
    say("Copied the bundle to the clipboard");
  }
  return kExitDone;
}

const Registration kBundle({
    .name = "bundle",
    .topic = Topic::kDaily,
    .summary = "write a solver as one source file to submit",
    .usage = "[PROBLEM | MAIN.cpp | --run RUN] [--strategy NAME] [--param KEY=VALUE]... [--out FILE.cpp] [--copy]",
    .example = "bundle tiles --strategy anneal --out submission.cpp",
    .options = {{"run", "RUN", "the sources, strategy and parameters that this run had"},
                {"main", "FILE", "with --run: its main file, if ahc.toml does not say"},
                {"strategy", "NAME", "the strategy to fix"},
                {"param", "KEY=VALUE", "a parameter to fix", true},
                {"time-limit", "SEC", "the judge's limit, if the solver's own default is not it"},
                kSetOption,
                {"out", "FILE.cpp", "by default submission.cpp in the workspace; - is standard output"},
                {"copy", "", "also put it on the clipboard"},
                {"provenance", "", "print the library's commit, address and hashes as JSON, and stop"}},
    .run = write_bundle,
});

}  // namespace
}  // namespace ahc::cli
