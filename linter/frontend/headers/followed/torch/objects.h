// What operators are registered and differentiated with. None of it bears on a launch.
#pragma once

#include "tensor.h"

namespace c10 {

struct intrusive_ptr_target {};
template <class T>
struct intrusive_ptr {
  intrusive_ptr(std::nullptr_t = nullptr) {}
  explicit intrusive_ptr(T *target) : target(target) {}
  template <class Derived>
  intrusive_ptr(const intrusive_ptr<Derived> &other) : target(other.target) {}
  T *get() const { return target; }
  T *operator->() const { return target; }
  T &operator*() const { return *target; }
  explicit operator bool() const { return target != nullptr; }
  void reset();

  T *target = nullptr;
};
template <class T, class... Arguments>
intrusive_ptr<T> make_intrusive(Arguments &&...arguments) {
  T *made = new T(std::forward<Arguments>(arguments)...);
  __cudalint_touch(made); // Its destructor runs out of sight.
  return intrusive_ptr<T>(made);
}

struct IValue {
  IValue();
  template <class T>
  IValue(const T &) {}
  template <class T>
  T to() const;
  at::Tensor toTensor() const;
  int64_t toInt() const;
  double toDouble() const;
  bool toBool() const, isNone() const, isTensor() const;
  std::vector<int64_t> toIntVector() const;
};

template <class T>
struct List : std::vector<T> {
  using std::vector<T>::vector;
  T get(size_t index) const;
  std::vector<T> vec() const;
};

struct Error : std::exception {};
template <class... Parts>
std::string str(const Parts &...) {
  return __cudalint_any<std::string>();
}

struct InferenceMode {
  explicit InferenceMode(bool = true) {}
};
struct NoGradGuard {};
struct GradMode {
  static bool is_enabled();
};

} // namespace c10

namespace at {

struct Context {
  bool deterministicAlgorithms() const, allowTF32CuBLAS() const;
  void alertNotDeterministic(const char *caller) const, lazyInitCUDA();
};
Context &globalContext();

} // namespace at

namespace torch {

struct CustomClassHolder : c10::intrusive_ptr_target {};
struct Library {
  template <class... Arguments>
  Library &def(const Arguments &...) {
    return *this;
  }
  template <class... Arguments>
  Library &impl(const Arguments &...) {
    return *this;
  }
};
struct RegisterOperators {
  template <class... Arguments>
  RegisterOperators op(const Arguments &...) {
    return *this;
  }
};

namespace autograd {

using Variable = at::Tensor;
using variable_list = std::vector<at::Tensor>;
using tensor_list = variable_list;
struct AutogradContext {
  void save_for_backward(__cudalint_ignored) {}
  void mark_non_differentiable(__cudalint_ignored) {}
  void mark_dirty(__cudalint_ignored) {}
  void set_materialize_grads(bool) {}
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t index) const;
  std::map<std::string, c10::IValue> saved_data;
};
template <class Derived>
struct Function {
  template <class... Arguments>
  static auto apply(Arguments &&...arguments) {
    return Derived::forward(__cudalint_any<AutogradContext *>(),
                            std::forward<Arguments>(arguments)...);
  }
};

} // namespace autograd
} // namespace torch
