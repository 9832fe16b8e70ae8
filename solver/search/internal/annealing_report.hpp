// What became of the steps of an annealing, for each kind of move.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "search/internal/report.hpp"

namespace ahc::search {

class AnnealingReport final : public PhaseReport {
 public:
  static constexpr const char* kName = "anneal";

  // The score that the next gains add to.
  void set_score(double score, double best) { score_ = score, best_ = best; }

  // Gives a kind of move its row, whether it is tried or not.
  [[gnu::noinline]] void list_move(const char* move) { row_of(move); }

  // Only some steps are timed, since reading the clock can take longer than a step.
  [[gnu::noinline]] void begin_step() {
    if (--steps_to_timing_ == 0) step_began_ = elapsed_seconds();
  }

  // A step without a gain was skipped.
  [[gnu::noinline]] void end_step(const char* move, std::optional<double> gain, double threshold, double progress) {
    const double seconds = steps_to_timing_ == 0 ? elapsed_seconds() - step_began_ - clock_seconds_ : 0;
    Row& row = row_of(move);
    const bool is_accepted = gain && *gain >= threshold;
    const double change = is_accepted ? *gain : 0;
    score_ += change;
    // Sums of real numbers drift, and a solution that comes again is no new best.
    const bool is_best = change > 0 && score_ - best_ > 1e-6 * change;
    if (is_best) best_ = score_;
    const Counts step{
        1, gain ? 0.0 : 1, is_accepted ? 1.0 : 0, change > 0 ? 1.0 : 0, is_best ? 1.0 : 0, seconds * timing_gap_};
    row.parts[std::min(static_cast<int>(progress * kParts), kParts - 1)] += step;
    row.unplotted += step;
    if (steps_to_timing_ == 0) choose_step_to_time(seconds);
  }

  void end_batch(double temperature, bool is_last) {
    hot_ = std::max(hot_, temperature);
    cold_ = temperature;
    if (is_last) end();
    if (!is_time_to_plot() && (!is_last || has_plotted_)) return;  // even the shortest phase gets one point
    has_plotted_ = true;
    const double interval = seconds_since_plot();
    plot([&](auto point) {
      point("temperature", "", temperature);
      const double seconds = sum_of_rows([](const Row& row) { return row.unplotted; }).seconds;
      for (Row& row : rows_) {
        const Counts counts = std::exchange(row.unplotted, {});
        if (counts.tried == 0) continue;
        for (const int column : {2, 3, 1, 5}) point(kColumns[column].title, row.name, counts.figures(seconds)[column]);
        point("tried per second", row.name, counts.tried / interval);
        point("new bests per second", row.name, counts.bests / interval);
      }
      point("current score", "", score_);
    });
  }

 private:
  static constexpr int kParts = 4;

  struct Column {
    const char* title;
    const char* key;
    int decimals;
  };
  static constexpr std::array<Column, 6> kColumns{{{"tried", "tried", 0},
                                                   {"skipped %", "skipped", 1},
                                                   {"accepted %", "accepted", 3},
                                                   {"improved %", "improved", 3},
                                                   {"new bests", "bests", 0},
                                                   {"time %", "time", 1}}};

  struct Counts {
    double tried = 0, skipped = 0, accepted = 0, improved = 0, bests = 0, seconds = 0;

    void operator+=(const Counts& more) {
      tried += more.tried, skipped += more.skipped, accepted += more.accepted;
      improved += more.improved, bests += more.bests, seconds += more.seconds;
    }
    std::array<double, kColumns.size()> figures(double all_seconds) const {
      return {tried,
              100 * share(skipped, tried),
              100 * share(accepted, tried),
              100 * share(improved, tried),
              bests,
              100 * std::clamp(share(seconds, all_seconds), 0.0, 1.0)};
    }
  };

  struct Row {
    std::string given_name;
    std::string name = printable(given_name);
    std::array<Counts, kParts> parts{};  // by progress
    Counts unplotted{};

    Counts total() const {
      Counts sum;
      for (const Counts& part : parts) sum += part;
      return sum;
    }
  };

  Row& row_of(const char* move) {
    for (Row& row : rows_) {
      if (row.given_name == move) return row;
    }
    return rows_.emplace_back(Row{move});
  }

  Counts sum_of_rows(auto counts_of) const {
    Counts sum;
    for (const Row& row : rows_) sum += counts_of(row);
    return sum;
  }

  // At random, so that it does not keep time with a fixed order of moves. Slow steps are all timed.
  void choose_step_to_time(double seconds) {
    constexpr double kSecondsBetweenTimings = 2e-6;
    constexpr double kLongestGap = 64;
    step_seconds_ += (seconds - step_seconds_) / 16;
    const double gap = std::min(kSecondsBetweenTimings / std::max(step_seconds_, 1e-9), kLongestGap);
    steps_to_timing_ = timing_gap_ = 1 + rng_.below(1 + static_cast<int>(gap));
    const double before = elapsed_seconds();
    clock_seconds_ += (std::min(elapsed_seconds() - before, 1e-6) - clock_seconds_) / 16;
  }

  void print() const override {
    std::fprintf(stderr, ", temperature %.3g to %.3g\n%-14s", hot_, cold_, "move");
    for (const Column& column : kColumns) std::fprintf(stderr, " %10s", column.title);
    std::fputs("   accepted % in each quarter\n", stderr);
    const double seconds = sum_of_rows([](const Row& row) { return row.total(); }).seconds;
    for (const Row& row : rows_) {
      const auto figures = row.total().figures(seconds);
      std::fprintf(stderr, "%-14s", row.name.c_str());
      for (std::size_t at = 0; at < figures.size(); ++at)
        std::fprintf(stderr, " %10.*f", kColumns[at].decimals, figures[at]);
      std::fputs(" ", stderr);
      for (const Counts& part : row.parts) std::fprintf(stderr, " %6.2f", 100 * share(part.accepted, part.tried));
      std::fputs("\n", stderr);
      for (std::size_t at = 0; at < figures.size(); ++at) print_data(row.name, kColumns[at].key, figures[at]);
    }
  }

  std::list<Row> rows_;
  double score_ = 0;
  double best_ = 0;
  double hot_ = 0;
  double cold_ = 0;
  bool has_plotted_ = false;
  Rng rng_;
  int timing_gap_ = 1;  // the steps that the next timed one stands for
  int steps_to_timing_ = 1;
  double step_began_ = 0;
  double step_seconds_ = 1;
  double clock_seconds_ = 0;  // what reading the clock adds to a timed step
};

}  // namespace ahc::search
