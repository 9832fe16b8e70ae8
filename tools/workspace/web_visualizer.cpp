#include "workspace/web_visualizer.hpp"

#include <re2/re2.h>

#include <boost/algorithm/string/replace.hpp>

#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/strings.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

constexpr std::size_t kLargestWebFile = 64 * kMebibyte;
constexpr std::size_t kMostWebReferences = 200;
constexpr const char* kLibraryFolder = "outside/";  // for files from elsewhere, each taken as complete

const KeyValues kMediaTypes{{".html", "text/html; charset=utf-8"},
                            {".js", "text/javascript; charset=utf-8"},
                            {".mjs", "text/javascript; charset=utf-8"},
                            {".css", "text/css; charset=utf-8"},
                            {".wasm", "application/wasm"},
                            {".png", "image/png"},
                            {".jpg", "image/jpeg"},
                            {".gif", "image/gif"},
                            {".svg", "image/svg+xml"},
                            {".woff2", "font/woff2"}};

bool is_script_name(const fs::path& name) { return name.extension() == ".js" || name.extension() == ".mjs"; }

// Every quoted name with one of the known endings. Some are no files, as the name of a picture to save.
std::set<std::string> references_in(const std::string& name, const std::string& content) {
  static const RE2 kQuoted(R"re(["'(=]([\w./:@~+-]+\.\w+)(?:[?#][^"'\s]*)?["')\s>])re", RE2::Latin1);
  std::set<std::string> references;
  re2::StringPiece rest(content);
  for (std::string found; RE2::FindAndConsume(&rest, kQuoted, &found);) {
    const fs::path ending = fs::path(found).extension();
    if (ending != ".html" && kMediaTypes.contains(ending)) references.insert(found);
  }
  // Older versions of wasm-bindgen make this name from the script's own.
  if (is_script_name(name) && content.find("'_bg.wasm'") != std::string::npos) {
    references.erase("_bg.wasm");
    references.insert(fs::path(name).stem().native() + "_bg.wasm");
  }
  return references;
}

// Collects a page with the scripts, styles, images and WebAssembly that it names. Nothing else is ever read, so a page
// that lies among other files gets none of those.
class PageCollector {
 public:
  // Gives the name under which to keep a file that lies outside the page's folder, and its content.
  using FetchOutside = std::function<std::optional<Text>(const std::string& reference, const fs::path& referrer)>;
  using FetchInside = std::function<std::optional<std::string>(const std::string& name)>;

  PageCollector(std::string source, FetchInside inside, FetchOutside outside = {})
      : source_(std::move(source)), inside_(std::move(inside)), outside_(std::move(outside)) {}

  WebPageFiles collect(std::string page) && {
    add(kWebPageName, std::move(page));
    const auto is_wasm = [](const std::string& name) { return name.ends_with(".wasm"); };
    const auto lost = std::ranges::find_if(tried_, is_wasm);
    if (lost != tried_.end() && std::ranges::none_of(files_, is_wasm, &WebPageFiles::value_type::first)) {
      throw InputError({source_}, fmt::format("the page needs {}, which is missing. A browser does not save that file "
                                              "with the page. Give the page's URL instead",
                                              *lost));
    }
    return std::move(files_);
  }

 private:
  void add(const std::string& name, std::string content) {
    const bool may_name_files =
        !name.starts_with(kLibraryFolder) && (name == kWebPageName || is_script_name(name) || name.ends_with(".css"));
    for (const std::string& reference : may_name_files ? references_in(name, content) : std::set<std::string>()) {
      const fs::path target = (fs::path(name).parent_path() / reference).lexically_normal();
      if (target.is_relative() && *target.begin() != ".." && reference.find(':') == std::string::npos) {
        if (auto fetched = is_new(target) ? inside_(target) : std::nullopt) add(target, *std::move(fetched));
      } else if (const auto kept = add_outside(reference, name)) {
        const fs::path relative = "." / fs::path(*kept).lexically_relative(fs::path(name).parent_path());
        for (const std::string opening : {"\"", "'", "("})
          boost::replace_all(content, opening + reference, opening + relative.native());
      }
    }
    files_[name] = std::move(content);
  }

  bool is_new(const std::string& name) {
    if (tried_.size() < kMostWebReferences) return tried_.insert(name).second;
    throw InputError({source_}, fmt::format("the page names more than {} files", kMostWebReferences));
  }

  std::optional<std::string> add_outside(const std::string& reference, const std::string& referrer) {
    if (!outside_ || !is_new(referrer + " " + reference)) return std::nullopt;
    const std::optional<Text> file = outside_(reference, referrer);
    if (!file) return std::nullopt;
    if (is_new(file->name)) add(file->name, file->content);
    return file->name;
  }

  std::string source_;
  FetchInside inside_;
  FetchOutside outside_;
  WebPageFiles files_;
  std::set<std::string> tried_;
};

// The server has said that it has no such file, so another try will not help.
class NoSuchWebFile : public InputError {
 public:
  using InputError::InputError;
};

