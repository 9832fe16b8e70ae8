#include "serve/visualizer_host.hpp"

#include <re2/re2.h>

#include "support/format.hpp"
#include "support/hash.hpp"
#include "visualizer/web_files.hpp"

namespace ahc {
namespace {

// It may load libraries that the copy lacks, but it may ask no other server for data, ours least of all.
constexpr const char* kVisualizerPolicy =
    "default-src 'self' data: blob: https: 'unsafe-inline' 'unsafe-eval'; connect-src 'self' data: blob:; "
    "form-action 'none'";

// The bridge must run before the page's own scripts, to hear of their errors.
std::string with_bridge(std::string page) {
  static const RE2 kOpening(R"((?is)^((?:\xEF\xBB\xBF)?\s*(?:<!--.*?-->\s*)*(?:<!doctype[^>]*>)?))", RE2::Latin1);
  static const RE2 kSchemeless(R"re(\b((?:src|href)=["'])//)re", RE2::Latin1);
  RE2::GlobalReplace(&page, kSchemeless, R"(\1https://)");
  RE2::Replace(&page, kOpening, R"(\1<script src="/bridge.js"></script>)");
  return page;
}

}  // namespace

VisualizerHost::VisualizerHost()
    : files_{{"/bridge.js", fmt::format("(() => {{\n{}}})();\n", vis::web_file("bridge.js"))}},
      server_([this](const HttpRequest& request) { return reply_to(request); }, kVisualizerPolicy, "") {}

// Without a network, each try could make a case wait for seconds.
WebPageFiles VisualizerHost::files_for(const Workspace& workspace, const std::string& setting) {
  constexpr std::time_t kSecondsBetweenTries = 60;
  Download& download = downloads_[setting];
  if (std::time(nullptr) < download.failed_at + kSecondsBetweenTries) throw InputError(download.failure);
  try {
    return web_visualizer_files(workspace, setting);
  } catch (const InputError& error) {
    if (is_web_address(setting)) download = {error.what(), std::time(nullptr)};
    throw;
  }
}

std::string VisualizerHost::url_for(const Workspace& workspace, const std::string& problem) {
  const std::optional<std::string> setting = workspace.config_of(problem).web_visualizer;
  if (!setting) {
    throw InputError(fmt::format("{} does not name it. Add the line web_visualizer = \"URL\" to [problems.{}]",
                                 kConfigFile, problem));
  }
  const std::scoped_lock loading(loading_);
  WebPageFiles files = files_for(workspace, *setting);
  files[kWebPageName] = with_bridge(files[kWebPageName]);
  if (server_.port() <= 0) {
    if (!server_.bind(preferred_port_) && !server_.bind(0))
      throw_system_error("no port is free for the web visualizer");
    server_.serve_in_background();
  }
  const std::string folder = content_hash(access_token() + *setting) + "/";  // its page must not learn the token
  const std::scoped_lock serving(serving_);
  for (auto& [name, content] : files) files_[fmt::format("/{}{}", folder, name)] = std::move(content);
  return server_.url() + folder + kWebPageName;
}

void VisualizerHost::offer(const Workspace& workspace, const std::string& problem, const Text& input,
                           std::optional<Seed> seed, vis::Replay& replay) {
  try {
    replay.web = {url_for(workspace, problem), input.content, seed ? std::to_string(*seed) : ""};
  } catch (const InputError& error) {
    replay.note = fmt::format("The web visualizer is not shown: {}.", error.what());
  }
}

HttpReply VisualizerHost::reply_to(const HttpRequest& request) {
  const std::scoped_lock serving(serving_);
  const auto file = files_.find(request.path);
  if (file == files_.end())
    throw HttpError(HttpError::kNotFound, "the copy of the web visualizer has no " + quote(request.path));
  return {media_type_of(file->first), file->second};
}

}  // namespace ahc
