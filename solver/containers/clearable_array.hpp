// An array that clears in O(1), for the marks and distances of a search that runs again and again.
#pragma once

#include <cstdint>
#include <vector>

namespace ahc {

template <class T>
class ClearableArray {
 public:
  // `blank` is the value of every element after clear().
  explicit ClearableArray(int size, T blank = {}) : slots_(size, {0, blank}), blank_(blank) {}

  void clear() { ++era_; }

  T operator[](int index) const { return slots_[index].era == era_ ? slots_[index].value : blank_; }
  void set(int index, T value) { slots_[index] = {era_, value}; }

 private:
  struct Slot {
    std::uint64_t era;  // a slot of an earlier era is blank; 64 bits never wrap round
    T value;
  };

  std::vector<Slot> slots_;
  T blank_;
  std::uint64_t era_ = 0;
};

}  // namespace ahc
