#include "repro/call.h"

#include "analysis/limits.h"
#include "policy/wording.h"
#include "repro/spelling.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

constexpr unsigned deepestPointer = 4;

bool isStream(const Type *type) {
  return type->isPointer() && type->element->name == "CUstream_st";
}

/// Such a pointer is a library's handle, or leads to code.
bool isHandle(const Type *type) {
  const Type *element = type->element;
  return element->kind == Type::Kind::Opaque ||
         (element->kind == Type::Kind::Record && element->size == 0);
}

bool isOptionalTensor(const Type *type) { return type->name == "std::optional<at::Tensor>"; }

/// Writes the statements that make the arguments, member by member and by name, so that they still
/// compile when a cure changes a type.
class Arguments {
public:
  Arguments(Situation &situation, Recipe &recipe) : situation(situation), recipe(recipe) {}

  llvm::DenseSet<Term> settable;

  void plan() {
    settleValues();
    if (!recipe.obstacle.empty())
      return;
    buffers.emplace(situation);
    refuse(buffers->obstacle);
    std::vector<std::string> names;
    for (const auto [parameter, argument] :
         llvm::zip(situation.trace.entry->parameters, situation.arguments())) {
      names.push_back(parameter->name.empty() ? text("unnamed{0}", names.size()) : parameter->name);
      const Type *type = parameter->type;
      if (parameter->isByAddress || type->isReference)
        declareInPlace(names.back(), type->element, pointee(argument));
      else
        declare(names.back(), type, argument);
    }
    recipe.call.arguments = llvm::join(names, ", ");
    if (!tensors.empty() && pythonArguments.size() == names.size())
      for (const auto [name, value] : llvm::zip(names, pythonArguments))
        recipe.pythonArguments.push_back(text("{0},  # {1}", value, name));
    refuseMissingMemory();
    if (situation.wrappingIndex && !llvm::all_of(buffers->filled(), [&](const Object *object) {
          return provided.contains(object);
        }))
      refuse("the fault takes data in a buffer that other code fills");
    if (situation.trusted.use && !hasAwkwardTensor)
      refuse("no tensor was found whose layout alone would make the kernel fail");
    if (!guessed.empty())
      recipe.cautions.push_back(
          text("How far the code reaches in {0} is not known. An access just past the end there "
               "says nothing of this finding.",
               llvm::join(guessed, ", ")));
  }

private:
  void refuse(std::string obstacle) {
    if (recipe.obstacle.empty())
      recipe.obstacle = std::move(obstacle);
  }
  void write(std::string statement) { recipe.call.setUp.push_back(std::move(statement)); }

  Term cellAt(const Object *object, Int offset) const {
    const std::map<Int, Term> &cells = situation.cellsOf(object);
    return cells.contains(offset) ? cells.at(offset) : nullptr;
  }
  auto cellsWithin(const Object *object, Int offset, Int bytes) const {
    const std::map<Int, Term> &cells = situation.cellsOf(object);
    return llvm::make_range(cells.lower_bound(offset), cells.lower_bound(offset + bytes));
  }

  void findTensors(const Object *object, unsigned depth) {
    if (!object || depth > deepestPointer)
      return;
    if (object->type && object->type->name == "c10::TensorImpl")
      tensors.try_emplace(object->id, situation, object);
    else
      for (const auto &[offset, value] : situation.cellsOf(object))
        findTensors(pointee(value), depth + 1);
  }

  void settleValues() {
    for (const Term argument : situation.arguments())
      findTensors(pointee(argument), 0);
    llvm::SmallVector<Term, 16> ties;
    llvm::SmallVector<Term, 16> loose;
    for (const Fact &demand : situation.trace.sources.demands)
      if (!situation.launch || demand.order <= situation.launch->order)
        situation.conditions.push_back(demand.holds);
    // The first search settles the numbers of dimensions, on which the ties depend.
    Variables ranks;
    for (auto &[impl, tensor] : tensors)
      tensor.addFirstTies(ties, ranks);
    situation.complete(ties, ranks);
    if (tensors.empty())
      return;
    for (auto &[impl, tensor] : tensors)
      tensor.addTies(ties, loose);
    if (!situation.complete(ties, {}) && !situation.complete(ties, loose))
      refuse("no tensors were found that have the witness's sizes and pass the checks");
  }

  std::string typeText(const Type *type) {
    std::string name = spellType(type);
    if (name.empty())
      refuse("the type of an argument is not known, or cannot be named from outside");
    return name;
  }

  void define(const std::string &name, const Type *type, const std::string &value) {
    const std::string spelled = typeText(type);
    write(llvm::StringRef(spelled).contains('(')
              ? text("auto {0} = static_cast<{1}>({2});", name, spelled, value)
              : text("{0}{1}{2} = {3};", spelled, spelled.ends_with('*') ? "" : " ", name, value));
  }

