// The children that a beam has listed, by the turn at which they arrive. A State's offer_children() is given this.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "search/internal/shortlist.hpp"
#include "search/state.hpp"

namespace ahc::search {

// One item for each of a few turns in a row. A later turn takes over the item of an earlier one.
template <class T>
class TurnRing {
 public:
  int size() const { return static_cast<int>(items_.size()); }
  T& operator[](int turn) { return items_[turn & (size() - 1)]; }

  // Makes room for `count` turns, and keeps the items of those from `first` on.
  void widen(int first, int count) {
    if (count <= size()) return;
    TurnRing wider;
    wider.items_.resize(std::bit_ceil<unsigned>(count));
    for (int turn = first; turn < first + size(); ++turn) wider[turn] = std::move((*this)[turn]);
    items_.swap(wider.items_);
  }

 private:
  std::vector<T> items_ = std::vector<T>(1);
};

template <class S>
class Agenda {
 public:
  using Action = ActionOf<S>;

  Agenda() = default;
  Agenda(Agenda&&) noexcept = default;  // a copy would take a State's offers and lose them

  // Only a value above this can still be kept. It rises as children are offered.
  double bar()
    requires(!TakesTurns<S>)
  {
    return only_.bar();
  }
  double bar(int turns) {
    const Shortlist<Action>* const list = list_after(turns);
    return list != nullptr ? list->bar() : std::numeric_limits<double>::infinity();
  }

  // `likeness` is nothing, a hash, or a hash and a key.
  void offer(Action action, double value, auto... likeness) {
    Shortlist<Action>* const list = list_after(duration_of<S>(action));
    if (list == nullptr) return;
    if constexpr (kIsDebugBuild && sizeof...(likeness) == 2) list->check_key(likeness...);
    if (value > list->bar()) keep(*list, action, value, static_cast<std::uint64_t>(likeness)...);
  }

  // The rest is for the beam. Children may arrive until `last_turn`.
  void begin_level(int turn, int last_turn, const ShortlistRules& rules) {
    turn_ = turn;
    turns_left_ = last_turn - turn;
    if (rules != rules_) for_each_list([&](Shortlist<Action>& list) { list.set_rules(rules); });
    rules_ = rules;
  }

  void begin_parent(int node) { parent_ = node; }

  void add_unless_beaten(Action action, double value, Likeness likeness) {
    Shortlist<Action>* const list = list_after(duration_of<S>(action));
    if (list != nullptr) list->template add_unless_beaten<Hashable<S>, Keyed<S>>({value, likeness, parent_, action});
  }

  // The first turn after `turn` that has children.
  std::optional<int> next_after(int turn) {
    for (int next = turn + 1; next <= turn + longest(); ++next) {
      if (at(next).size() > 0) return next;
    }
    return std::nullopt;
  }

  // No action so far has taken more turns.
  int longest() const { return TakesTurns<S> ? lists_.size() : 1; }

  Shortlist<Action>& at(int turn) { return TakesTurns<S> ? lists_[turn] : only_; }

  void for_each_list(auto visit) {
    for (int turn = 0; turn < longest(); ++turn) visit(at(turn));
  }

 private:
  // Inlined, it would take registers from the State's loop.
  [[gnu::noinline]] void keep(Shortlist<Action>& list, Action action, double value, auto... likeness) {
    list.template add<(sizeof...(likeness) > 0), (sizeof...(likeness) > 1)>({value, {likeness...}, parent_, action});
  }

  // Nothing if the game is over by then.
  Shortlist<Action>* list_after(int turns) {
    if constexpr (TakesTurns<S>) {
      if (turns > turns_left_) return nullptr;
      if (turns > lists_.size()) widen(turns);
    }
    return &at(turn_ + turns);
  }

  [[gnu::cold]] void widen(int turns) {
    lists_.widen(turn_ + 1, turns);
    for_each_list([&](Shortlist<Action>& list) { list.set_rules(rules_); });
  }

  Shortlist<Action> only_;  // if every action takes one turn
  TurnRing<Shortlist<Action>> lists_;
  ShortlistRules rules_;
  int turn_ = 0;
  int turns_left_ = 0;
  int parent_ = 0;
};

// The State offers the beam each child with its value, in place of the evaluator. It ends up as it was.
template <class S>
concept OffersChildren = requires(S& state, Agenda<S>& children) { state.offer_children(children); };

}  // namespace ahc::search
