#include "repro/buffers.h"

#include "analysis/terms/rounding.h"
#include "analysis/trace/pointers.h"
#include "repro/data.h"

namespace cudalint {
namespace {

constexpr Int mebibyte = 1 << 20;
constexpr Int gibibyte = 1 << 30;

bool isCallers(const Object *object) { return object && object->isOutside; }

/// Such a step may touch any buffer.
bool isLost(const Step &step) {
  return step.kind == Step::Kind::Unresolved || (step.isAccess() && !step.object);
}

/// The offset that the code means, which is where it goes once an overflow is cured.
Term withoutWraps(Terms &terms, Term term, llvm::DenseMap<Term, Term> &known) {
  if (term->isLeaf() || !term->has(OnBlock | OnCounter | OnData) || term->isCondition())
    return term;
  if (const Term result = known.lookup(term))
    return result;
  llvm::SmallVector<Term, 8> operands;
  for (const Term operand : term->operands)
    operands.push_back(withoutWraps(terms, operand, known));
  return known[term] = term->kind == Kind::Wrap && magnitude(term->value) == 32
                           ? operands.front()
                           : terms.rebuild(term, operands);
}

} // namespace

Int Buffer::bytes() const {
  if (isTight)
    return reach;
  const Int spare = isOpen ? std::max(reach / 8, 64 * mebibyte) : std::min(reach, 64 * mebibyte);
  return ((reach + spare) / mebibyte + 1) * mebibyte;
}

CallersBuffers::CallersBuffers(Situation &situation) : situation(situation) {
  const ChosenData data = chooseData(situation);
  if (!data.leadsToFault) {
    obstacle = "no data was found that leads a thread to the fault";
    return;
  }
  patterns = data.patterns;
  for (const auto &[object, pattern] : patterns)
    buffers[object].pattern = pattern;
  addHostUses();
  if (situation.launch)
    addLaunch(*situation.launch);
  for (const Launch &launch : situation.trace.launches)
    if (&launch != situation.launch && situation.happens(launch))
      addLaunch(launch);
  if (situation.lacksBound() ? !endAtGridsSize() : !holdsWrappingIndex())
    obstacle = "no size of the caller's buffer follows from the witness";
  if (situation.evidence.fails.witness.size)
    for (const Step *step : situation.faultySteps())
      if (isCallers(step->object) && step->object->size) {
        buffers[step->object].reach = situation.valueOf(step->object->size);
        buffers[step->object].isTight = true;
      }
}

void CallersBuffers::addLaunch(const Launch &launch) {
  Terms &terms = situation.terms;
  const bool isFollowed = launch.run && !launch.run->isPartial && launch.run->unknowns.empty() &&
                          llvm::none_of(launch.run->steps, isLost);
  for (const Term argument : launch.arguments)
    for (const Target &target : targetsOf(terms, argument, launch.when))
      if (isCallers(target.object)) {
        buffers[target.object].home = Buffer::Home::Device;
        buffers[target.object].isOpen |= !isFollowed;
      }
  if (!launch.run)
    return;
  Threads threads(situation, launch, patterns);
  llvm::DenseMap<Term, Term> unwrappedTerms;
  for (const Step &step : launch.run->steps) {
    if (!step.isAccess() || !isCallers(step.object))
      continue;
    Buffer &buffer = buffers[step.object];
    buffer.home = Buffer::Home::Device;
    if (!buffer.element)
      buffer.element = step.type;
    const Term offset = threads.fixed(withoutWraps(terms, step.offset, unwrappedTerms));
    if (offset->range.high + step.bytes() <= buffer.reach && !offset->has(OnData))
      continue;
    const Term goesFurther =
        terms.both(threads.fixed(step.when),
                   terms.compare(Kind::AtLeast, offset, buffer.reach - step.bytes() + 1));
    questionsLeft -= questionsLeft > 0 ? 1 : 0;
    if (questionsLeft > 0 && !offset->has(OnData) && threads.find(goesFurther).isImpossible())
      continue;
    const std::optional<Int> last =
        questionsLeft > 0 ? threads.greatest(offset, goesFurther) : std::nullopt;
    buffer.isOpen |= !last;
    if (last || offset->range.high < 4 * gibibyte)
      buffer.reach = std::max(buffer.reach, last.value_or(offset->range.high) + step.bytes());
  }
  if (situation.wrappingIndex)
    addIndexes(*launch.run, threads);
  for (const NarrowIndex &index : launch.run->narrowIndexes)
    if (isCallers(index.object))
      buffers[index.object].isOpen |= !isFollowed;
}

/// An index shows how far a buffer reaches even where the access itself was not followed.
void CallersBuffers::addIndexes(const KernelRun &run, Threads &threads) {
  Terms &terms = situation.terms;
  for (const NarrowIndex &index : run.narrowIndexes) {
    if (!isCallers(index.object) || index.elementBytes == 0)
      continue;
    Buffer &buffer = buffers[index.object];
    buffer.home = Buffer::Home::Device;
    const Term end =
        terms.multiply(terms.add(threads.fixed(index.value), 1), terms.number(index.elementBytes));
    if (end->range.high <= buffer.reach || (!buffer.isOpen && buffer.reach > 0))
      continue;
    const std::optional<Int> last = threads.greatest(end, threads.fixed(index.when));
    buffer.isOpen = true;
    if (last || end->range.high < 64 * gibibyte)
      buffer.reach = std::max(buffer.reach, last.value_or(end->range.high));
  }
}

/// A shorter buffer would be overrun whether the index wraps or not.
bool CallersBuffers::holdsWrappingIndex() const {
  const NarrowIndex *index = situation.wrappingIndex;
  return !index || !isCallers(index->object) ||
         buffers.lookup(index->object).reach > limitOf(*index) * index->elementBytes;
}

void CallersBuffers::addHostUses() {
  const Trace &trace = situation.trace;
  for (const Use &use : trace.uses) {
    if (!isCallers(use.object) || use.by == Use::By::Kernel)
      continue;
    Buffer &buffer = buffers[use.object];
    buffer.isOpen |= !use.length;
    if (use.by == Use::By::Library)
      buffer.home = Buffer::Home::Device;
    buffer.reach =
        std::max(buffer.reach, situation.valueOf(use.offset) + situation.valueOf(use.length));
  }
  const auto settle = [&](Term pointer, Term when, bool isOnDevice) {
    if (const Object *object = pointer ? onlyObjectOf(situation.terms, pointer, when) : nullptr)
      buffers[object].home = isOnDevice ? Buffer::Home::Device : Buffer::Home::Host;
  };
  for (const Transfer &copy : trace.transfers) {
    // The two bits of a `cudaMemcpyKind` say which ends are on the device; 4 leaves that open.
    const Int kind = copy.source.pointer && copy.direction ? situation.valueOf(copy.direction) : 3;
    if (kind < 4) {
      settle(copy.target.pointer, copy.when, (kind & 1) != 0);
      settle(copy.source.pointer, copy.when, (kind & 2) != 0);
    }
  }
  for (const Release &release : trace.releases)
    if (isCallers(release.object) && release.allocator != Allocator::CudaHost)
      buffers[release.object].home =
          isCudas(release.allocator) ? Buffer::Home::Device : Buffer::Home::Host;
}

/// The buffer gets just what the threads within the size touch, as a caller would give it.
bool CallersBuffers::endAtGridsSize() {
  Terms &terms = situation.terms;
  const Launch &launch = *situation.launch;
  const KernelRun &run = *launch.run;
  Threads threads(situation, launch, patterns);
  Term isWithin = terms.truth(true);
  for (size_t axis = 0; axis < 3; ++axis)
    if (const std::optional<Rounding> rounding = roundingOf(terms, launch.grid[axis])) {
      // A thread may stand for several elements.
      const Term first = terms.add(
          terms.multiply(run.blockIdx[axis], terms.multiply(rounding->divisor, launch.block[axis])),
          terms.multiply(run.threadIdx[axis], rounding->divisor));
      isWithin = terms.both(
          isWithin,
          threads.fixed(terms.less(first, terms.multiply(rounding->size, launch.block[axis]))));
    }
  const auto reachOf = [&](const Step &step, Term among) {
    const std::optional<Int> last =
        threads.greatest(threads.fixed(step.offset), terms.both(threads.fixed(step.when), among));
    return last ? *last + step.bytes() : infinity;
  };
  for (const Step *faulty : situation.faultySteps()) {
    if (!faulty->isAccess() || !isCallers(faulty->object) || faulty->object->size)
      continue;
    Int reach = 0;
    for (const Step &step : run.steps)
      if (step.isAccess() && step.object == faulty->object)
        reach = std::max(reach, reachOf(step, isWithin));
    if (reach < reachOf(*faulty, terms.truth(true))) {
      buffers[faulty->object].reach = reach;
      buffers[faulty->object].isTight = true;
      return true;
    }
  }
  return false;
}

} // namespace cudalint
