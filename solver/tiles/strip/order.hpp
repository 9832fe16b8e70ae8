// A sequence of distinct cells that can be cut up and joined again without touching most of them.
// It is a list of runs over an append-only buffer of cells, laid flat again when the runs grow many.
// rank() is O(1); a splice of k pieces into L cells costs O(sqrt(k L)) amortised.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "core/grid.hpp"
#include "core/internal/debug_build.hpp"

namespace ahc::tiles::strip {

class Order {
 public:
  // Part of a new sequence: one cell, or else the old ranks from `first` to `last`, in either direction.
  struct Piece {
    Cell cell = kNoCell;
    int first = 0;
    int last = 0;

    int size() const { return std::abs(last - first) + 1; }
  };

  Order(int cells, Cell only_cell) : buffer_{only_cell}, place_(cells) { index_flat_buffer(); }

  int size() const { return size_; }
  Cell back() const { return buffer_[runs_[sequence_.back()].last]; }

  int rank(Cell cell) const {
    const int place = place_[cell];
    precondition(buffer_[place] == cell, "the cell is in the sequence");
    const Run& run = runs_[run_at_[place]];
    return run.rank + std::abs(place - run.first);
  }

  std::vector<Cell> cells() const {
    std::vector<Cell> cells(size_);
    for (const int id : sequence_) {
      const Run& run = runs_[id];
      if (run.first <= run.last) {
        std::copy_n(buffer_.begin() + run.first, run.size(), cells.begin() + run.rank);
      } else {
        std::reverse_copy(buffer_.begin() + run.last, buffer_.begin() + run.first + 1, cells.begin() + run.rank);
      }
    }
    return cells;
  }

  // Replaces the sequence by the pieces, which must not overlap.
  void splice(std::span<const Piece> pieces) {
    spliced_.clear();
    bool after_cell = false;
    for (const Piece& piece : pieces) {
      if (piece.cell == kNoCell) {
        append_stretch(piece.first, piece.last);
      } else {
        append_cell(piece.cell, after_cell);
      }
      after_cell = piece.cell != kNoCell;
    }
    for (const int id : reversed_) std::swap(runs_[id].first, runs_[id].last);
    reversed_.clear();
    sequence_.swap(spliced_);
    size_ = 0;
    for (const int id : sequence_) {
      runs_[id].rank = size_;
      size_ += runs_[id].size();
    }
    if (runs_.size() * runs_.size() > kRunsSquaredPerCell * place_.size()) {
      buffer_ = cells();
      index_flat_buffer();
    }
  }

 private:
  static constexpr std::size_t kRunsSquaredPerCell = 32;
  static constexpr int kLongestRun = 256;  // bounds the relabelling when a run is cut

  struct Run {
    int first;  // places in the buffer; the run goes backward if first > last
    int last;
    int rank;  // of its first cell

    int size() const { return std::abs(last - first) + 1; }
  };

  void index_flat_buffer() {
    size_ = static_cast<int>(buffer_.size());
    runs_.clear();
    sequence_.clear();
    run_at_.resize(size_);
    for (int place = 0; place < size_; ++place) place_[buffer_[place]] = place;
    for (int first = 0; first < size_; first += kLongestRun) {
      sequence_.push_back(add_run({first, std::min(first + kLongestRun, size_) - 1, first}));
    }
  }

  int add_run(const Run& run) {
    const int id = static_cast<int>(runs_.size());
    std::fill_n(run_at_.begin() + std::min(run.first, run.last), run.size(), id);
    runs_.push_back(run);
    return id;
  }

  // Makes a run begin at `rank`, and returns its index in the sequence.
  int cut(int rank) {
    if (rank == size_) return static_cast<int>(sequence_.size());
    const auto after = std::ranges::upper_bound(sequence_, rank, {}, [this](int id) { return runs_[id].rank; });
    const int index = static_cast<int>(after - sequence_.begin());
    Run& run = runs_[sequence_[index - 1]];
    if (run.rank == rank) return index - 1;
    const int direction = run.first < run.last ? 1 : -1;
    const Run tail{run.first + direction * (rank - run.rank), run.last, rank};
    run.last = tail.first - direction;
    sequence_.insert(after, add_run(tail));
    return index;
  }

  void append_stretch(int first, int last) {
    const int low = cut(std::min(first, last));
    const int high = cut(std::max(first, last) + 1);
    const auto runs = std::span(sequence_).subspan(low, high - low);
    if (first <= last) {
      spliced_.insert(spliced_.end(), runs.begin(), runs.end());
    } else {
      spliced_.insert(spliced_.end(), runs.rbegin(), runs.rend());
      reversed_.insert(reversed_.end(), runs.begin(), runs.end());
    }
  }

  void append_cell(Cell cell, bool extend_last_run) {
    const int place = static_cast<int>(buffer_.size());
    place_[cell] = place;
    buffer_.push_back(cell);
    run_at_.push_back(0);
    if (extend_last_run) {
      runs_[spliced_.back()].last = place;
      run_at_[place] = spliced_.back();
    } else {
      spliced_.push_back(add_run({place, place, 0}));
    }
  }

  int size_ = 0;
  std::vector<Cell> buffer_;
  std::vector<int> place_;   // by cell: where it is in the buffer
  std::vector<int> run_at_;  // by place in the buffer
  std::vector<Run> runs_;
  std::vector<int> sequence_;  // the runs in order
  std::vector<int> spliced_;
  std::vector<int> reversed_;
};

}  // namespace ahc::tiles::strip
