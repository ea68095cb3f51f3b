// Enough of Thrust for the code around it to parse.
#pragma once

#include <tuple>
#include <vector>

#define THRUST_VERSION 300000

namespace thrust {

using std::get;
using std::make_tuple;
using std::tuple;

template <class T>
struct device_ptr;

template <class T>
struct device_reference {
  __host__ __device__ operator T() const;
  __host__ __device__ device_reference &operator=(const T &value);
  __host__ __device__ device_reference &operator+=(const T &value);
  __host__ __device__ device_ptr<T> operator&() const;
};

template <class T>
struct device_ptr {
  __host__ __device__ device_ptr();
  __host__ __device__ explicit device_ptr(T *pointer);
  template <class Other>
  __host__ __device__ device_ptr(const device_ptr<Other> &other);
  __host__ __device__ T *get() const;
  __host__ __device__ device_reference<T> operator*() const;
  __host__ __device__ device_reference<T> operator[](ptrdiff_t index) const;
  __host__ __device__ device_ptr operator+(ptrdiff_t offset) const;
  __host__ __device__ device_ptr operator-(ptrdiff_t offset) const;
  __host__ __device__ ptrdiff_t operator-(device_ptr other) const;

  T *pointer;
};

template <class T>
__host__ __device__ T *raw_pointer_cast(device_ptr<T> pointer);
template <class T>
__host__ __device__ T *raw_pointer_cast(T *pointer);
template <class T>
__host__ __device__ device_ptr<T> device_pointer_cast(T *pointer);
template <class T>
device_ptr<T> device_malloc(size_t count);
void device_free(device_ptr<void> pointer);

namespace detail {

template <class T, class Pointer, class Reference>
class vector_base {
public:
  using value_type = T;
  using iterator = Pointer;
  Pointer data() const, begin() const, end() const;
  Reference operator[](size_t index) const, front() const, back() const;
  size_t size() const;
  bool empty() const;
  void resize(size_t count), resize(size_t count, const T &value), reserve(size_t count),
      push_back(const T &value), clear(), shrink_to_fit();

private:
  Pointer storage;
  size_t length, room;
};

} // namespace detail

#define __CUDALINT_VECTOR(name, Pointer, Reference)                                                \
  template <class T, class Allocator = void>                                                       \
  struct name : detail::vector_base<T, Pointer, Reference> {                                       \
    name();                                                                                        \
    explicit name(size_t count);                                                                   \
    name(size_t count, const T &value);                                                            \
    name(const name &other);                                                                       \
    template <class Other, class = typename Other::value_type>                                     \
    name(const Other &other);                                                                      \
    template <class Iterator, class = decltype(*Iterator())>                                       \
    name(Iterator first, Iterator last);                                                           \
    ~name();                                                                                       \
    name &operator=(const name &other);                                                            \
    void swap(name &other);                                                                        \
  };
__CUDALINT_VECTOR(device_vector, device_ptr<T>, device_reference<T>)
__CUDALINT_VECTOR(host_vector, T *, T &)

struct __policy {};
namespace cuda_cub {
struct execute_on_stream : __policy {};
struct par_t : __policy {
  execute_on_stream on(cudaStream_t stream) const;
};
} // namespace cuda_cub
namespace cpp {
struct par_t : __policy {};
} // namespace cpp
extern const cuda_cub::par_t device;
extern const cpp::par_t host, seq;
namespace cuda {
extern const cuda_cub::par_t par, par_nosync;
}

#define __CUDALINT_FUNCTOR(name, Result)                                                           \
  template <class T = void>                                                                        \
  struct name {                                                                                    \
    template <class U>                                                                             \
    __host__ __device__ Result operator()(const U &, const U &) const;                             \
  };
__CUDALINT_FUNCTOR(plus, U)
__CUDALINT_FUNCTOR(minus, U)
__CUDALINT_FUNCTOR(multiplies, U)
__CUDALINT_FUNCTOR(divides, U)
__CUDALINT_FUNCTOR(maximum, U)
__CUDALINT_FUNCTOR(minimum, U)
__CUDALINT_FUNCTOR(less, bool)
__CUDALINT_FUNCTOR(greater, bool)

namespace detail {
// Of an algorithm's arguments, which may start with a policy.
template <class First, class Second, class... Rest>
auto input(First first, Second second, Rest...)
    -> std::conditional_t<std::is_base_of<__policy, First>::value, Second, First>;
} // namespace detail

// A body, though it is skipped, lets a template take a type that has no linkage.
#define __CUDALINT_ALGORITHM(name)                                                                 \
  template <class... Arguments>                                                                    \
  __cudalint::unknown<void> name(Arguments...) {}
#define __CUDALINT_SEARCH(name)                                                                    \
  template <class... Arguments>                                                                    \
  auto name(Arguments... all) -> decltype(detail::input(all...)) {}
__CUDALINT_ALGORITHM(copy)
__CUDALINT_ALGORITHM(copy_n)
__CUDALINT_ALGORITHM(copy_if)
__CUDALINT_ALGORITHM(fill)
__CUDALINT_ALGORITHM(fill_n)
__CUDALINT_ALGORITHM(sequence)
__CUDALINT_ALGORITHM(generate)
__CUDALINT_ALGORITHM(merge)
__CUDALINT_ALGORITHM(gather)
__CUDALINT_ALGORITHM(scatter)
__CUDALINT_ALGORITHM(transform)
__CUDALINT_ALGORITHM(for_each)
__CUDALINT_ALGORITHM(reduce)
__CUDALINT_ALGORITHM(reduce_by_key)
__CUDALINT_ALGORITHM(transform_reduce)
__CUDALINT_ALGORITHM(inner_product)
__CUDALINT_ALGORITHM(count)
__CUDALINT_ALGORITHM(count_if)
__CUDALINT_ALGORITHM(inclusive_scan)
__CUDALINT_ALGORITHM(exclusive_scan)
__CUDALINT_ALGORITHM(sort)
__CUDALINT_ALGORITHM(sort_by_key)
__CUDALINT_ALGORITHM(stable_sort)
__CUDALINT_ALGORITHM(stable_sort_by_key)
__CUDALINT_ALGORITHM(lower_bound)
__CUDALINT_ALGORITHM(upper_bound)
__CUDALINT_ALGORITHM(inclusive_scan_by_key)
__CUDALINT_ALGORITHM(exclusive_scan_by_key)
__CUDALINT_ALGORITHM(is_sorted)
__CUDALINT_ALGORITHM(distance)
__CUDALINT_ALGORITHM(make_zip_iterator)
__CUDALINT_SEARCH(find)
__CUDALINT_SEARCH(find_if)
__CUDALINT_SEARCH(min_element)
__CUDALINT_SEARCH(max_element)
__CUDALINT_SEARCH(partition)
__CUDALINT_SEARCH(remove)
__CUDALINT_SEARCH(remove_if)
__CUDALINT_SEARCH(unique)

} // namespace thrust
