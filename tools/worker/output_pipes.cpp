#include "worker/output_pipes.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "worker/job.hpp"

namespace ahc {

void OutputPipe::drain() {
  constexpr int kMostBlocks = 32;                   // more than the largest pipe holds
  constexpr std::size_t kLargestTrickle = 8 << 10;  // half of the smallest pipe
  std::array<char, 1 << 16> block;
  std::size_t taken = 0;
  for (int blocks = 0; blocks < kMostBlocks && pipe_.reader.is_open(); ++blocks) {
    const ssize_t count = read(our_end(), block.data(), block.size());
    if (count == 0) pipe_.reader.close();
    if (count <= 0) break;
    take({block.data(), static_cast<std::size_t>(count)});
    taken += static_cast<std::size_t>(count);
    if (taken < kLargestTrickle) break;  // that was all
  }
  is_trickling_ = taken > 0 && taken < kLargestTrickle;
}

// The file is reused as write_file() does it.
AnswerPipe::AnswerPipe(const std::string& path) : file_(Descriptor::open(path, O_WRONLY | O_CREAT)) {}

AnswerPipe::~AnswerPipe() { file_.cut_at(std::min(bytes_seen_, kLargestAnswer)); }

bool AnswerPipe::overflowed() const { return bytes_seen_ > kLargestAnswer; }

void AnswerPipe::take(std::string_view bytes) {
  const std::size_t room = kLargestAnswer - std::min(bytes_seen_, kLargestAnswer);
  bytes_seen_ += bytes.size();
  if (!write_all(file_.number(), bytes.substr(0, room))) throw_system_error("cannot save the answer");
}

ErrorsPipe::ErrorsPipe(const std::string& path, bool echo)
    : file_(Descriptor::open(path, O_WRONLY | O_CREAT)), echo_(echo) {}

void ErrorsPipe::take(std::string_view bytes) {
  if (echo_) write_all(STDERR_FILENO, bytes);
  bytes_seen_ += bytes.size();
  data_.take(bytes);
  const std::string_view for_start = bytes.substr(0, kErrorsStartKept - bytes_saved_);
  save(for_start);
  tail_ += bytes.substr(for_start.size());
  if (tail_.size() > 2 * kErrorsEndKept) trim_tail();
}

void ErrorsPipe::save(std::string_view bytes) {
  if (!write_all(file_.number(), bytes)) throw_system_error("cannot save standard error");
  bytes_saved_ += bytes.size();
}

void ErrorsPipe::trim_tail() { tail_.erase(0, tail_.size() - std::min(tail_.size(), kErrorsEndKept)); }

DataLines ErrorsPipe::finish() {
  trim_tail();
  if (const std::size_t dropped = bytes_seen_ - bytes_saved_ - tail_.size(); dropped > 0) save(gap_in_errors(dropped));
  save(tail_);
  file_.cut_at(bytes_saved_);
  return data_.finish();
}

}  // namespace ahc
