// The model: one translation unit in a small structured language. Lowering has made C++ explicit
// (constructors, destructors, references, conversions), so nothing that reads it knows about C++.
// Every expression yields one scalar; records and arrays are handled by address.
#pragma once

#include "model/place.h"
#include "model/reason.h"

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace cudalint {

struct Function;
struct Variable;

struct Type {
  enum class Kind : uint8_t { Void, Bool, Integer, Real, Pointer, Record, Array, Opaque };
  struct Field {
    std::string name;
    uint64_t offset = 0;
    const Type *type = nullptr;
  };

  Kind kind = Kind::Opaque;
  std::string name;
  uint64_t size = 0; ///< In bytes; 0 when unknown.
  uint64_t alignment = 1;
  bool isSigned = false;
  bool isEnum = false;
  bool isStatus = false; ///< `cudaError_t`, or the status of a CUDA library.
  bool isReference = false;
  bool pointsToConst = false;
  /// What a pointer points to, an array holds, or a library's template takes first.
  const Type *element = nullptr;
  std::vector<int64_t> numbers; ///< The integers among a class template's arguments.
  std::vector<Field> fields;    ///< With those of base classes.
  bool isCallable = false; ///< Calling it runs the user's code: a closure, or what may hold one.
  const Function *callOperator = nullptr; ///< That code, where it is known.
  bool hasShallowCopy = false; ///< It has a destructor, and its copy constructor is trivial.
  bool isGuessed = false;      ///< Nothing declares it, or the type of one of its parts.

  unsigned bits() const { return static_cast<unsigned>(size * 8); }
  bool isInteger() const { return kind == Kind::Integer; }
  bool isReal() const { return kind == Kind::Real; }
  bool isPointer() const { return kind == Kind::Pointer; }
  bool isWideInteger() const { return isInteger() && size == 8; }
  bool isIntegerLike() const { return isInteger() || isPointer() || kind == Kind::Bool; }
  bool isAggregate() const { return kind == Kind::Record || kind == Kind::Array; }
};

/// Each comment lists the operands, then the other members of `Node` that the operation uses.
enum class Op : uint8_t {
  Nothing,
  Unknown, ///< Its parts, to which it may do anything. If it may do more, as a call may,
           ///< `integer` is the `Reason`.
  Pure,    ///< Its parts, of which it is some function without effects; `text` tells which.

  Integer,         ///< `integer`
  SizeOfPointer,   ///< `integer`
  Real,            ///< `integer` holds the bits of a double.
  String,          ///< `text`
  VariableAddress, ///< `variable`
  FunctionAddress, ///< `function`
  Coordinate,      ///< `integer` is 3 * `Coordinate` + the axis.

  Load,       ///< address; `integer` is 1 if it is volatile.
  Store,      ///< address, value. Yields the address.
  Update,     ///< address, new value. Yields the address, or the old value if `integer` is 1.
  OldValue,   ///< What the enclosing `Update` found.
  Copy,       ///< target, source; `type` is what is copied. Yields the target.
  Clear,      ///< target; `type` is what is zeroed.
  Member,     ///< address; `integer` bytes further.
  Element,    ///< address, index; `integer` is the size of one element.
  Difference, ///< address, address; `integer` is the size of one element.

  Convert, ///< value
  Negate,
  Complement,
  Not,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  And,
  Or,

  Call,         ///< [this], arguments, [where a record result goes]; `function`. For a
                ///< static method called on an object, `text` is the object's type.
  CallIndirect, ///< callee, arguments, [where a record result goes]
  Launch,       ///< kernel, grid's address, block's address, shared bytes, stream, arguments
  New,          ///< bytes; `integer` is 1 for an array. `text` is not empty if it is given values.
  Delete,       ///< address; `integer` is 1 for an array.

  Sequence, ///< Steps in order. Yields the last.
  Scope,    ///< A sequence that runs what was deferred in it when it is left; `integer` is 1
            ///< for a full expression.
  Defer,    ///< A destructor's call; `integer` is 1 if it outlives its full expression.
  Declare,  ///< `variable` starts its life.
  Discard,  ///< value; `integer` is 1 for a cast to void.
  /// condition, then, else. Yields the chosen value. `integer` is the arm that constants on the
  /// host rule out, if any.
  If,
  Loop,     ///< condition, body, step
  Labeled,  ///< body; a `Jump` to the label `integer` lands after it.
  Jump,     ///< `integer` is the label.
  Switch,   ///< value, cases. Jumps to the label `integer` when no case holds.
  Case,     ///< lowest value, highest value; `integer` is the label.
  Return,   ///< [value]
  Try,      ///< body, handlers; a handler's `text` is the type that it catches, if not all.
  Throw,    ///< value, or `Nothing` for a bare `throw`; `text` has its type and bases, one a line.
  Assembly, ///< The addresses of its outputs, of which there are `integer`, then its inputs;
            ///< `text` is the PTX, with `%0` and so on for those.
  Assert,   ///< condition
};

enum class Coordinate : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim };

