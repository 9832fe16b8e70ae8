#include "workspace/web_visualizer.hpp"

#include "support/files.hpp"
#include "support/git_rules.hpp"
#include "support/hash.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The page goes last, so a copy that has it is whole.
void save_web_page(const Workspace& workspace, const WebPageFiles& files, const fs::path& folder) {
  OwnFiles own = workspace.own_files();
  for (const auto& [name, content] : files) {
    if (name != kWebPageName) own.write(folder / name, content);
  }
  own.write(folder / kWebPageName, files.at(kWebPageName));
}

}  // namespace

WebPageFiles web_visualizer_files(const Workspace& workspace, const std::string& setting) {
  if (!is_web_address(setting)) return read_web_page(workspace.root() / setting);
  const fs::path folder = workspace.folder_for(Scratch::kWebVisualizers) / content_hash(setting);
  if (!fs::exists(folder / kWebPageName)) {
    say("downloading the web visualizer: " + setting);
    const WebPageFiles files = download_web_page(setting);
    make_results_folder(workspace.database_file().parent_path());
    save_web_page(workspace, files, folder);
  }
  return read_web_page(folder);
}

std::string adopt_web_visualizer(const Workspace& workspace, const std::string& problem, const std::string& given) {
  if (is_web_address(given)) {
    try {
      web_visualizer_files(workspace, given);
    } catch (const InputError& error) {
      warn(error.what() + std::string(". ahc serve will try again"));
    }
    return given;
  }
  const WebPageFiles files = read_web_page(given);
  if (is_inside(fs::canonical(given), workspace.root())) return fs::relative(given, workspace.root());
  const fs::path copy = fs::path("web-visualizer") / problem;
  save_web_page(workspace, files, workspace.root() / copy);
  say("Copied the web visualizer to " + copy.native());
  return copy;
}

}  // namespace ahc
