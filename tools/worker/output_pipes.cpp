#include "worker/output_pipes.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "support/files.hpp"
#include "worker/job.hpp"

namespace ahc {
namespace {

constexpr std::size_t kErrorsKeptAtEachEnd = kErrorsKept / 2;

}  // namespace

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

void ErrorsPipe::take(std::string_view bytes) {
  if (echo_) write_all(STDERR_FILENO, bytes);
  const std::string_view for_head = bytes.substr(0, kErrorsKeptAtEachEnd - head_.size());
  head_ += for_head;
  tail_ += bytes.substr(for_head.size());
  if (tail_.size() > 2 * kErrorsKeptAtEachEnd) trim_tail();
}

void ErrorsPipe::trim_tail() {
  const std::size_t excess = tail_.size() - std::min(tail_.size(), kErrorsKeptAtEachEnd);
  tail_.erase(0, excess);
  bytes_dropped_ += excess;
}

void ErrorsPipe::save(const std::string& path) {
  trim_tail();
  const std::string gap = bytes_dropped_ > 0 ? "\n[" + std::to_string(bytes_dropped_) + " bytes left out]\n" : "";
  write_file(path, head_ + gap + tail_);
}

}  // namespace ahc
