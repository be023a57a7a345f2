#ifndef YUDO_NUMERICS_SPAN_H
#define YUDO_NUMERICS_SPAN_H

#include <cstddef>
#include <type_traits>
#include <utility>

namespace yudo {

// A view of contiguous values that it does not own: the part of C++20's std::span in use here.
template <class T>
class Span {
 public:
  Span() = default;
  Span(T* data, std::size_t size) : data_(data), size_(size) {}
  template <class Container, class = std::enable_if_t<std::is_convertible_v<
                                 decltype(std::declval<Container&>().data()), T*>>>
  Span(Container&& values) : data_(values.data()), size_(values.size()) {}

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) const { return data_[i]; }
  Span subspan(std::size_t first, std::size_t count) const { return {data_ + first, count}; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

using Doubles = Span<const double>;

}  // namespace yudo

#endif
