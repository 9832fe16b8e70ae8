// Takes what a solver writes, in bounded memory and disk.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include "support/strings.hpp"
#include "worker/job.hpp"

namespace ahc {

// A pipe from a child, whose first `limit` bytes are copied to a file. It is read without ever waiting: an orphan may
// hold it open for good.
class OutputPipe {
 public:
  OutputPipe(const std::string& path, std::size_t limit)
      : path_(path), file_(Descriptor::open(path, O_WRONLY | O_CREAT)), limit_(limit) {
    pipe_.reader.set_nonblocking();
  }

  virtual ~OutputPipe() { cut_file(); }

  int childs_end() const { return pipe_.writer.number(); }
  void close_childs_end() { pipe_.writer.close(); }

  // For poll(); negative once the pipe has ended.
  int our_end() const { return pipe_.reader.number(); }

  // Takes what is there now, but never so much that a flood could hold off the clock.
  void drain() {
    constexpr int kMostBlocks = 32;                   // more than the largest pipe holds
    constexpr std::size_t kLargestTrickle = 8 << 10;  // half of the smallest pipe
    std::array<char, 1 << 16> block;
    std::size_t taken = 0;
    for (int blocks = 0; blocks < kMostBlocks && pipe_.reader.is_open(); ++blocks) {
      const ssize_t count = read(our_end(), block.data(), block.size());
      if (count == 0) pipe_.reader.close();
      if (count <= 0) break;
      const std::string_view bytes(block.data(), static_cast<std::size_t>(count));
      const std::string_view start = bytes.substr(0, limit_ - std::min(bytes_seen_, limit_));
      save(start);
      inspect(bytes, start.size());
      bytes_seen_ += bytes.size();
      taken += bytes.size();
      if (taken < kLargestTrickle) break;  // that was all
    }
    is_trickling_ = taken > 0 && taken < kLargestTrickle;
  }

  // The last drain() found a few bytes, and not a flood.
  bool is_trickling() const { return is_trickling_; }

  std::size_t bytes_seen() const { return bytes_seen_; }
  bool overflowed() const { return bytes_seen_ > limit_; }

 protected:
  void save(std::string_view bytes) {
    if (!write_all(file_.number(), bytes)) throw_system_error("cannot write " + path_);
    bytes_saved_ += bytes.size();
  }

  void cut_file() const { file_.cut_at(bytes_saved_); }  // it is reused as write_file() does it

 private:
  virtual void inspect(std::string_view /*bytes*/, std::size_t /*saved*/) {}

  Pipe pipe_;
  std::string path_;
  Descriptor file_;
  std::size_t limit_;
  std::size_t bytes_seen_ = 0;
  std::size_t bytes_saved_ = 0;
  bool is_trickling_ = false;
};

// Standard error: its end is saved too, and all of it is searched for reported values.
class ErrorsPipe final : public OutputPipe {
 public:
  ErrorsPipe(const std::string& path, bool echo) : OutputPipe(path, kErrorsStartKept), echo_(echo) {}

  // Completes the file.
  DataLines finish() {
    constexpr std::size_t kBothEnds = kErrorsStartKept + kErrorsEndKept;
    if (bytes_seen() > kBothEnds) save(gap_in_errors(bytes_seen() - kBothEnds));
    save(last_bytes(tail_, kErrorsEndKept));
    cut_file();
    return data_.finish();
  }

 private:
  void inspect(std::string_view bytes, std::size_t saved) override {
    if (echo_) write_all(STDERR_FILENO, bytes);
    data_.take(bytes);
    tail_ += bytes.substr(saved);
    if (tail_.size() > 2 * kErrorsEndKept) tail_.erase(0, tail_.size() - kErrorsEndKept);
  }

  bool echo_;
  std::string tail_;
  DataLineReader data_;
};

}  // namespace ahc
