// libstdc++ keeps a `unique_ptr` in a tuple, whose constraints take Clang milliseconds for each
// type. With the default deleter a plain pointer does the same.
#pragma once

#include <memory>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE <= 15
template <class T>
class std::__uniq_ptr_impl<T, std::default_delete<T>> {
public:
  using _DeleterConstraint = enable_if<true>;
  using pointer = T *;

  __uniq_ptr_impl() = default;
  __uniq_ptr_impl(pointer owned) : owned(owned) {}
  template <class Deleter>
  __uniq_ptr_impl(pointer owned, Deleter &&) : owned(owned) {}
  __uniq_ptr_impl(__uniq_ptr_impl &&other) noexcept : owned(other.release()) {}
  __uniq_ptr_impl &operator=(__uniq_ptr_impl &&other) noexcept {
    reset(other.release());
    return *this;
  }

  pointer &_M_ptr() noexcept { return owned; }
  pointer _M_ptr() const noexcept { return owned; }
  default_delete<T> &_M_deleter() noexcept { return deleter; }
  const default_delete<T> &_M_deleter() const noexcept { return deleter; }

  pointer release() noexcept {
    const pointer old = owned;
    owned = nullptr;
    return old;
  }
  void reset(pointer other) noexcept {
    const pointer old = owned;
    owned = other;
    if (old)
      deleter(old);
  }
  void swap(__uniq_ptr_impl &other) noexcept {
    const pointer old = owned;
    owned = other.owned;
    other.owned = old;
  }

private:
  pointer owned = nullptr;
  [[no_unique_address]] default_delete<T> deleter;
};
#endif
