#include "serve/serving.hpp"

#include <cerrno>
#include <cstring>
#include <iostream>

#include "support/desktop.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The page has its own policy, which cannot say this.
constexpr const char* kNoFraming = "frame-ancestors 'none'";

void bind_port(LoopbackServer& server, std::optional<int> port) {
  if (server.bind(port.value_or(kDefaultPort))) return;
  const std::string cause =
      errno == EADDRINUSE ? "is in use" : fmt::format("cannot be used ({})", std::strerror(errno));
  if (!port && server.bind(0)) return;
  throw InputError(fmt::format("port {} {}. Choose another port with --port N, or any free port with --port 0",
                               port.value_or(kDefaultPort), cause));
}

// Every user can read a browser's command line, so the browser gets a private file that leads to the address.
void open_privately(const Workspace& workspace, const LoopbackServer& server, const std::string& url) {
  const fs::path page = workspace.work_folder() / fmt::format("open-{}.html", server.port());
  write_file(
      page,
      fmt::format(R"(<!doctype html><meta http-equiv="refresh" content="0;url={0}"><a href="{0}">Open ahc</a>)", url));
  open_in_browser(page);
}

}  // namespace

void serve_site(const Workspace& workspace, const ServingRequest& serving, VisualizerHost& host,
                LoopbackServer::Handler handler, const std::function<std::string()>& prepare) {
  LoopbackServer server(std::move(handler), kNoFraming, access_token());
  bind_port(server, serving.port);
  host.prefer_port(server.port() % kLargestPort + 1);
  const std::string note = prepare();
  const std::string url = server.url() + "?token=" + access_token();
  std::cout << url << std::endl;
  if (serving.opens_browser) open_privately(workspace, server, url);
  if (!serving.port && server.port() != kDefaultPort)
    say(fmt::format("Port {} is in use, so another port was chosen.", kDefaultPort));
  if (!note.empty()) say(note);
  say("To stop, press Ctrl-C.");
  server.serve();
}

void serve_case(const Workspace& workspace, const DrawingRequest& request, const ServingRequest& serving) {
  const CaseOnShow shown = find_case_to_show(workspace, request.shown, request.rival);
  vis::Replay replay = requested_replay(shown, request, /*keeps_texts=*/true);
  VisualizerHost host;
  std::string page;
  const auto reply_to = [&](const HttpRequest& wanted) -> HttpReply {
    if (wanted.path != "/") throw HttpError(HttpError::kNotFound, "there is no page " + quote(wanted.path));
    return {media_type_of(kWebPageName), page};
  };
  serve_site(workspace, serving, host, reply_to, [&] {
    host.offer(workspace, shown.problem.key.name, shown.input, shown.seed, replay);
    page = vis::paint_html(replay);
    return replay.note;
  });
}

}  // namespace ahc
