// A batch's progress on standard error: failures as they happen, and on a terminal a bar below them.
#pragma once

#include <cstddef>
#include <string>

#include "core/timer.hpp"
#include "stats/mean.hpp"
#include "store/records.hpp"

namespace ahc {

class Progress {
 public:
  explicit Progress(std::size_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // `who` names the solver.
  void add(const std::string& who, const CaseRef& input, const Result& result);

 private:
  void draw();
  void erase() const;

  std::size_t total_;
  bool has_bar_;
  std::size_t done_ = 0;
  std::size_t rejections_ = 0;
  Mean score_;
  double began_ = elapsed_seconds();
  double drawn_at_ = 0;
};

}  // namespace ahc
