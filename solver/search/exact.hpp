// What the exact searches share: the State they need, the limits they stop at, and their record of states reached.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "core/budget.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "search/internal/meter.hpp"
#include "search/state.hpp"

namespace ahc::search {

// `state.cost(action)` is what the action costs from this state: never negative.
template <class S>
concept PricesActions = requires(const S& state, ActionOf<S> action) {
  { state.cost(action) } -> std::convertible_to<int>;
};

// The goal is any state that `is_answer()`. States are told apart by index, since a hash could collide.
template <class S>
concept ExactState =
    std::copyable<S> && ListsActions<S> && AppliesActions<S> && KnowsAnswers<S> && PricesActions<S> && Indexed<S>;

template <class Action>
struct CheapestPath {
  int cost = 0;
  std::vector<Action> actions{};
};

// An exact search has no best guess to fall back on, so at a limit it throws LimitError.
class Limits {
 public:
  static constexpr std::size_t kDefaultMemory = 1024 * kMebibyte;

  // The budget must outlive the limits.
  explicit Limits(Budget& budget, std::size_t memory_bytes = kDefaultMemory) : meter_(budget), memory_(memory_bytes) {}

  std::size_t memory() const { return memory_; }

  // Call before each unit of work.
  void spend() {
    if (meter_.exhausted()) stop(meter_.is_timed() ? "time limit" : "limit of work");
    meter_.spend();
  }

  // Call with all that the search holds, and is about to.
  void check_memory(std::size_t bytes) const {
    if (bytes > memory_) stop("memory limit");
  }

  // The limits for a search that runs while `bytes` are held elsewhere.
  Limits beside(std::size_t bytes) const {
    check_memory(bytes);
    Limits rest = *this;
    rest.memory_ -= bytes;
    return rest;
  }

 private:
  [[noreturn]] static void stop(const std::string& limit) {
    throw LimitError("the search stopped at its " + limit + " before it had an exact answer");
  }

  Meter meter_;
  std::size_t memory_;
};

// The least cost at which each index was reached. An array if that takes a modest share of the memory, else a hash
// table.
class CostTable {
 public:
  CostTable(std::size_t index_count, std::size_t memory_bytes) {
    constexpr std::size_t kLargestShare = 4;
    constexpr std::size_t kFirstSlots = 1024;
    if (index_count > memory_bytes / kLargestShare / sizeof(Stored)) {
      slots_.resize(kFirstSlots);
      return;
    }
    // calloc, because it leaves untouched the pages that the search never reaches.
    array_.reset(static_cast<Stored*>(std::calloc(index_count, sizeof(Stored))));
    if (!array_) throw std::bad_alloc();
    array_bytes_ = index_count * sizeof(Stored);
  }

  // Records the cost if it is the least so far, and says whether it was.
  bool improve(std::size_t index, int cost) {
    Stored& stored = entry(index);
    if (stored >= stored_form(cost)) return false;
    stored = stored_form(cost);
    return true;
  }

  bool is_least(std::size_t index, int cost) { return entry(index) == stored_form(cost); }

  // A hash table that is about to double counts the old slots and the new.
  std::size_t bytes() const {
    return array_bytes_ + slots_.size() * sizeof(Slot) * (used_ * 5 > slots_.size() * 2 ? 3 : 1);
  }

 private:
  // Higher is cheaper, so that zeroed memory means "not reached".
  using Stored = std::uint32_t;
  static Stored stored_form(int cost) { return ~static_cast<Stored>(cost); }

  struct Slot {
    std::size_t index = 0;
    Stored stored = 0;
  };

  struct Free {
    void operator()(Stored* memory) const { std::free(memory); }
  };

  Stored& entry(std::size_t index) {
    if (array_) return array_.get()[index];
    if (used_ * 2 > slots_.size()) grow();
    Slot& slot = slot_for(index);
    used_ += slot.stored == 0;
    slot.index = index;
    return slot.stored;
  }

  Slot& slot_for(std::size_t index) {
    const std::size_t last = slots_.size() - 1;
    std::size_t at = mix_bits(index) & last;
    while (slots_[at].stored != 0 && slots_[at].index != index) at = (at + 1) & last;
    return slots_[at];
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (slot.stored != 0) slot_for(slot.index) = slot;
    }
  }

  std::unique_ptr<Stored, Free> array_;
  std::size_t array_bytes_ = 0;
  std::vector<Slot> slots_;
  std::size_t used_ = 0;
};

// Parent links, from which a path is rebuilt at the end.
template <class Action>
class Ancestry {
 public:
  using Id = std::uint32_t;
  static constexpr Id kRoot = 0;

  Id add(Id parent, const Action& action) {
    links_.push_back({parent, action});
    if (++count_ == kRoot) throw LimitError("the search reached more states than it can store");
    return count_;
  }

  std::vector<Action> path_to(Id id) const {
    std::vector<Action> actions;
    for (; id != kRoot; id = links_[id - 1].parent) actions.push_back(links_[id - 1].action);
    std::reverse(actions.begin(), actions.end());
    return actions;
  }

  // With a sixteenth for the deque's own records.
  std::size_t bytes() const { return count_ * sizeof(Link) * 17 / 16; }

 private:
  struct Link {
    Id parent;
    Action action;
  };

  std::deque<Link> links_;
  Id count_ = 0;
};

}  // namespace ahc::search
