// A vector of fixed capacity, which never allocates. A copy is one block of memory, so a State can hold it cheaply.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <initializer_list>

namespace ahc {

// Precondition: T has a default constructor. Going past the capacity fails an assertion.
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
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_.data(); }
  T* end() { return begin() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return begin() + size_; }

  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  void push_back(const T& item) {
    assert(size_ < Capacity);
    items_[size_++] = item;
  }

  // O(size).
  void insert(const T* before, T item) {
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
  std::array<T, Capacity> items_{};
  int size_ = 0;
};

}  // namespace ahc
