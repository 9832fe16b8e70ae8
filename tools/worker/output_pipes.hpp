// Takes what a solver writes, in bounded memory and disk.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/descriptor.hpp"

namespace ahc {

// A pipe from a child that is read without ever waiting: an orphan may hold it open for good.
class OutputPipe {
 public:
  OutputPipe() { pipe_.reader.set_nonblocking(); }
  virtual ~OutputPipe() = default;

  int childs_end() const { return pipe_.writer.number(); }
  void close_childs_end() { pipe_.writer.close(); }

  // For poll(); negative once the pipe has ended.
  int our_end() const { return pipe_.reader.number(); }

  // Takes what is there now, but never so much that a flood could hold off the clock.
  void drain();

  // The last drain() found a few bytes, and not a flood.
  bool is_trickling() const { return is_trickling_; }

 private:
  virtual void take(std::string_view bytes) = 0;

  Pipe pipe_;
  bool is_trickling_ = false;
};

// Standard output: copied to a file, up to kLargestAnswer.
class AnswerPipe final : public OutputPipe {
 public:
  explicit AnswerPipe(const std::string& path);
  ~AnswerPipe() override;

  bool overflowed() const;

 private:
  void take(std::string_view bytes) override;

  Descriptor file_;
  std::size_t bytes_seen_ = 0;
};

// Standard error: its start and its end are kept, up to kErrorsKept in all.
class ErrorsPipe final : public OutputPipe {
 public:
  explicit ErrorsPipe(bool echo) : echo_(echo) {}

  const std::string& head() const { return head_; }
  void save(const std::string& path);

 private:
  void take(std::string_view bytes) override;
  void trim_tail();

  bool echo_;
  std::string head_;
  std::string tail_;
  std::size_t bytes_dropped_ = 0;
};

}  // namespace ahc
