// An HTTP server that answers GET requests from this machine, and only under a name of this machine.
#pragma once

#include <memory>
#include <thread>

#include "support/vocabulary.hpp"

namespace httplib {
class Server;
}  // namespace httplib

namespace ahc {

struct HttpRequest {
  std::string path;
  KeyValues query;
  bool is_from_other_page;  // the browser says that a page of another origin made it
};

struct HttpReply {
  std::string media_type;
  std::string content;
};

// Its message becomes the reply. So does any other exception's: an InputError's with status 400, and the rest with 500.
class HttpError : public std::runtime_error {
 public:
  static constexpr int kForbidden = 403;
  static constexpr int kNotFound = 404;

  HttpError(int status, const std::string& message) : std::runtime_error(message), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

class LoopbackServer {
 public:
  using Handler = std::function<HttpReply(const HttpRequest&)>;  // several threads call it at once

  // `policy` is the Content-Security-Policy of every reply. Unless `token` is empty, a request must have it in its
  // query, or in the cookie that such a request sets.
  LoopbackServer(Handler handler, const std::string& policy, const std::string& token);
  ~LoopbackServer();

  // 0 is any free port. False if the port cannot be had; errno then tells why. Requests wait until it serves.
  bool bind(int port);
  void serve();  // for ever
  void serve_in_background();

  int port() const { return port_; }
  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_) + "/"; }

 private:
  std::unique_ptr<httplib::Server> server_;
  std::thread listener_;
  int port_ = 0;
};

// The secret in a server's address, which keeps the other users of the machine out.
// It is kept in the user's cache folder, so a bookmark still works after a restart. Without that folder, each process
// has its own.
const std::string& access_token();

}  // namespace ahc
