#include "serve/serving.hpp"

#include <cerrno>
#include <cstring>

#include "serve/case_view.hpp"
#include "serve/dashboard.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// The page has its own policy, which cannot say this.
constexpr const char* kNoFraming = "frame-ancestors 'none'";

void bind_port(LoopbackServer& server, std::optional<int> port, VisualizerHost& host) {
  if (!server.bind(port.value_or(kDefaultPort))) {
    const std::string cause =
        errno == EADDRINUSE ? "is in use" : fmt::format("cannot be used ({})", std::strerror(errno));
    if (port || !server.bind(0)) {
      throw InputError(fmt::format("port {} {}. Choose another port with --port N, or any free port with --port 0",
                                   port.value_or(kDefaultPort), cause));
    }
  }
  host.prefer_port(server.port() % kLargestPort + 1);
}

void announce_and_serve(LoopbackServer& server, const ServingRequest& serving, const std::string& note) {
  serving.on_start(server.url());
  if (!serving.port && server.port() != kDefaultPort)
    say(fmt::format("Port {} is in use, so another port was chosen.", kDefaultPort));
  if (!note.empty()) say(note);
  say("To stop, press Ctrl-C.");
  server.serve();
}

}  // namespace

void serve_dashboard(const Workspace& workspace, vis::ThemeChoice theme, const ServingRequest& serving) {
  VisualizerHost host;
  Dashboard dashboard(workspace, theme, host);
  LoopbackServer server([&](const HttpRequest& request) { return dashboard.reply_to(request); }, kNoFraming);
  bind_port(server, serving.port, host);
  announce_and_serve(
      server, serving,
      dashboard.is_empty() ? "This workspace has no runs yet. They will appear when you run ahc batch." : "");
}

void serve_case(const Workspace& workspace, const DrawingRequest& request, const ServingRequest& serving) {
  const CaseOnShow shown = find_case_to_show(workspace, request.shown, request.rival);
  vis::Replay replay = requested_replay(shown, request, /*keeps_texts=*/true);
  VisualizerHost host;
  std::string page;
  LoopbackServer server(
      [&](const HttpRequest& wanted) -> HttpReply {
        if (wanted.path != "/") throw HttpError(HttpError::kNotFound, "there is no page " + quote(wanted.path));
        return {media_type_of(kWebPageName), page};
      },
      kNoFraming);
  bind_port(server, serving.port, host);
  offer_web_visualizer(workspace, host, shown.problem.key.name, shown.input, shown.seed, replay);
  page = vis::paint_html(replay);
  announce_and_serve(server, serving, replay.note);
}

}  // namespace ahc
