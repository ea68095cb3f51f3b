#pragma once

#include "analysis/terms/term.h"

#include <string>
#include <vector>

namespace cudalint {

enum class Space : uint8_t {
  Unknown, ///< Reached through an entry point's parameter or an opaque call.
  Host,    ///< Pageable: the stack, the heap and globals.
  Pinned,
  Managed,
  Device,
  Constant,
  Shared,
  Local,  ///< A thread's own.
  Handle, ///< A stream, an event, a texture, a CUDA array or a library's context.
  Null,   ///< What a null pointer points to.
  Unset,  ///< What a pointer that was never assigned points to.
};

/// Which functions make and release a piece of memory.
enum class Allocator : uint8_t {
  None,
  Malloc,
  New,
  NewArray,
  CudaDevice,
  CudaHost,
  Container,
  Handle, ///< A stream, a texture, a plan or the like, which has its own call to destroy it.
};

struct OwnedMember;

inline bool isCudas(Allocator allocator) {
  return allocator == Allocator::CudaDevice || allocator == Allocator::CudaHost;
}

/// One change to an object's contents.
struct Write {
  enum class Kind : uint8_t { Value, Zero, Unknown, Copy };

  Kind kind = Kind::Unknown;
  Role role = Role::Havoc; ///< Of the values that are read from `Unknown` bytes.
  Term when = nullptr;
  Term offset = nullptr;
  Term length = nullptr; ///< Null for all that follows `offset`.
  Term value = nullptr;  ///< For `Copy`, the offset in `source`.
  const Type *type = nullptr;
  Object *source = nullptr;
  size_t sourceVersion = 0; ///< How many writes `source` had when it was copied.
  unsigned serial = 0;
};

/// A variable or an allocation.
struct Object {
  /// What is read where nothing was written.
  enum class Fill : uint8_t { Unset, Zero, Havoc, Input };

  unsigned id = 0;
  Space space = Space::Unknown;
  std::string name;
  Place origin;
  Term size = nullptr; ///< In bytes; null when unknown.
  /// For a caller's tensor of unknown layout: its size if it is contiguous, as it may well be.
  Term denseSize = nullptr;
  uint64_t alignment = 0;     ///< 0 when unknown.
  const Type *type = nullptr; ///< A variable's own, or what its first pointer pointed to.
  const Variable *variable = nullptr;
  Allocator allocator = Allocator::None;
  Fill fill = Fill::Havoc;
  /// For the host's stand-in for a `__device__` variable: the variable on the device.
  Object *symbol = nullptr;
  /// For what a block of a cluster reaches in another: its own copy of that shared memory.
  const Object *ofOtherBlock = nullptr;
  /// For what an entry point finds in a member that the file only ever allocates in one way.
  const OwnedMember *member = nullptr;

  bool isOutside = false; ///< It was there before the entry point or an opaque call showed it.
  bool isSummary = false; ///< Stands for what each iteration of a loop makes, so for more than one.
  bool isEscaped = false; ///< Code that was not followed may hold it.
  bool isEscapedOnHost = false; ///< Then that code may also free it.
  bool isBlank = false;         ///< A tensor's that was made with no values.
  bool isReleased = false;      ///< On some path.
  bool isRegistered = false;    ///< By `cudaHostRegister`, just now. A `Use` knows for its time.
  bool wasRegistered = false;   ///< At some time.
  bool mayBePinned = false;     ///< A caller's, at the host's end of an asynchronous copy.
  bool isNonBlocking = false;   ///< A stream that does not wait for the legacy one.
  bool isUntimed = false;       ///< An event that keeps no time.
  bool isVectorStorage = false;

  /// For a thread's own memory that starts with no value: false until something sets it, and then
  /// the test that picks the only threads which have. Null once that is more than can be said.
  Term setBy = nullptr;
  unsigned escapeOrder = 0; ///< Of the last event before it escaped.
  std::vector<Write> writes;
  Term address = nullptr; ///< Kept by `Terms::address`.

  bool isGlobalMemory() const {
    return space == Space::Unknown || space == Space::Device || space == Space::Managed ||
           space == Space::Pinned;
  }
  /// The entry point's caller made it and filled it.
  bool isCallers() const { return isOutside && fill == Fill::Input; }
  /// Stands for what a null or an unset pointer points to.
  bool isMissing() const { return space == Space::Null || space == Space::Unset; }
  /// A local variable that holds a pointer, and that no unseen code can reach.
  bool isPlainLocalPointer() const {
    return variable && variable->storage == Variable::Storage::Local &&
           variable->type->isPointer() && !isEscaped;
  }
  /// A number for code that does arithmetic on addresses. Only its alignment means anything.
  Int numericAddress() const { return space == Space::Null ? 0 : Int{id + 1} << 40; }
};

/// The object whose plain address `value` is. Null for any other value, and for none.
inline Object *pointee(Term value) {
  return value && value->kind == Kind::Address ? value->object : nullptr;
}

/// One of the places that a pointer may point to.
struct Target {
  Term when = nullptr;
  Object *object = nullptr; ///< Null when unknown.
  Term offset = nullptr;
};

} // namespace cudalint
