// A vector of fixed capacity, which never allocates. A copy is one block of memory, so a State can hold it cheaply.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <initializer_list>

#include "core/internal/debug_build.hpp"

namespace ahc {

// Going past the capacity fails an assertion, also on the judge.
template <class T, int Capacity>
class FixedVector {
 public:
  FixedVector() = default;
  FixedVector(std::initializer_list<T> items) : size_(static_cast<int>(items.size())) {
    assert(size_ <= Capacity);
    std::ranges::copy(items, items_.begin());
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](int index) { return items_[checked(index)]; }
  const T& operator[](int index) const { return items_[checked(index)]; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }
  T* begin() { return items_.data(); }
  T* end() { return begin() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return begin() + size_; }

  void clear() { size_ = 0; }
  void pop_back() { size_ = checked(size_ - 1); }
  void push_back(const T& item) {
    assert(size_ < Capacity);
    items_[size_++] = item;
  }

  // O(size).
  void insert(const T* before, T item) {
    precondition(before >= begin() && before <= end(), "FixedVector::insert gets a place in the vector");
    T* const place = begin() + (before - begin());
    push_back(item);
    std::move_backward(place, end() - 1, end());
    *place = item;
  }

  // Keeps the order of the rest. O(size).
  template <class Predicate>
  void erase_if(Predicate is_unwanted) {
    size_ = static_cast<int>(std::remove_if(begin(), end(), is_unwanted) - begin());
  }

 private:
  int checked(int index) const {
    precondition(index >= 0 && index < size_, "a FixedVector has the item that is asked for");
    return index;
  }

  std::array<T, Capacity> items_{};
  int size_ = 0;
};

}  // namespace ahc
