#include "worker/stand_in.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

#include "worker/job.hpp"

namespace ahc {
namespace {

constexpr const char* kStandInName = "ahc-stand-in";
constexpr const char* kSocketName = "ahc-socket";
constexpr const char* kRecordingLinkName = "ahc-recording";

Descriptor closed_on_exec(int number) {
  if (number < 0 || fcntl(number, F_SETFD, FD_CLOEXEC) != 0) throw_system_error("cannot reach the tester");
  return Descriptor(number);
}

// `attach` is bind or connect.
Descriptor open_socket(const fs::path& folder, int (*attach)(int, const sockaddr*, socklen_t)) {
  const std::string path = folder / kSocketName;
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  if (path.size() >= sizeof address.sun_path) throw std::runtime_error("the path in TMPDIR is too long for a socket");
  path.copy(address.sun_path, path.size());
  Descriptor socket = closed_on_exec(::socket(AF_UNIX, SOCK_STREAM, 0));
  if (attach(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw_system_error("cannot use the socket " + path);
  }
  return socket;
}

// The one message: the stand-in's process group, with two descriptors attached.
class Handover {
 public:
  using Descriptors = std::array<int, 2>;

  Handover() {
    message_.msg_iov = &payload_;
    message_.msg_iovlen = 1;
    message_.msg_control = control_.data();
    message_.msg_controllen = CMSG_SPACE(sizeof(Descriptors));
  }
  Handover(const Handover&) = delete;
  Handover& operator=(const Handover&) = delete;

  void send(const Descriptor& connection, const Descriptors& descriptors) {
    group_ = getpgrp();
    cmsghdr* const header = CMSG_FIRSTHDR(&message_);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof descriptors);
    std::memcpy(CMSG_DATA(header), descriptors.data(), sizeof descriptors);
    if (sendmsg(connection.number(), &message_, 0) < 0) throw_system_error("cannot reach the worker");
  }

  // Nothing if the stand-in was killed first.
  std::optional<StandIn> receive(Descriptor connection) {
    if (recvmsg(connection.number(), &message_, 0) != sizeof group_) return std::nullopt;
    const cmsghdr* const header = CMSG_FIRSTHDR(&message_);
    Descriptors descriptors{};
    if (header == nullptr || header->cmsg_len != CMSG_LEN(sizeof descriptors)) return std::nullopt;
    std::memcpy(descriptors.data(), CMSG_DATA(header), sizeof descriptors);
    return StandIn{std::move(connection), closed_on_exec(descriptors[0]), closed_on_exec(descriptors[1]), group_};
  }

 private:
  pid_t group_ = 0;
  iovec payload_{&group_, sizeof group_};
  alignas(cmsghdr) std::array<char, 64> control_{};
  msghdr message_{};
};

// Saves each block before passing it on, so that the record is whole whenever this is killed.
[[noreturn]] void copy_and_record(int from, int to, const fs::path& path) {
  const Descriptor record = Descriptor::open(path, O_WRONLY | O_CREAT | O_TRUNC);
  std::array<char, 1 << 16> block;
  while (true) {
    const ssize_t count = read(from, block.data(), block.size());
    if (count <= 0) _exit(kExitDone);
    const std::string_view bytes(block.data(), static_cast<std::size_t>(count));
    if (!write_all(record.number(), bytes) || !write_all(to, bytes)) _exit(kExitDone);
  }
}

// Puts a recording process between the tester and our standard input or output.
void interpose_recorder(int stream, const fs::path& path) {
  Pipe pipe;
  const bool is_input = stream == STDIN_FILENO;
  Descriptor& our_end = is_input ? pipe.reader : pipe.writer;
  const pid_t recorder = fork();
  if (recorder < 0) throw_system_error("cannot record");
  if (recorder == 0) {
    our_end.close();
    close(is_input ? STDOUT_FILENO : STDIN_FILENO);
    copy_and_record(is_input ? stream : pipe.reader.number(), is_input ? pipe.writer.number() : stream, path);
  }
  dup2(our_end.number(), stream);
}

}  // namespace

StandInListener::StandInListener(const std::string& worker_program)
    : program_(folder() / kStandInName), socket_(open_socket(folder(), ::bind)) {
  if (listen(socket_.number(), 1) != 0) throw_system_error("cannot wait for the tester");
  const bool is_on_path = worker_program.find('/') == std::string::npos;
  fs::create_symlink(fs::absolute(is_on_path ? find_on_path(worker_program).value() : worker_program), program_);
}

void StandInListener::prepare(const std::string& recording_folder) {
  while (is_readable(socket_)) accept();
  empty_folder(folder(), {kStandInName, kSocketName});
  if (!recording_folder.empty()) fs::create_symlink(fs::absolute(recording_folder), folder() / kRecordingLinkName);
}

std::optional<StandIn> StandInListener::accept() {
  if (!is_readable(socket_)) return std::nullopt;
  return Handover().receive(closed_on_exec(::accept(socket_.number(), nullptr, nullptr)));
}

bool is_readable(const Descriptor& descriptor) {
  pollfd watched{descriptor.number(), POLLIN, 0};
  return poll(&watched, 1, 0) > 0;
}

bool is_stand_in(const fs::path& program) { return program.filename() == kStandInName; }

int run_stand_in(const fs::path& program) {
  if (const fs::path recording = program.parent_path() / kRecordingLinkName; fs::exists(recording)) {
    interpose_recorder(STDIN_FILENO, recording / kRecordedReplies);
    interpose_recorder(STDOUT_FILENO, recording / kRecordedOutput);
  }
  const Descriptor connection = open_socket(program.parent_path(), ::connect);
  Handover().send(connection, {STDIN_FILENO, STDOUT_FILENO});
  close(STDIN_FILENO);
  close(STDOUT_FILENO);
  char nothing = 0;
  return read(connection.number(), &nothing, 1) == 0 ? kExitDone : kExitFailed;
}

}  // namespace ahc
