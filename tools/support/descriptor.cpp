#include "support/descriptor.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace ahc {

void throw_system_error(const std::string& what) { throw std::system_error(errno, std::generic_category(), what); }

Descriptor Descriptor::try_open(const std::string& path, int flags) {
  constexpr mode_t kReadableAndWritable = 0666;
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, kReadableAndWritable));
}

Descriptor Descriptor::try_create_private(const std::string& path) {
  return Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

Descriptor Descriptor::open(const std::string& path, int flags) {
  Descriptor file = try_open(path, flags);
  if (!file.is_open()) throw_system_error("cannot open " + path);
  return file;
}

bool Descriptor::cut_at(std::size_t size) const {
  return ftruncate(number_, static_cast<off_t>(size)) == 0 || errno == EINVAL;
}

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

void Descriptor::set_nonblocking() const { fcntl(number_, F_SETFL, O_NONBLOCK); }

Pipe::Pipe() {
  // macOS has no pipe2, so a program with threads must not start a process meanwhile.
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw_system_error("cannot make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace ahc
