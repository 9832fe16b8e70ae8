// Takes what a solver writes, in bounded memory and disk.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/descriptor.hpp"
#include "worker/data_lines.hpp"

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

// Standard error: its start and its end are copied to a file, and all of it is searched for reported values.
class ErrorsPipe final : public OutputPipe {
 public:
  ErrorsPipe(const std::string& path, bool echo);

  // Completes the file.
  DataLines finish();

  std::size_t bytes_seen() const { return bytes_seen_; }

 private:
  void take(std::string_view bytes) override;
  void save(std::string_view bytes);
  void trim_tail();

  Descriptor file_;
  bool echo_;
  std::size_t bytes_seen_ = 0;
  std::size_t bytes_saved_ = 0;
  std::string tail_;
  DataLineReader data_;
};

}  // namespace ahc
