// Bindings hold no CUDA. Their bodies become templates that nothing instantiates, in which every
// use of the module is dependent and so is not looked up.
#pragma once

#define __CUDALINT_JOIN(left, right) left##right
#define __CUDALINT_BINDINGS(number, module)                                                        \
  template <class Module>                                                                          \
  void __CUDALINT_JOIN(__cudalint_bindings_, number)(Module & module)

#define PYBIND11_MODULE(name, module, ...) __CUDALINT_BINDINGS(__COUNTER__, module)
#define TORCH_LIBRARY(name, module) __CUDALINT_BINDINGS(__COUNTER__, module)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, backend, module) TORCH_LIBRARY(name, module)
#define STABLE_TORCH_LIBRARY TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL TORCH_LIBRARY_IMPL
#define TORCH_FN(...) __VA_ARGS__
#define TORCH_BOX(...) __VA_ARGS__
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema

namespace pybind11 {

struct arg {
  explicit arg(const char *name);
  template <class T>
  arg operator=(T &&value) const;
};
struct object {};
struct none : object {};
template <class T, int flags = 0>
struct array_t : object {
  template <class... Index>
  const T *data(Index...) const;
  template <class... Index>
  T *mutable_data(Index...);
  long size() const, ndim() const, shape(long dimension) const;
};
template <class T>
object cast(const T &value);
struct module_ : object {
  template <class... Arguments>
  module_ &def(const Arguments &...) {
    return *this;
  }
  module_ def_submodule(const char *name, const char *description = nullptr);
};
using module = module_;
struct gil_scoped_acquire {};
struct gil_scoped_release {};
template <class... Guards>
struct call_guard {};

} // namespace pybind11

namespace py = pybind11;
