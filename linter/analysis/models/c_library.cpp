// The C library, and the C++ functions that are as simple.
#include "analysis/models/model.h"

#include "model/walk.h"

#include <llvm/ADT/StringSwitch.h>

namespace cudalint {
namespace {

Term hostAllocation(ModelCall &call, Term bytes) {
  return call.terms().address(
      call.machine.allocate(Space::Host, Allocator::Malloc, bytes, call.place(), &call.function));
}

Term allocateAligned(ModelCall &call) {
  call.allocated = hostAllocation(call, call.number(2));
  call.machine.write(call[0], call.allocated, &pointerCell, call.operands[0].place);
  return call.nothing();
}

Term reallocate(ModelCall &call) {
  call.machine.loseTrackOf(call[0]);
  return hostAllocation(call, call.number(1));
}

void touch(ModelCall &call, size_t index, Term length, bool isWrite) {
  constexpr Range followedInKernel{1, 256};
  if (call.machine.run && length && length->isConstant() &&
      followedInKernel.contains(length->value)) {
    call.machine.access(call[index], bytesCell(static_cast<uint64_t>(length->value), false),
                        isWrite ? Step::Kind::Write : Step::Kind::Read, call.operands[index].place);
  } else if (call.machine.run && isWrite) {
    call.machine.expose(call[index], nullptr, call.place());
  } else if (call.machine.run) {
    call.machine.noteUnknown(Reason::UnmodelledCode, call.place());
  }
  call.use(call[index],
           {.length = length, .isWrite = isWrite, .pointer = call.operands[index].place});
}

Term copyBytes(ModelCall &call) {
  touch(call, 1, call.number(2), false);
  touch(call, 0, call.number(2), true);
  call.machine.copyContents(call[0], call[1], call.number(2));
  return call[0];
}

Term fillBytes(ModelCall &call) {
  touch(call, 0, call.number(2), true);
  if (call[1]->is(0))
    call.machine.clear(call[0], call.number(2));
  else
    call.machine.havoc(call[0], call.number(2));
  return call[0];
}

/// An algorithm over ranges of raw pointers reads them, and may write those that are not const.
Term algorithm(ModelCall &call) {
  if (call.machine.run)
    return nullptr;
  const bool fillsFirst =
      llvm::is_contained({"fill", "fill_n", "iota", "generate"}, call.function.name);
  const Term length = call.terms().subtract(call[1], call[0]);
  for (const auto [index, parameter] : llvm::enumerate(call.function.parameters))
    if (parameter->isRawPointer() && index != 1)
      touch(call, index, index == 0 && !length->has(OnAddress) ? length : nullptr,
            fillsFirst || (index == 2 && !parameter->type->pointsToConst));
  return nullptr;
}

/// For each argument that a format takes: its conversion's letter, or `*` for a width.
std::string conversionsOf(llvm::StringRef format) {
  std::string conversions;
  while (!(format = format.split('%').second).empty()) {
    const llvm::StringRef options =
        format.take_front(format.find_first_not_of("0123456789#+-.*' hjlLtz"));
    const llvm::StringRef letter = format.substr(options.size(), 1);
    if (letter == "$")
      break;
    conversions.append(options.count('*'), '*');
    if (letter != "%" && letter != "m")
      conversions += letter;
    format = format.substr(options.size() + 1);
  }
  return conversions;
}

Term print(ModelCall &call) {
  for (const Term argument : call.arguments)
    call.machine.readStatus(argument);
  return call.machine.unknown(call.function.returnType);
}

Term printFormatted(ModelCall &call) {
  const size_t format = call.function.name == "fprintf" ? 1 : 0;
  if (!call.machine.run && format < call.operands.size() &&
      underConversions(call.operands[format]).op == Op::String) {
    const std::string conversions = conversionsOf(underConversions(call.operands[format]).text);
    for (const auto [offset, conversion] : llvm::enumerate(conversions))
      if (const size_t index = format + 1 + offset; conversion == 's' &&
                                                    index < call.operands.size() &&
                                                    call.operands[index].type->isPointer())
        touch(call, index, nullptr, false);
  }
  return print(call);
}

/// A function of mathematics that hands back more results through pointers.
Term splitNumber(ModelCall &call) {
  llvm::SmallVector<Term, 2> numbers;
  for (const auto [index, operand] : llvm::enumerate(call.operands))
    if (operand.type->isPointer())
      call.machine.write(call[index],
                         call.machine.pure(call.function.name + std::to_string(index), numbers,
                                           call.pointee(index)),
                         call.pointee(index), operand.place);
    else
      numbers.push_back(call[index]);
  return call.machine.pure(call.function.name, numbers, call.function.returnType);
}

/// A number read from text: what a literal says, or an input.
Term parseNumber(ModelCall &call) {
  const Type *type = call.function.returnType;
  const Term input = call.machine.input(type, call.place().spelling());
  call.machine.trace.sources.parsed.push_back({input, call[0], call.place()});
  // `strtol`, `stoi` and their kin take a base third.
  if (call.arguments.size() > 2 && !call[2]->is(10) && !call[2]->is(0))
    return input;
  Term result = input;
  for (const Target &target : call.machine.targets(call[0])) {
    int64_t written = 0;
    const bool isLiteral =
        target.object && target.object->space == Space::Constant && !target.object->variable;
    if (isLiteral && type->isInteger() &&
        !llvm::StringRef(target.object->name).getAsInteger(10, written))
      result = call.terms().choice(target.when, call.terms().number(written), result);
  }
  return result;
}

/// Text is short: its length is no sign that the code expects 64-bit sizes.
Term textLength(ModelCall &call) {
  constexpr size_t longestKept = 32;
  const Object *text = pointee(call[0]);
  if (text && text->space == Space::Constant && !text->variable && text->name.size() < longestKept)
    return call.terms().number(static_cast<Int>(text->name.size()));
  return call.machine.run ? nullptr : call.machine.unknown(&extentCell, call.place().spelling());
}

void readInputInto(ModelCall &call, size_t index) {
  const Node &holder = underConversions(call.operands[index]);
  const Type *type = holder.type->element;
  const Object *object = onlyObjectOf(call.terms(), call[index], call.machine.when);
  const bool isOneNumber = type && type->isInteger() && type->size > 1 && holder.op != Op::Load;
  if (isOneNumber && object && !(object->type && object->type->kind == Type::Kind::Array))
    call.machine.write(call[index], call.machine.input(type, holder.place.spelling()), type,
                       holder.place);
  else
    call.machine.expose(call[index], call.operands[index].type, holder.place);
}

Term scan(ModelCall &call) {
  const size_t first = call.function.parameters.size();
  for (size_t index = first; index < call.arguments.size(); ++index)
    readInputInto(call, index);
  return call.terms().number(static_cast<Int>(call.arguments.size() - first));
}

/// `value` is what the call returns as a rule.
Term unlessFileFails(ModelCall &call, Term failure, Term value) {
  Trace &trace = call.machine.trace;
  trace.mildChecks.ofAcquisitions += trace.statuses.empty() ? 0 : 1;
  return call.terms().choice(call.machine.failsToAcquire(call.place()), failure, value);
}

Term readFile(ModelCall &call) {
  touch(call, 0, nullptr, true);
  const Type *type = underConversions(call.operands[0]).type->element;
  const Term bytes = call.terms().multiply(call.number(1), call.number(2));
  const Object *object = onlyObjectOf(call.terms(), call[0], call.machine.when);
  // One record is a file's header, whose members are inputs. Many are data.
  if (type && type->kind == Type::Kind::Record && bytes->is(type->size) && object &&
      object->variable)
    call.machine.havoc(call[0], bytes, Role::Input);
  else
    readInputInto(call, 0);
  return unlessFileFails(call, call.terms().number(0), call.number(2));
}

Term extract(ModelCall &call) {
  readInputInto(call, 1);
  return call[0];
}

/// A call that finds or opens something is taken to succeed, as CUDA's calls are.
Term openFile(ModelCall &call) {
  Memory &memory = call.machine.memory;
  return unlessFileFails(call, memory.nullPointer(),
                         call.terms().address(memory.create(Space::Host, "file", call.place())));
}

Term forkProcess(ModelCall &call) {
  Machine &machine = call.machine;
  const Term process = machine.input(call.function.returnType, call.place().spelling());
  const auto madeContext = [&](const Status &status) {
    return call.terms().implies(machine.when, status.when);
  };
  if (llvm::any_of(machine.trace.statuses, madeContext))
    machine.inForkedChild = call.terms().equal(process, call.nothing());
  return process;
}

Term nextOption(ModelCall &call) {
  Terms &terms = call.terms();
  return terms.choice(terms.compare(Kind::AtLeast, call[0], 2),
                      call.machine.unknown(call.function.returnType), terms.number(-1));
}

/// As in `std::max({a, b, c})`, which sizes the shared memory of several stages.
Term extremeOfList(ModelCall &call, bool isMin) {
  constexpr Range lengths{1, 32};
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const Type *type = call.function.returnType;
  if (!type->isInteger() || !call.operands[0].type->isPointer())
    return nullptr;
  const Term first = machine.peek(call[0], &pointerCell);
  const Int count = machine.peek(terms.add(call[0], 8), &sizeCell)->constant().value_or(0);
  Term result = nullptr;
  for (Int index = 0; lengths.contains(count) && index < count; ++index) {
    const Term next =
        machine.observe(machine.peek(terms.add(first, index * type->size), type), type);
    result = !result ? next : isMin ? terms.min(result, next) : terms.max(result, next);
  }
  return result;
}

Term extreme(ModelCall &call) {
  const Type *type = call.function.returnType;
  const bool isMin = llvm::StringRef(call.function.name).contains("min");
  if (call.arguments.size() == 1)
    return extremeOfList(call, isMin);
  if (type->isReal() && call.operands[0].type->isReal() && call.operands[1].type->isReal())
    return call.machine.realMath(isMin ? Shape::Min : Shape::Max, call.arguments, type);
  if (!call.operands[0].type->isInteger() || !call.operands[1].type->isInteger())
    return nullptr;
  const Term left = call.machine.observe(call.number(0), type);
  const Term right = call.machine.observe(call.number(1), type);
  return isMin ? call.terms().min(left, right) : call.terms().max(left, right);
}

/// Followed where one side is a small power of two, as when code picks the width of a vector.
Term commonDivisor(ModelCall &call) {
  constexpr Range widths{1, 64};
  Terms &terms = call.terms();
  const size_t width = call[0]->isConstant() ? 0 : 1;
  const Int most = call[width]->constant().value_or(0);
  if (!widths.contains(most) || (most & (most - 1)) != 0)
    return nullptr;
  Term result = terms.number(1);
  for (Int divisor = 2; divisor <= most; divisor *= 2)
    result = terms.choice(
        terms.isNonZero(terms.remainder(call.number(1 - width), terms.number(divisor))), result,
        terms.number(divisor));
  return result;
}

Term absolute(ModelCall &call) {
  return call.operands[0].type->isInteger()
             ? call.terms().max(call.number(0), call.terms().scale(call.number(0), -1))
             : nullptr;
}

Term realFunction(ModelCall &call) {
  const Shape operation =
      llvm::StringSwitch<Shape>(
          llvm::StringRef(call.function.name)
              .drop_front(llvm::StringRef(call.function.name).starts_with("__builtin_") ? 10 : 0))
          .StartsWith("ceil", Shape::Ceiling)
          .StartsWith("floor", Shape::Floor)
          .StartsWith("round", Shape::Round)

          .StartsWith("sqrt", Shape::SquareRoot)
          .StartsWith("log2", Shape::Log2)
          .StartsWith("log", Shape::Log)
          .Default(Shape::Power);
  const Type *type = call.function.returnType;
  if (!type->isReal())
    return nullptr;
  llvm::SmallVector<Term, 2> reals;
  for (const auto [index, operand] : llvm::enumerate(call.operands))
    reals.push_back(operand.type->isReal()
                        ? call[index]
                        : call.machine.realMath(Shape::ToReal, {call.number(index)}, type));
  return call.machine.realMath(operation, reals, type);
}

} // namespace

llvm::ArrayRef<Model> cLibraryModels() {
  static const Model models[] = {
      {"malloc valloc alloca _aligned_malloc", 1,
       [](ModelCall &call) { return hostAllocation(call, call.number(0)); }},
      {"calloc", 2,
       [](ModelCall &call) {
         return hostAllocation(call, call.terms().multiply(call.number(0), call.number(1)));
       }},
      {"aligned_alloc memalign", 2,
       [](ModelCall &call) { return hostAllocation(call, call.number(1)); }},
      {"posix_memalign", 3, allocateAligned},
      {"realloc", 2, reallocate},
      {"free _aligned_free", 1,
       [](ModelCall &call) {
         call.machine.release(call[0], Allocator::Malloc,
                              call.function.name == "_aligned_free" ? "_aligned_free" : "free",
                              call.place());
         return call.nothing();
       }},
      {"memcpy memmove", 3, copyBytes},
      {"memset", 3, fillBytes},
      {"memcmp", 3,
       [](ModelCall &call) {
         touch(call, 0, call.number(2), false);
         touch(call, 1, call.number(2), false);
         return call.machine.unknown(call.function.returnType);
       }},
      {"fwrite", 4,
       [](ModelCall &call) {
         touch(call, 0, call.terms().multiply(call.number(1), call.number(2)), false);
         return call.number(2);
       }},
      {"fill fill_n iota generate copy copy_n transform accumulate sort equal max_element "
       "min_element count reverse",
       2, algorithm},
      {"printf fprintf", 0, printFormatted},
      {"puts fputs putchar perror fflush fclose", 0, print},
      {"atoi atol atoll strtol strtoul strtoll strtoull stoi stol stoul stoll stoull", 1,
       parseNumber},
      {"strlen", 1, textLength},
      {"scanf fscanf sscanf scanf_s fscanf_s sscanf_s", 2, scan},
      {"fread", 4, readFile},
      {"basic_istream::operator>>", 2, extract},
      {"fopen", 2, openFile},
      {"fork", 0, forkProcess},
      {"getopt getopt_long getopt_long_only", 3, nextOption},
      {"min max umin umax llmin llmax ullmin ullmax fmin fmax fminf fmaxf", 1, extreme},
      {"abs labs llabs", 1, absolute},
      {"gcd __gcd", 2, commonDivisor},
      {"sincos sincosf __sincosf sincospi sincospif modf modff frexp frexpf remquo remquof", 2,
       splitNumber},
      {"ceil ceilf floor floorf round roundf sqrt sqrtf log logf log2 log2f pow powf", 1,
       realFunction},
      {"is_constant_evaluated __is_constant_evaluated", 0,
       [](ModelCall &call) { return call.nothing(); }},
  };
  return models;
}

} // namespace cudalint
