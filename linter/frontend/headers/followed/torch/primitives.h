// What these headers ask of the analysis. See analysis/models/pytorch.cpp.
#pragma once

/// `value` if the code so far leaves it only one number to be, and `otherwise` if not.
int64_t __cudalint_known(int64_t value, int64_t otherwise);
/// Ends this path if the checks so far show that it is never taken.
void __cudalint_stop_if_ruled_out();
/// Gives an input tensor's size a name for messages, and yields it. With -1, it is the whole count.
int64_t __cudalint_name_size(int64_t size, int dimension);
/// The same for its memory, which is then counted in elements.
template <class T>
T *__cudalint_name_buffer(T *data);
/// Unless `isOnDevice`, where the memory is stays unknown.
void *__cudalint_device_allocate(size_t bytes, bool isOnDevice);
/// A buffer of that size, if `data` is one of unknown size from the caller. Otherwise `data`.
void *__cudalint_size_input(void *data, size_t bytes, bool isDense);
/// Yields an extent of a tensor. The first may be far larger than the others.
int64_t __cudalint_note_side(int64_t size, int64_t dimension);
/// Yields the count of a tensor's elements, which may pass 2^31.
int64_t __cudalint_count_elements(int64_t count);
/// PyTorch throws unless this holds. Only a repro heeds it.
void __cudalint_demand(bool condition);
/// Whether `tensor` may have the type that is asked for: `fits`, unless it was read as another.
bool __cudalint_require_type(bool fits, const void *tensor, size_t elementBytes);
/// PyTorch may change what the buffer holds.
void __cudalint_overwrite(void *data);
/// What an operator does with a tensor, by the numbers of `TensorUse::Kind`.
enum class __cudalint_use { pointer, accessor, query, copy, like, same };
void __cudalint_use_tensor(__cudalint_use use, const void *tensor, const void *data = nullptr,
                           int64_t innerStride = 0, size_t elementBytes = 0);
/// The only `Tensor` that holds this buffer ends, unless unseen code has had it.
void __cudalint_drop(const void *holder, void *data);
/// An integer that was read back from the device.
void __cudalint_note_count(int64_t count);
/// Nothing has been written to this new buffer.
void __cudalint_note_blank(void *data);
void __cudalint_choose_device();
void __cudalint_end_guard();
/// With -1, that of the current device.
cudaStream_t __cudalint_current_stream(int device);
/// The host may wait here for work on the device.
void __cudalint_wait();

/// These two have no model, so one yields anything, and the other may keep or free the memory.
template <class T>
T __cudalint_any();
void __cudalint_touch(void *data);

inline bool __cudalint_surely(bool condition) { return __cudalint_known(condition, 0) != 0; }

/// An argument that changes nothing that the analysis follows. It may be a list in braces.
struct __cudalint_ignored {
  template <class... Parts>
  __cudalint_ignored(const Parts &...) {}
};
#define __CUDALINT_IGNORED                                                                         \
  __cudalint_ignored = {}, __cudalint_ignored = {}, __cudalint_ignored = {},                       \
  __cudalint_ignored = {}, __cudalint_ignored = {}, __cudalint_ignored = {}