  /// A parameter that is a number or a pointer.
  void declare(const std::string &name, const Type *type, Term value) {
    define(name, type, scalar(name, type, value, 0));
    if (!type->isPointer() && !type->isEnum && type->kind != Type::Kind::Opaque)
      pythonArguments.push_back(spellNumberInPython(type, numberOf(type, value)));
  }

  /// A parameter whose address the function gets.
  void declareInPlace(const std::string &name, const Type *type, const Object *object) {
    provided.insert(object);
    if (isTensor(type) || (isOptionalTensor(type) && cellAt(object, 0))) {
      const TensorPlan tensor = tensorAt(name, object, 0, type);
      define(name, type, isOptionalTensor(type) && !tensor.isDefined ? "{}" : spellTensor(tensor));
      pythonArguments.push_back(spellTensorInPython(tensor));
    } else if (!type->isAggregate()) {
      declare(name, type, cellAt(object, 0));
    } else {
      if (isOptionalTensor(type))
        pythonArguments.emplace_back("None");
      declareRecord(name, type, object, 0);
    }
  }

  void declareRecord(const std::string &name, const Type *type, const Object *object,
                     unsigned depth) {
    if (type->kind == Type::Kind::Array)
      refuse(text("'{0}' is a reference to an array", name));
    write(text("{0} {1}{2};", typeText(type), name, "{}"));
    assign(name, type, object, 0, depth);
  }

  /// Sets each part of `name` that the code reads.
  void assign(const std::string &name, const Type *type, const Object *object, Int offset,
              unsigned depth) {
    const auto cells = cellsWithin(object, offset, type->size);
    if (cells.empty())
      return;
    if (isTensor(type)) {
      write(text("{0} = {1};", name, spellTensor(tensorAt(name, object, offset, type))));
    } else if (type->kind == Type::Kind::Array) {
      assignElements(name, type->element, object, offset, type->size, depth);
    } else if (type->kind == Type::Kind::Record) {
      for (const Type::Field &field : type->fields)
        assign(field.name.empty() ? name : name + "." + field.name, field.type, object,
               offset + field.offset, depth);
    } else if (const Term value = cellAt(object, offset)) {
      write(text("{0} = {1};", name, scalar(name, type, value, depth)));
    }
  }

  void assignElements(const std::string &name, const Type *element, const Object *object,
                      Int offset, Int bytes, unsigned depth) {
    Int last = -1;
    for (const auto &[at, value] : cellsWithin(object, offset, element->size > 0 ? bytes : 0))
      if (const Int index = (at - offset) / element->size; std::exchange(last, index) != index)
        assign(text("{0}[{1}]", name, index), element, object, offset + (index * element->size),
               depth);
  }

  Int numberOf(const Type *type, Term value) {
    if (!value)
      return type->isReal() ? realBits(1) : 1;
    return situation.fixed(value)->value;
  }

  std::string scalar(const std::string &name, const Type *type, Term value, unsigned depth) {
    if (type->isPointer())
      return pointer(name, type, pointee(value), depth);
    if (type->kind == Type::Kind::Opaque)
      return "{}";
    if (value)
      settable.insert(value);
    return spellNumber(type, numberOf(type, value));
  }

  std::string pointer(const std::string &name, const Type *type, const Object *object,
                      unsigned depth) {
    if (isStream(type) || !object)
      return "nullptr";
    if (isHandle(type) || depth == deepestPointer) {
      refuse(text("a repro cannot make a '{0}' for '{1}'", type->name, name));
      return "nullptr";
    }
    provided.insert(object);
    Buffer buffer = (*buffers)[object];
    const bool isReadByHost = !situation.cellsOf(object).empty();
    std::string holder = isReadByHost ? text("pointee{0}", ++pointees) : "";
    if (isReadByHost && type->element->kind == Type::Kind::Record &&
        buffer.home != Buffer::Home::Device &&
        situation.cellsOf(object).rbegin()->first < type->element->size) {
      declareRecord(holder, type->element, object, depth + 1);
      return "&" + holder;
    }
    if (isReadByHost && buffer.home == Buffer::Home::Device)
      buffer.home = Buffer::Home::Pinned;
    recipe.usesBuffers = true;
    if (buffer.home != Buffer::Home::Host)
      addMemory(buffer.bytes());
    if (buffer.isOpen && !buffer.isTight)
      guessed.push_back(text("'{0}'", name));
    if (buffer.isTight && !object->size)
      recipe.cautions.push_back(
          text("'{0}' gets {1} bytes: what the threads within the grid's size "
               "touch. A caller that pads it hides the fault.",
               name, buffer.reach));
    if (!isReadByHost || type->element->size == 0)
      return spellBuffer(buffer);
    write(text("std::add_pointer_t<{0}> {1} = {2};", typeText(type->element), holder,
               spellBuffer(buffer)));
    assignElements(holder, type->element, object, 0, buffer.bytes(), depth + 1);
    return holder;
  }