struct Node {
  Op op = Op::Nothing;
  const Type *type = nullptr;
  Place place;
  std::vector<Node> operands;
  int64_t integer = 0;
  const Variable *variable = nullptr;
  const Function *function = nullptr;
  std::string text;

  const Node &operator[](size_t index) const { return operands[index]; }
};

struct Variable {
  enum class Storage : uint8_t { Local, Global, Shared, DynamicShared, Device, Constant, Managed };

  std::string name;
  const Type *type = nullptr;
  Place place;
  Storage storage = Storage::Local;
  uint64_t alignment = 1;
  bool isConst = false;
  bool isRestrict = false;
  bool isUsed = true;
  bool isTemporary = false;
  bool isDefined = true;    ///< False when another file defines it.
  bool isExported = false;  ///< Another file may write it.
  bool isByAddress = false; ///< A record parameter: the caller passes the address of its copy.
  Node initializer;         ///< For storage other than `Local`.

  bool isRawPointer() const { return type->isPointer() && !type->isReference && !isByAddress; }
};

struct Function {
  enum class Origin : uint8_t {
    User,
    Library, ///< From a system header, with a body that the analysis follows.
    System,  ///< From a system header, known by the table of outside functions.
  };

  std::string name;              ///< As written: `fill`, `operator[]`, `~Buffer`.
  std::string qualifiedName;     ///< Without template arguments or inline namespaces.
  std::string linkName;          ///< The same in every file that declares it.
  std::string templateArguments; ///< A kernel's short ones, as in `T = float, N = 16`.
  Place place;                   ///< Its name. Instantiations of one template share it.
  Place extent;
  Origin origin = Origin::User;
  const Type *returnType = nullptr;
  std::vector<const Variable *> parameters; ///< `this` first.
  const Variable *result = nullptr;         ///< Points to where a record result goes.
  bool hasBody = false;
  Node body;

  bool isKernel = false;
  bool runsOnDevice = false;
  bool runsOnHost = false;
  bool isMethod = false;
  bool isConstructor = false;
  bool isDestructor = false;
  bool isLambda = false;
  bool isNoReturn = false;
  bool isExported = false;
  bool hasCLinkage = false;
  bool isInstantiation = false; ///< Of a function template.
  bool isInstantiatedExplicitly = false;
  bool hasErrors = false; ///< Statements may be missing, so nothing can be argued from absence.
  /// A template that nothing instantiates, with made-up arguments.
  bool hasMadeUpArguments = false;
  /// Some of those are more than plain types and flags, so even its extents may be unlike any real.
  bool hasMadeUpNumbers = false;
  bool isOmitted = false;  ///< An instantiation that the budget left without a body.
  unsigned maxThreads = 0; ///< From `__launch_bounds__`.
  /// Three extents from `__cluster_dims__` and from `__block_size__`, or none.
  std::vector<unsigned> clusterExtents, blockExtents;

  bool copiesOrMoves() const {
    return isConstructor && parameters.size() == 2 && parameters[1]->type->isReference &&
           parameters[1]->type->element == parameters[0]->type->element;
  }
  bool isMain() const { return qualifiedName == "main"; }
};

/// A function declared again with other `__host__` and `__device__` specifiers.
struct Redeclaration {
  std::string name;
  Place place;
  Place previous;
  std::string spaces; ///< As in `__host__ __device__`.
  std::string previousSpaces;
};

/// A kernel whose parameters differ between the host's and the device's pass.
struct ArchitectureClash {
  std::string kernel;
  Place place;
  Place test; ///< Of `__CUDA_ARCH__`.
  std::string difference;
};

/// A kernel's definition or a launch, as the tokens show it. The tree may lack it.
struct Sighting {
  std::string kernel;
  Place place; ///< The definition's name, or the launch's `<<<`.
  bool isInTemplate = false;
};

/// Owns everything that its parts point to, so it moves but does not copy.
struct Module {
  Module() = default;
  Module(Module &&) = default;
  Module &operator=(Module &&) = default;
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;
  ~Module() = default;

  std::deque<SourceFile> files; ///< The main file first.
  std::deque<Type> types;
  std::deque<Variable> variables;
  std::deque<Function> functions;
  std::vector<Redeclaration> redeclarations;
  std::vector<ArchitectureClash> architectureClashes;
  std::vector<Place> builtinAttributes; ///< Each `cudart_builtin` in the user's code.
  /// The definitions, from their names on, of one-parameter macros that mention `cudaSuccess`.
  std::vector<Place> checkMacros;
  std::vector<Sighting> kernelsSighted;
  std::vector<Sighting> launchesSighted;
  std::vector<Place> skippedRegions; ///< What `#if` left out, from the directive on.
};

} // namespace cudalint
