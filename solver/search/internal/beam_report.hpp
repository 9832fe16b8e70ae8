// What the levels of a beam looked like.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "search/internal/report.hpp"

namespace ahc::search {

class BeamReport final : public PhaseReport {
 public:
  static constexpr const char* kName = "beam";
  static constexpr std::array kColumns{"width", "duplicates", "capped", "best", "spread", "ancestor"};
  using Figures = std::array<double, kColumns.size()>;

  void add_level(int turn, const Figures& figures) {
    if (turn >= std::ssize(by_turn_)) by_turn_.resize(turn + 1);
    first_turn_ = std::min(first_turn_, turn);
    by_turn_[turn] += {1, figures};
    unplotted_ += {1, figures};
    if (!is_time_to_plot()) return;
    plot([&](auto point) {
      for (const int column : {0, 5, 1, 2, 3, 4}) point(kColumns[column], "", unplotted_.mean(column));
      point("level", "", turn);
    });
    unplotted_ = {};
  }

 private:
  struct Levels {
    double count = 0;
    Figures sums{};

    void operator+=(const Levels& more) {
      count += more.count;
      for (std::size_t column = 0; column < sums.size(); ++column) sums[column] += more.sums[column];
    }
    double mean(std::size_t column) const { return share(sums[column], count); }
  };

  void print() const override {
    constexpr int kParts = 5;
    std::fprintf(stderr, "\n%-14s", "levels");
    for (const char* column : kColumns) std::fprintf(stderr, " %11s", column);
    std::fputs("\n", stderr);
    const int turns = std::max(0, static_cast<int>(by_turn_.size()) - first_turn_);
    for (int part = 1, from = first_turn_; part <= kParts; ++part) {
      const int end = first_turn_ + turns * part / kParts;
      const std::string name = concat({number_to_string(from), "-", number_to_string(end - 1)});
      Levels levels;
      for (; from < end; ++from) levels += by_turn_[from];
      if (levels.count == 0) continue;
      std::fprintf(stderr, "%-14s", name.c_str());
      for (std::size_t column = 0; column < kColumns.size(); ++column)
        std::fprintf(stderr, " %11.*g", column == 3 ? 6 : 5, levels.mean(column));
      std::fputs("\n", stderr);
      for (std::size_t column = 0; column < kColumns.size(); ++column)
        print_data(concat({"part ", number_to_string(part)}), kColumns[column], levels.mean(column));
    }
  }

  std::vector<Levels> by_turn_;
  int first_turn_ = 1 << 30;
  Levels unplotted_;
};

}  // namespace ahc::search