  TensorPlan tensorAt(const std::string &name, const Object *object, Int offset, const Type *type) {
    const Object *impl = pointee(cellAt(object, offset));
    TensorInputs &inputs = tensors.try_emplace(impl ? impl->id : 0, situation, impl).first->second;
    std::optional<TensorPlan> tensor = inputs.plan(*buffers);
    if (!tensor) {
      refuse(text("a repro cannot name the type of the elements of '{0}'", name));
      return {};
    }
    // An optional has its flag after its value.
    if (const Term isEngaged = isOptionalTensor(type) ? cellAt(object, offset + 8) : nullptr) {
      settable.insert(isEngaged);
      tensor->isDefined &= situation.valueOf(isEngaged) != 0;
    }
    settable.insert_range(inputs.variables());
    provided.insert_range(inputs.storage());
    if (tensor->isDefined && tensor->isOnDevice)
      addMemory(tensor->bytes);
    hasAwkwardTensor |= tensor->isAwkward;
    if (tensor->isGuessed)
      guessed.push_back(text("'{0}'", name));
    return *tensor;
  }

  void addMemory(Int bytes) {
    recipe.bytes = static_cast<uint64_t>(std::min<Int>(recipe.bytes + bytes, INT64_MAX));
  }

  /// A kernel would fail at such a pointer whether the finding is true or not.
  void refuseMissingMemory() {
    const InputSources &sources = situation.trace.sources;
    const auto isFromCaller = [&](const Object *object) {
      for (unsigned depth = 0; object && depth <= deepestPointer; ++depth) {
        if (provided.contains(object) || object->variable)
          return true;
        object = sources.cells.lookup(object->address).object;
      }
      return false;
    };
    if (!situation.launch || !situation.launch->run)
      return;
    for (const Step &step : situation.launch->run->steps) {
      if (!step.isAccess())
        continue;
      if (step.object && step.object->isOutside && !provided.contains(step.object) &&
          isFromCaller(step.object))
        refuse(text("the kernel uses '{0}', which other code sets up", step.object->name));
      Variables data;
      collectVariables(step.offset, OnData, data);
      if (!step.object && llvm::any_of(data, [&](Term value) {
            return sources.cells.contains(value) && value->type && value->type->isPointer();
          }))
        refuse("the kernel follows pointers that it loads from the caller's memory");
    }
  }

  Situation &situation;
  Recipe &recipe;
  std::optional<CallersBuffers> buffers;
  std::map<unsigned, TensorInputs> tensors; ///< By their objects' numbers, for a stable order.
  llvm::DenseSet<const Object *> provided;
  std::vector<std::string> pythonArguments;
  std::vector<std::string> guessed; ///< The buffers whose sizes may not suffice.
  unsigned pointees = 0;
  bool hasAwkwardTensor = false;
};

/// A kernel that nothing launches gets the witness's shape.
std::string configurationFor(Situation &situation, llvm::DenseSet<Term> &settable) {
  const Launch &launch = situation.trace.launches.front();
  const auto spell = [&](const Extents &extents) {
    settable.insert_range(extents);
    return text("dim3({0}, {1}, {2})", situation.valueOf(extents[0]), situation.valueOf(extents[1]),
                situation.valueOf(extents[2]));
  };
  const bool hasDynamicShared = launch.run && launch.run->dynamicShared;
  // Half leaves room for the static shared memory.
  return text("<<<{0}, {1}{2}>>>", spell(launch.grid), spell(launch.block),
              hasDynamicShared ? ", " + toString(sharedBytesWithoutOptIn / 2) : "");
}

} // namespace

llvm::DenseSet<Term> planCall(Situation &situation, Recipe &recipe) {
  const Function &entry = *situation.trace.entry;
  recipe.callee = spellFunction(entry);
  if (entry.isMethod)
    recipe.obstacle = text("'{0}' needs an object, which a repro cannot make", entry.qualifiedName);
  else if (recipe.source.ends_with(".c"))
    recipe.obstacle = text("'{0}' is in a C file, which a repro cannot include", entry.name);
  else if (recipe.callee.empty())
    recipe.obstacle = text("'{0}' cannot be named from outside", entry.name);
  if (!recipe.obstacle.empty())
    return {};
  Arguments arguments(situation, recipe);
  arguments.plan();
  if (entry.isKernel)
    recipe.callee += configurationFor(situation, arguments.settable);
  return std::move(arguments.settable);
}

} // namespace cudalint
