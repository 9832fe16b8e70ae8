// Owned file descriptors and pipes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace ahc {

// Throws std::system_error for errno.
[[noreturn]] void throw_system_error(const std::string& what);

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  // Closed on exec. Throws if the file cannot be opened.
  static Descriptor open(const std::string& path, int flags);
  static Descriptor try_open(const std::string& path, int flags);  // not open if it fails
  static Descriptor try_create_private(const std::string& path);   // a new file that only its owner may read

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();
  void set_nonblocking() const;

  // False if that fails. A pipe or a device has no size to cut.
  bool cut_at(std::size_t size) const;

 private:
  int number_ = -1;
};

// Both ends are closed on exec.
struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

// False, with errno set, if not all of it could be written.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace ahc
