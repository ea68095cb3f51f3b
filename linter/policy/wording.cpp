#include "policy/wording.h"

#include "analysis/trace/pointers.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

/// The size of the scalars or records that an object is an array of; 0 if `bytes` splits one.
Int elementSize(const Object &object, Int bytes) {
  const Type *type = object.type;
  while (type && (type->kind == Type::Kind::Array || (object.variable && type->fields.size() == 1)))
    type = type->fields.empty() ? type->element : type->fields.front().type;
  // A variable that is one record is no array of them.
  const bool isOneRecord = object.variable && type == object.type && type && !type->fields.empty();
  return type && type->size > 0 && bytes % type->size == 0 && !isOneRecord ? type->size : 0;
}

/// One number for a line of threads, as in "256"; more for more axes, as in "(16, 16)".
std::string spellAxes(const Triple &values, const Triple &extents) {
  if (extents[1] == 1 && extents[2] == 1)
    return toString(values[0]);
  return extents[2] == 1 ? text("({0}, {1})", values[0], values[1])
                         : text("({0}, {1}, {2})", values[0], values[1], values[2]);
}

} // namespace

std::string fillIn(llvm::StringRef pattern, llvm::ArrayRef<std::string> arguments) {
  std::string result;
  while (!pattern.empty()) {
    // A pattern may quote the user's code, such as `size_t{n}`.
    const bool isSlot = pattern.size() > 2 && pattern[0] == '{' && pattern[2] == '}' &&
                        static_cast<size_t>(pattern[1] - '0') < arguments.size();
    result +=
        isSlot ? arguments[static_cast<size_t>(pattern[1] - '0')] : pattern.take_front().str();
    pattern = pattern.drop_front(isSlot ? 3 : 1);
  }
  return result;
}

std::string nameOf(const Object &object) {
  if (object.variable && object.variable->isTemporary)
    return "a temporary";
  return object.name.empty() ? "the buffer" : "'" + object.name + "'";
}

std::string capacityOf(const Object &object, Int bytes) {
  const Int size = elementSize(object, bytes);
  const Int count = size ? bytes / size : bytes;
  return text("{0} {1}{2}", count, size ? "element" : "byte", count == 1 ? "" : "s");
}

std::string positionIn(const Object &object, Int offset) {
  const Int size = elementSize(object, offset);
  return size ? text("element {0}", offset / size) : text("byte {0}", offset);
}

llvm::StringRef verbOf(const Step &step) {
  if (step.kind == Step::Kind::Atomic || step.isUpdate)
    return "updates";
  return step.writes() ? "writes" : "reads";
}

std::string describe(const Use &use) {
  const char *verb = use.isWrite ? "writes" : "reads";
  if (use.launch)
    return text("'{0}' {1}", use.launch->kernel->name, verb);
  if (use.by == Use::By::QueuedAllocation)
    return "this call allocates";
  if (use.by == Use::By::Library || use.by == Use::By::QueuedFree)
    return use.by == Use::By::Library ? "this call uses" : "this call frees";
  return text("{0} {1}", use.by == Use::By::Host ? "the host" : "this call", verb);
}

std::string streamName(Term stream) {
  if (stream->is(perThreadHandle))
    return "the per-thread stream";
  return stream->kind == Kind::Address && !isDefaultStream(stream)
             ? text("stream '{0}'", stream->object->name)
             : "the default stream";
}

std::string withInputs(const Fails &fails) {
  constexpr size_t mostNamed = 6;
  if (!fails.has(Circumstance::TakesInput) ||
      (fails.witness.isExample && fails.witness.inputs.empty()))
    return "";
  std::vector<Witness::Input> named = fails.witness.inputs;
  std::erase_if(named, [](const Witness::Input &input) { return input.name.empty(); });
  // Where there are too many to name, the largest matter most.
  const size_t unnamed = named.size() - std::min(named.size(), mostNamed);
  for (size_t dropped = 0; dropped < unnamed; ++dropped)
    named.erase(std::ranges::min_element(named, {}, &Witness::Input::value));
  llvm::SmallVector<std::string, 4> parts;
  for (const Witness::Input &input : named)
    parts.push_back(text("{0} = {1}", input.name, input.value));
  if (unnamed > 0)
    parts.push_back(text("{0} more", unnamed));
  if (parts.empty())
    return " for some inputs";
  const std::string last = parts.pop_back_val();
  const std::string all = parts.empty() ? last : text("{0} and {1}", llvm::join(parts, ", "), last);
  return llvm::all_of(named, std::mem_fn(&Witness::Input::isOneOfMany))
             ? text(" at each size tried, such as {0},", all)
             : " with " + all;
}

std::string describeThread(const Witness &witness, size_t index) {
  const Thread &thread = witness.threads[index];
  return "thread " + spellAxes(thread.thread, witness.block) +
         (witness.grid == Triple{1, 1, 1} ? ""
                                          : " of block " + spellAxes(thread.block, witness.grid));
}

std::string configurationOf(const Witness &witness) {
  return text("<<<{0}, {1}>>>", spellAxes(witness.grid, witness.grid),
              spellAxes(witness.block, witness.block));
}

std::string instanceOf(const Function &kernel) {
  return kernel.templateArguments.empty() || kernel.hasMadeUpArguments
             ? ""
             : ", where " + kernel.templateArguments;
}

std::string amountOf(Int bytes) {
  for (const auto &[unit, name] : {std::pair(Int{1} << 30, "GiB"), std::pair(Int{1} << 20, "MiB"),
                                   std::pair(Int{1} << 10, "KiB")})
    if (bytes >= 10 * unit || (bytes >= unit && bytes % unit == 0))
      return text("{0} {1}", bytes / unit, name);
  return text("{0} bytes", bytes);
}

} // namespace cudalint