// Also gives the address after any redirection.
Text fetch(const std::string& url) {
  const ScratchFolder scratch;
  const fs::path file = scratch.path() / "download";
  write_file(file, "");
  std::vector<std::string> curl = split_at(
      "curl --disable --silent --fail --location --globoff --compressed --proto =http,https --connect-timeout 5 "
      "--max-time 60 --max-filesize " +
          std::to_string(kLargestWebFile),
      ' ');
  curl.insert(curl.end(), {"--write-out", "%{url_effective} %{http_code} %{errormsg}", "--output", file, "--url", url});
  const Captured done = capture({curl});
  std::string address;
  std::string status;
  std::string cause;
  RE2::PartialMatch(done.output, R"((\S*) (\d*) (.*))", &address, &status, &cause);
  if (done.status == 0) return {address, read_file(file, kLargestWebFile).content};
  const std::string failure = "the download failed: " + cause;
  if (status == "403" || status == "404" || status == "410") throw NoSuchWebFile({url}, failure);
  throw InputError({url}, failure);
}

template <class Tolerated>
std::optional<std::string> try_fetch(const std::string& url) try {
  return fetch(url).content;
} catch (const Tolerated&) {
  return std::nullopt;
}

fs::path page_in(const fs::path& folder) {
  if (fs::exists(folder / kWebPageName)) return folder / kWebPageName;
  std::vector<fs::path> pages;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == ".html") pages.push_back(file);
  }
  if (pages.size() == 1) return pages.front();
  throw InputError({folder.native()},
                   fmt::format("this folder has {} .html files. Name the visualizer's file", pages.size()));
}

// It takes the page's scripts from other sites too, so that the copy works offline.
WebPageFiles download_web_page(const std::string& url) {
  if (!find_on_path("curl")) throw InputError({url}, "the download needs curl. Install it (sudo apt install curl)");
  const Text page = fetch(url);
  std::string scheme;
  std::string host;
  std::string path;
  RE2::PartialMatch(page.name, R"(^(\w+:)(//[^/?#]*)([^?#]*/)?)", &scheme, &host, &path);
  const std::string folder = scheme + host + (path.empty() ? "/" : path);
  const auto outside = [&](const std::string& reference, const fs::path& referrer) -> std::optional<Text> {
    std::string address = folder + (referrer.parent_path() / reference).native();
    if (reference.starts_with('/')) address = scheme + (reference.starts_with("//") ? "" : host) + reference;
    if (is_web_address(reference)) address = reference;
    // Without a copy of a library, the browser asks for it.
    const std::optional<std::string> content = try_fetch<InputError>(address);
    if (!content) return std::nullopt;
    const std::string name = fs::path(address).filename();
    // A script of the page's own folder must stay beside its WebAssembly.
    return Text{address == folder + name ? name : fmt::format("{}{}-{}", kLibraryFolder, content_hash(address), name),
                *content};
  };
  const auto inside = [&](const std::string& name) { return try_fetch<NoSuchWebFile>(folder + name); };
  return PageCollector(url, inside, outside).collect(page.content);
}

WebPageFiles read_web_page(const fs::path& page_or_folder) {
  const fs::path page = fs::is_directory(page_or_folder) ? page_in(page_or_folder) : page_or_folder;
  if (page.extension() != ".html" && page.extension() != ".htm")
    throw InputError({page.native()}, "expected a URL, a saved .html page, or its folder");
  const Text text = read_file(page, kLargestWebFile);
  const fs::path folder = fs::canonical(page).parent_path();
  const auto inside = [&](const std::string& name) -> std::optional<std::string> {
    std::error_code missing;
    const fs::path file = folder / name;
    if (fs::canonical(file, missing) != file || !fs::is_regular_file(file)) return std::nullopt;  // follows no link
    return read_file(file, kLargestWebFile).content;
  };
  return PageCollector(text.name, inside).collect(text.content);
}

// The page goes last, so a copy that has it is whole.
void save_web_page(const Workspace& workspace, const WebPageFiles& files, const fs::path& folder) {
  OwnFiles own = workspace.own_files();
  for (const auto& [name, content] : files) {
    if (name != kWebPageName) own.write(folder / name, content);
  }
  own.write(folder / kWebPageName, files.at(kWebPageName));
}

}  // namespace

bool is_web_address(std::string_view text) { return text.starts_with("http://") || text.starts_with("https://"); }

std::string media_type_of(const std::string& name) { return kMediaTypes.at(fs::path(name).extension()); }

WebPageFiles web_visualizer_files(const Workspace& workspace, const std::string& setting) {
  if (!is_web_address(setting)) return read_web_page(workspace.root() / setting);
  const fs::path folder = workspace.work_folder() / "web-visualizers" / content_hash(setting);
  if (!fs::exists(folder / kWebPageName)) {
    say("downloading the web visualizer: " + setting);
    const WebPageFiles files = download_web_page(setting);
    make_results_folder(workspace.results_folder());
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
