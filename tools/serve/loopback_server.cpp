#include "serve/loopback_server.hpp"

#include <httplib.h>
#include <re2/re2.h>

#include <boost/algorithm/string/trim.hpp>
#include <random>

#include "support/descriptor.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/strings.hpp"

namespace ahc {
namespace {

constexpr const char* kPlainText = "text/plain; charset=utf-8";
constexpr int kStatusOk = 200;
constexpr int kBadRequest = 400;
constexpr int kMethodNotAllowed = 405;
constexpr int kServerError = 500;

// A web site can point its own name at this machine. Any port is right, since SSH may forward from another.
void refuse_foreign_names(const httplib::Request& request) {
  const std::string own = R"((?i:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?)";
  static const RE2 kOwnHost(own);
  static const RE2 kOwnOrigin("https?://" + own);
  const auto check = [&](const char* header, const RE2& pattern) {
    const std::string value = request.get_header_value(header);
    if (request.get_header_value_count(header) == 1 && RE2::FullMatch(value, pattern)) return;
    throw HttpError(HttpError::kForbidden, fmt::format("the {} {} is refused. Open this page as localhost or 127.0.0.1",
                                                       header, quote(value)));
  };
  check("Host", kOwnHost);
  if (request.has_header("Origin")) check("Origin", kOwnOrigin);
}

// Hashes are compared, so the time that it takes tells nothing of the token. A browser shares its cookies among all
// ports, where SSH may forward several servers, so each token has a cookie of its own.
void require_token(const std::string& token, const httplib::Request& request, httplib::Response& response) {
  const std::string cookie = fmt::format("ahc-{:.6}={}", content_hash(token), token);
  const auto is_right = [&](const std::string& given, const std::string& wanted) {
    return content_hash(given) == content_hash(wanted) && given == wanted;
  };
  if (is_right(request.get_param_value("token"), token))
    return response.set_header("Set-Cookie", cookie + "; Path=/; Max-Age=31536000; HttpOnly; SameSite=Strict");
  for (const std::string& given : split_at(request.get_header_value("Cookie"), ';')) {
    if (is_right(boost::trim_copy(given), cookie)) return;
  }
  throw HttpError(HttpError::kForbidden, "this address lacks the right token. Open the whole address that ahc printed");
}

void answer(const LoopbackServer::Handler& handler, const std::string& token, const httplib::Request& request,
            httplib::Response& response) {
  refuse_foreign_names(request);
  if (!token.empty()) require_token(token, request, response);
  if (request.method != "GET" && request.method != "HEAD")
    throw HttpError(kMethodNotAllowed, "this server is read-only, so it accepts only GET requests");
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  auto [media_type, content] = handler(
      {request.path, {request.params.begin(), request.params.end()}, site == "same-site" || site == "cross-site"});
  if (request.ranges.empty()) response.status = kStatusOk;
  const char* const type = media_type.c_str();  // cpp-httplib 0.10 takes no std::string
  if (content.empty()) return response.set_content("", type);
  // Unlike set_content, this is never compressed, which would take more time than all the rest.
  const std::size_t size = content.size();
  response.set_content_provider(
      size, type, [content = std::move(content)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset < content.size() &&
               sink.write(content.data() + offset, std::min(length, content.size() - offset));
      });
}

int status_of(const std::exception& error) {
  if (const auto* const refusal = dynamic_cast<const HttpError*>(&error)) return refusal->status();
  return dynamic_cast<const InputError*>(&error) != nullptr ? kBadRequest : kServerError;
}

constexpr std::size_t kTokenDigits = 48;

std::string read_or_make_token() {
  std::random_device random;
  std::string fresh;
  while (fresh.size() < kTokenDigits) fresh += fmt::format("{:08x}", random());
  if (cache_folder().empty()) return fresh;
  const fs::path file = cache_folder() / "serve-token";
  if (const auto kept = content_if_readable(file); kept && kept->size() == kTokenDigits) return *kept;
  std::error_code read_only;
  fs::create_directories(cache_folder(), read_only);
  fs::remove(file, read_only);
  write_all(Descriptor::try_create_private(file).number(), fresh);
  return fresh;
}

}  // namespace

LoopbackServer::LoopbackServer(Handler handler, const std::string& policy, const std::string& token)
    : server_(std::make_unique<httplib::Server>()) {
  // The library's default lets a second server share the port.
  server_->set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // A connection that sends nothing holds a thread for 5 s, and browsers open such connections in advance.
  constexpr std::size_t kThreads = 128;
  server_->new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server_->set_keep_alive_max_count(1);  // it polls a connection that is kept open
  server_->set_default_headers({{"Cache-Control", "no-store"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"Referrer-Policy", "strict-origin"},
                                {"Content-Security-Policy", policy}});
  server_->set_pre_routing_handler(
      [handler = std::move(handler), token](const httplib::Request& request, httplib::Response& response) {
        try {
          answer(handler, token, request, response);
        } catch (const std::exception& error) {
          response.status = status_of(error);
          response.set_content(printable(message_of(error), "\n") + "\n", kPlainText);
        }
        return httplib::Server::HandlerResponse::Handled;
      });
  server_->set_error_handler([](const httplib::Request&, httplib::Response& response) {
    if (response.body.empty()) response.set_content("the request is malformed or too long\n", kPlainText);
  });
}

LoopbackServer::~LoopbackServer() {
  if (!listener_.joinable()) return;
  while (!server_->is_running()) std::this_thread::yield();  // before that, it would not hear the stop
  server_->stop();
  listener_.join();
}

bool LoopbackServer::bind(int port) {
  constexpr const char* kLoopback = "127.0.0.1";
  if (port == 0) port_ = server_->bind_to_any_port(kLoopback);
  if (port != 0 && server_->bind_to_port(kLoopback, port)) port_ = port;
  return port_ > 0;
}

void LoopbackServer::serve() { server_->listen_after_bind(); }

void LoopbackServer::serve_in_background() { listener_ = std::thread(&LoopbackServer::serve, this); }

const std::string& access_token() {
  static const std::string kToken = read_or_make_token();
  return kToken;
}

}  // namespace ahc
